"""A player's mail address: checked, confirmed by a link, and sent only what its owner wants."""

import re
import secrets
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from yarl import URL

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database, Pool
from games.refusals import AgainstRules, WrongMoment
from projections.notices import KINDS, NoticeKind
from projections.players.people import person_in
from projections.view import Person
from service.accounts.links import BadLink, follow_link, read_link
from service.mail.delivery import LinkState, state_of_confirmation, was_last_refused
from service.people.names import folded
from service.people.sanctions import formerly_called

LONGEST_ADDRESS = 254
MOST_ACCOUNTS = 10  # that one request for a reset reaches, since a household may share an address

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LOCAL = re.compile(rf"(?=.{{1,64}}\Z)(?!.*=\?){_ATOM}(\.{_ATOM})*")  # "=?" would begin an encoded word.
_DOMAIN = re.compile(r"((?!-)[a-z0-9-]{1,63}(?<!-)(\.(?=.)|\Z))+")
_WRAPPED = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]*)>?", re.IGNORECASE)


class BadAddress(AgainstRules):
    message = "That is not one mail address of the form ana@example.org, with no accents before the @."


class NoAddress(WrongMoment):
    message = "Give a mail address first."


class Mailbox(Struct, frozen=True):
    address: Annotated[str | None, Meta(description="The confirmed one, to which mail goes")] = None
    pending: Annotated[str | None, Meta(description="One that waits for its link to be followed")] = None
    kinds: Annotated[list[NoticeKind], Meta(description="The kinds of notice to mail")] = []
    confirmation: Annotated[LinkState | None, Meta(description="What became of the link to `pending`")] = None
    refused: Annotated[bool, Meta(description="The relay refused the last mail to `address`")] = False

    def among(self, known: Collection[NoticeKind]) -> "Mailbox":
        """As it is shown to a program that knows only these kinds."""
        return replace(self, kinds=[kind for kind in self.kinds if kind in known])


class LinkOwner(Struct, frozen=True):
    player: Person
    address: Annotated[str | None, Meta(description="The one that the link confirms")] = None
    wants_notices: Annotated[bool | None, Meta(description="By mail, of any kind. Null for a reset")] = None


def clean_address(typed: str) -> str:
    """The bare address, in ASCII, from what a person may paste: `Ana <ana@Example.org>`."""
    found = _WRAPPED.fullmatch(typed.strip())
    local, _, domain = (found[1] if found else "").strip().rpartition("@")
    try:
        domain = URL.build(host=domain).raw_host or ""
    except ValueError:
        raise BadAddress from None
    if not _LOCAL.fullmatch(local) or not _DOMAIN.fullmatch(domain) or len(local + domain) >= LONGEST_ADDRESS:
        raise BadAddress
    return f"{local}@{domain}"


async def mailbox_of(db: Database, player: PlayerId, now: Instant) -> Mailbox:
    row = await db.fetchrow("SELECT address, pending, wanted FROM addresses WHERE player = $1", player)
    if row is None:
        return Mailbox()
    address, pending, kinds = row
    confirmation = await state_of_confirmation(db, player, now)
    return Mailbox(address, pending, kinds, confirmation, await was_last_refused(db, player))


async def claim(db: Database, player: PlayerId, address: str, mail_id: str | None = None) -> None:
    """An earlier address stays in use until this one is confirmed, by the link in that mail."""
    await db.execute(
        """INSERT INTO addresses (player, pending, wanted, unsubscribe, confirmation)
           VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player) DO UPDATE SET pending = $2, confirmation = $5""",
        player,
        address,
        KINDS,
        secrets.token_hex(16),
        mail_id,
    )


async def withdraw(db: Database, player: PlayerId) -> None:
    """Only the pending address."""
    await db.execute("DELETE FROM account_links WHERE player = $1 AND purpose = 'confirm'", player)
    await db.execute("UPDATE addresses SET pending = NULL WHERE player = $1", player)


async def owner_of_confirmation(db: Database, token: str, now: Instant) -> LinkOwner:
    player, address = await read_link(db, token, "confirm", now)
    row = await db.fetchrow(
        """SELECT id, name, automated, wanted FROM addresses JOIN players ON id = player
           WHERE player = $1 AND pending = $2""",
        player,
        address,
    )
    if row is None:
        raise BadLink
    return LinkOwner(person_in(row), address, bool(row["wanted"]))


async def confirm(pool: Pool, token: str, now: Instant) -> Mailbox:
    async with pool.acquire() as connection, connection.transaction():
        player, address = await follow_link(connection, token, "confirm", now)
        # A new token to unsubscribe, so that whoever reads the old address has no say over the new.
        if not await connection.fetchval(
            """UPDATE addresses SET address = pending, pending = NULL, confirmed = $3,
                   unsubscribe = CASE WHEN address <> pending THEN $4 ELSE unsubscribe END
               WHERE player = $1 AND pending = $2 RETURNING true""",
            player,
            address,
            now,
            secrets.token_hex(16),
        ):
            raise BadLink
        return await mailbox_of(connection, player, now)


async def remove(db: Database, player: PlayerId) -> None:
    await db.execute(
        """WITH links AS (DELETE FROM account_links WHERE player = $1)
           DELETE FROM addresses WHERE player = $1""",
        player,
    )


async def choose(db: Database, player: PlayerId, kinds: Collection[NoticeKind]) -> None:
    if not await db.fetchval(
        """WITH looked_at AS (DELETE FROM mail_reminders WHERE player = $1)
           UPDATE addresses SET wanted = $2 WHERE player = $1 RETURNING true""",
        player,
        [kind for kind in KINDS if kind in kinds],
    ):
        raise NoAddress


async def subscriber(db: Database, token: str) -> LinkOwner:
    row = await db.fetchrow(
        """SELECT id, name, automated, wanted FROM addresses JOIN players ON id = player
           WHERE unsubscribe = $1""",
        token,
    )
    if row is None:
        raise BadLink
    return LinkOwner(person_in(row), wants_notices=bool(row["wanted"]))


async def unsubscribe(db: Database, token: str) -> None:
    if not await db.fetchval(
        "UPDATE addresses SET wanted = '{}' WHERE unsubscribe = $1 RETURNING true", token
    ):
        raise BadLink


async def reachable(db: Database, name_or_address: str) -> list[PlayerId]:
    """The accounts with a confirmed address that have this address, or this name, or else had it last."""
    try:
        address = clean_address(name_or_address)
    except BadAddress:
        address = None
    rows = await db.fetch(
        """SELECT player FROM addresses WHERE address IS NOT NULL
           AND (player = coalesce((SELECT id FROM players WHERE folded = $1), $4)
                OR lower(address) = lower($2))
           LIMIT $3""",
        folded(name_or_address),
        address,
        MOST_ACCOUNTS,
        await formerly_called(db, name_or_address),
    )
    return [row["player"] for row in rows]
