"""Finds the entrants whom a tournament must not pair, since their accounts are suspended."""

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.store.database import Database
from games.tournament.state import Tournament


async def first_suspended(db: Database, tournament: Tournament) -> PlayerId | None:
    if tournament.terms.format < SIGNED_FORMAT:
        return None
    player: PlayerId | None = await db.fetchval(
        "SELECT id FROM players WHERE id = ANY($1::text[]) AND suspended ORDER BY id LIMIT 1",
        tournament.active,
    )
    return player
