"""Says whether a name is free, and keeps a freed name back for a time."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import asyncpg

from events.event import PlayerId
from events.instant import DAY, Instant, later
from events.store.database import Connection, Database
from games.refusals import AgainstRules, WrongMoment
from projections.bots.levels import LEVELS
from projections.texts import REMOVED
from projections.view import ALTERED, ERASED
from service.people.looks import EDITION, hashed, looks_of, skeletons
from service.people.names import folded

HELD_DAYS = 30
BATCH = 200  # names whose looks are worked out at a time

_RESERVED = (
    *("Vortejo", "Admin", "Administrator", "Administranto", "Administratoro"),
    *(ERASED, ALTERED, REMOVED.text),
    *(f"{words} {level})" for words in ("Bot (level", "Roboto (nivelo") for level in LEVELS),
)
_RESERVED_SKELETONS = frozenset(shape for name in _RESERVED for shape in skeletons(name))
_BOTS_MARKS = tuple(shape for mark in ("(bot)", "(roboto)") for shape in skeletons(mark))


class NameTaken(WrongMoment):
    message = "The name {name} is taken."


class NameLooksTaken(WrongMoment):
    message = "The name {name} looks like {other}, which is taken, but has letters of another script."


class NameHeld(WrongMoment):
    message = (
        "The name {name}, or one that looks like it, was given up lately. It is kept back for {days} days."
    )


class NameReserved(AgainstRules):
    message = "The name {name} is reserved: it could be taken for the site, its administrator or a bot."


@asynccontextmanager
async def taking_name(db: Database, player: PlayerId, name: str) -> AsyncIterator[Connection]:
    """A transaction in which to write the name in the player's row, unless it is refused."""
    await update_looks(db)
    async with _alone(db) as connection:
        await _require_free(connection, name, player)
        try:
            yield connection
        except asyncpg.UniqueViolationError:  # A server of the first release takes no lock.
            raise NameTaken(name=name) from None
        await _store_looks(connection, {player: name})
        await _end_hold(connection, name)


async def hold_name(connection: Connection, name: str, now: Instant, player: PlayerId | None = None) -> None:
    """Call it in the transaction that frees the name. Only `player` can take it in the meantime."""
    looks = looks_of(name)
    await _end_hold(connection, name)
    await connection.execute(
        "INSERT INTO held_names VALUES ($1, $2, $3, $4, $5)",
        hashed(folded(name)),
        looks.hashes,
        looks.in_script,
        player,
        later(now, HELD_DAYS * DAY),
    )


async def end_expired_holds(db: Database, now: Instant) -> None:
    await db.execute("DELETE FROM held_names WHERE expires <= $1", now)


async def holds_of(db: Database, player: PlayerId) -> list[Instant]:
    """When each of a player's former names is forgotten."""
    rows = await db.fetch("SELECT expires FROM held_names WHERE player = $1 ORDER BY expires", player)
    return [row["expires"] for row in rows]


async def update_looks(db: Database) -> None:
    """Work out the looks that an earlier release or library left. A later one's are not undone."""
    outdated = "SELECT id, name FROM players WHERE looks_edition < $1 ORDER BY looks_edition LIMIT $2"
    while await db.fetch(outdated, EDITION, 1):
        async with _alone(db) as connection:
            rows = await connection.fetch(outdated, EDITION, BATCH)
            await _store_looks(connection, {row["id"]: row["name"] for row in rows})


@asynccontextmanager
async def _alone(db: Database) -> AsyncIterator[Connection]:
    """A transaction beside which no other takes a name.

    No unique index could do this, since look-alikes from before the rule keep their names.
    """
    async with AsyncExitStack() as stack:
        connection = await stack.enter_async_context(db.acquire()) if isinstance(db, asyncpg.Pool) else db
        async with connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock(hashtext('names'), 0)")
            yield connection


async def _require_free(connection: Connection, name: str, player: PlayerId) -> None:
    """The player's own present and former names are not in their way."""
    looks, same = looks_of(name), folded(name)
    if owner := await connection.fetchval("SELECT id FROM players WHERE folded = $1", same):
        if owner == player:
            return
        raise NameTaken(name=name)
    # Routes take a name or an id, so such a name would lead to the other player.
    if await connection.fetchval("SELECT true FROM players WHERE id = $1", same):
        raise NameTaken(name=name)
    if any(shape in _RESERVED_SKELETONS or shape.endswith(_BOTS_MARKS) for shape in skeletons(name)):
        raise NameReserved(name=name)
    if other := await connection.fetchval(
        "SELECT min(name) FROM players WHERE looks && $1 AND NOT looks_in_script && $2 AND id <> $3",
        looks.hashes,
        looks.in_script,
        player,
    ):
        raise NameLooksTaken(name=name, other=other)
    # After the accounts, so that an erasure which commits just now cannot slip between the two.
    holds = await connection.fetch(
        "SELECT hash, player FROM held_names WHERE (looks && $1 AND NOT looks_in_script && $2) OR hash = $3",
        looks.hashes,
        looks.in_script,
        hashed(same),
    )
    holders = {hold["hash"]: hold["player"] for hold in holds}
    if holders.get(hashed(same)) != player and any(holder != player for holder in holders.values()):
        raise NameHeld(name=name, days=HELD_DAYS)


async def _end_hold(connection: Connection, name: str) -> None:
    await connection.execute("DELETE FROM held_names WHERE hash = $1", hashed(folded(name)))


async def _store_looks(connection: Connection, names: dict[PlayerId, str]) -> None:
    found = {player: looks_of(name) for player, name in names.items()}
    await connection.executemany(
        "UPDATE players SET looks = $2, looks_in_script = $3, looks_edition = $4 WHERE id = $1",
        [(player, looks.hashes, looks.in_script, EDITION) for player, looks in found.items()],
    )
