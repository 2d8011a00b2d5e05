"""The tokens in links that confirm an address or reset a password. Only their hashes are kept."""

import secrets
from typing import Literal, TypeAlias

from events.event import PlayerId
from events.instant import DAY, HOUR, Instant, later
from events.store.database import Database
from games.refusals import NotAllowed
from service.people.directory import token_hash

Purpose: TypeAlias = Literal["confirm", "reset"]

VALID_SECONDS: dict[Purpose, int] = {"confirm": DAY, "reset": HOUR}


class BadLink(NotAllowed):
    message = "This link is unknown, used or out of date. Ask for a new one."


def link_hash(pasted: str) -> bytes:
    """People paste the whole link as often as its token."""
    return token_hash(pasted.rpartition("#")[2].strip())


async def new_link(db: Database, player: PlayerId, purpose: Purpose, address: str, now: Instant) -> str:
    token = secrets.token_hex(24)
    await db.execute(
        "INSERT INTO account_links (hash, player, purpose, address, expires) VALUES ($1, $2, $3, $4, $5)",
        link_hash(token),
        player,
        purpose,
        address,
        later(now, VALID_SECONDS[purpose]),
    )
    return token


async def follow_link(db: Database, token: str, purpose: Purpose, now: Instant) -> tuple[PlayerId, str]:
    """Use a link up, and say whose it was and where it was sent."""
    row = await db.fetchrow(
        """DELETE FROM account_links WHERE hash = $1 AND purpose = $2 AND expires > $3
           RETURNING player, address""",
        link_hash(token),
        purpose,
        now,
    )
    if row is None:
        raise BadLink
    return row["player"], row["address"]


async def cancel_links(db: Database, player: PlayerId) -> None:
    await db.execute("DELETE FROM account_links WHERE player = $1", player)


async def forget_expired(db: Database, now: Instant) -> None:
    await db.execute("DELETE FROM account_links WHERE expires <= $1", now)
