"""Reads how far a tournament's games have come from the log itself, which no read model can lag behind."""

from events.entry import read_entry
from events.store.by_type import TO_THE_END, entries_of_types
from events.store.database import Database
from events.store.streams import head_seqs
from games.tournament.state import Tournament
from projections.tournament.season import TELLING, Season, progress_after


async def season_in_log(db: Database, tournament: Tournament) -> Season:
    created = list(await head_seqs(db, [game.stream for game in tournament.games]))
    found = await entries_of_types(db, TELLING, [(game, TO_THE_END) for game in created])
    progress = (progress_after(map(read_entry, entries)) for entries in found)
    return Season(tournament, dict(zip(created, progress, strict=True)))
