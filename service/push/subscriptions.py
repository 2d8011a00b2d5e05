"""A device's subscription. It belongs to the token that made it, and ends with that token."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Connection, Database
from games.refusals import WrongMoment
from projections.notices import KINDS, NoticeKind
from service.feature import Caller
from service.ids import new_id
from service.people.directory import BadToken, token_hash
from service.push.encryption import Recipient

FAILING_AFTER = 3  # failures in a row


class NotSubscribed(WrongMoment):
    message = "Push is not turned on for this device."


class PushSubscription(Struct, frozen=True):
    endpoint: str
    kinds: Annotated[list[NoticeKind], Meta(description="The kinds of notice to push")]
    since: Instant
    failing: Annotated[bool, Meta(description="Whether the latest three tries to push have all failed")]


class Device(Struct, frozen=True):
    endpoint: str
    recipient: Recipient
    site: str | None


async def subscriptions_of(
    db: Database, player: PlayerId, token: str | None = None
) -> list[PushSubscription]:
    """All the player's, or the one that a token made."""
    rows = await db.fetch(
        """SELECT endpoint, wanted, since, failures >= $3 FROM push_subscriptions
           WHERE player = $1 AND token = coalesce($2, token) ORDER BY since""",
        player,
        token and token_hash(token),
        FAILING_AFTER,
    )
    return [PushSubscription(*row) for row in rows]


async def make_room(connection: Connection, caller: Caller, endpoint: str) -> int:
    """Ends the token's subscription, and any other at this address. Says how many the player has left.

    The locks last for the transaction, so that two requests cannot both take one address or the last place.
    """
    player, token = caller.player.id, token_hash(caller.token)
    await connection.execute("SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE", player)
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('push'), hashtext($1))", endpoint)
    if not await connection.fetchval("SELECT true FROM tokens WHERE hash = $1 FOR KEY SHARE", token):
        raise BadToken
    await connection.execute(
        "DELETE FROM push_subscriptions WHERE token = $1 OR endpoint = $2", token, endpoint
    )
    return len(await subscriptions_of(connection, player))


async def add(
    db: Database, caller: Caller, device: Device, kinds: Collection[NoticeKind], now: Instant
) -> None:
    await db.execute(
        """INSERT INTO push_subscriptions
               (id, token, player, endpoint, public_key, secret, site, wanted, since)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)""",
        new_id(),
        token_hash(caller.token),
        caller.player.id,
        device.endpoint,
        device.recipient.public_key,
        device.recipient.secret,
        device.site,
        _in_order(kinds),
        now,
    )


async def choose(db: Database, token: str, kinds: Collection[NoticeKind]) -> None:
    if not await db.fetchval(
        "UPDATE push_subscriptions SET wanted = $2 WHERE token = $1 RETURNING true",
        token_hash(token),
        _in_order(kinds),
    ):
        raise NotSubscribed


async def end(db: Database, token: str) -> None:
    await db.execute("DELETE FROM push_subscriptions WHERE token = $1", token_hash(token))


def _in_order(kinds: Collection[NoticeKind]) -> list[NoticeKind]:
    return [kind for kind in KINDS if kind in kinds]
