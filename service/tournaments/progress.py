"""Reads how far a tournament's games have come from the log itself, which no read model can lag behind."""

from events.entry import Entry, read_entry, tail
from events.store.database import Database
from games.tournament.state import Tournament
from projections.tournament.season import TELLING, Season, progress_after

_ENDINGS = [b"%" + tail(kind.__name__) for kind in TELLING]


async def season_in_log(db: Database, tournament: Tournament) -> Season:
    rows = await db.fetch(
        """SELECT id, ARRAY(SELECT body FROM events
                            WHERE stream = id AND body LIKE ANY($2::bytea[]) ORDER BY seq)
           FROM streams WHERE id = ANY($1::text[])""",
        [game.stream for game in tournament.games],
        _ENDINGS,
    )
    games = {game: progress_after(read_entry(Entry(0, body)) for body in bodies) for game, bodies in rows}
    return Season(tournament, games)
