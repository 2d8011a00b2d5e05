"""The links in mail. Of a token that confirms an address or resets a password, only the hash is kept."""

import secrets
from typing import Literal, TypeAlias

from yarl import URL

from events.event import PlayerId
from events.instant import DAY, HOUR, Instant, later
from events.store.database import Database
from games.refusals import NotAllowed
from service.accounts.standing import hold_account
from service.people.directory import token_hash

Purpose: TypeAlias = Literal["confirm", "reset"]

VALID_SECONDS: dict[Purpose, int] = {"confirm": DAY, "reset": HOUR}


class BadLink(NotAllowed):
    message = "This link is unknown, used or out of date. Ask for a new one."


def marked_as_mailed(page: str) -> str:
    """With this mark, the web client asks a visitor who is signed out to sign in."""
    return str(URL(page).update_query({"from": "mail"}))


def link_hash(pasted: str) -> bytes:
    """People paste the whole link as often as its token."""
    return token_hash(pasted.rpartition("#")[2].strip())


async def new_link(
    db: Database,
    player: PlayerId,
    purpose: Purpose,
    address: str | None,
    now: Instant,
    maker: PlayerId | None = None,
) -> str:
    """A link is either mailed to an `address`, or handed over by the moderator who is its `maker`."""
    token = secrets.token_hex(24)
    await db.execute(
        """INSERT INTO account_links (hash, player, purpose, address, expires, maker)
           VALUES ($1, $2, $3, $4, $5, $6)""",
        link_hash(token),
        player,
        purpose,
        address,
        later(now, VALID_SECONDS[purpose]),
        maker,
    )
    return token


async def read_link(db: Database, token: str, purpose: Purpose, now: Instant) -> tuple[PlayerId, str | None]:
    """Whose a link is and where it was sent, if anywhere."""
    row = await db.fetchrow(
        """SELECT player, address FROM account_links WHERE hash = $1 AND purpose = $2 AND expires > $3
           AND NOT EXISTS (SELECT FROM players WHERE id = maker AND suspended)""",
        link_hash(token),
        purpose,
        now,
    )
    if row is None:
        raise BadLink
    return row["player"], row["address"]


async def follow_link(
    db: Database, token: str, purpose: Purpose, now: Instant
) -> tuple[PlayerId, str | None]:
    """Read a link, and use it up."""
    player, address = await read_link(db, token, purpose, now)
    # The account before its link, as whatever cancels links does. Otherwise each could wait for the other.
    await hold_account(db, player)
    if not await db.fetchval("DELETE FROM account_links WHERE hash = $1 RETURNING true", link_hash(token)):
        raise BadLink
    return player, address


async def cancel_links(db: Database, player: PlayerId) -> None:
    await db.execute("DELETE FROM account_links WHERE player = $1", player)


async def cancel_handed_links(db: Database, player: PlayerId) -> None:
    """Those that a moderator made for this player, and those that this player made as a moderator."""
    await db.execute("DELETE FROM account_links WHERE maker IS NOT NULL AND $1 IN (player, maker)", player)


async def forget_expired(db: Database, now: Instant) -> None:
    await db.execute("DELETE FROM account_links WHERE expires <= $1", now)
