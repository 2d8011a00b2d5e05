"""Reads how far the read models have come, and what has changed between two positions of the ledger."""

from collections.abc import Iterable

from events.event import PlayerId
from events.game import GameCancelled, GameEnded
from events.store.by_type import appends_holding
from events.store.database import Database
from projections.listing import Listing
from projections.models import lobby, notices, tournaments

OVER = ("ended", "cancelled")


async def lobby_position(db: Database) -> int:
    position: int = await db.fetchval("SELECT position FROM read_models WHERE name = $1", lobby.MODEL.name)
    return position


async def invitations_position(db: Database) -> int:
    """How far both of the models have come that an invitation to a tournament is read from."""
    position: int = await db.fetchval(
        "SELECT min(position) FROM read_models WHERE name = ANY($1::text[])",
        [notices.MODEL.name, tournaments.MODEL.name],
    )
    return position


async def guests_between(db: Database, start: int, end: int) -> list[PlayerId]:
    rows = await db.fetch(
        "SELECT player FROM notices WHERE position >= $1 AND position < $2 AND kind = 'tournament_invited'",
        start,
        end,
    )
    return [row["player"] for row in rows]


async def streams_between(db: Database, start: int, end: int) -> list[str]:
    rows = await db.fetch(
        "SELECT DISTINCT stream FROM ledger WHERE position >= $1 AND position < $2", start, end
    )
    return [row["stream"] for row in rows]


async def endings_between(db: Database, start: int, end: int, games: Iterable[Listing]) -> dict[str, int]:
    """The position of each of these games' endings that lies in this part of the ledger."""
    over = [game.id for game in games if game.status in OVER]
    return dict(await appends_holding(db, (GameEnded, GameCancelled), over, start, end))
