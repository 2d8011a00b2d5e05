"""Reads how far a tournament's games have come from the log itself, which no read model can lag behind."""

from events.entry import Recorded, read_entry
from events.game import GameEnded
from events.store.by_type import TO_THE_END, entries_of_types
from events.store.database import Database
from events.store.streams import head_seqs, read_intact
from games.state import Game
from games.tournament.state import Tournament
from projections.tournament.season import TELLING, Season, progress_after
from service.log.journal import Journal


async def season_in_log(db: Database, tournament: Tournament) -> Season:
    created = list(await head_seqs(db, [game.stream for game in tournament.games]))
    found = await entries_of_types(db, TELLING, [(game, TO_THE_END) for game in created])
    progress = (progress_after(map(read_entry, entries)) for entries in found)
    return Season(tournament, dict(zip(created, progress, strict=True)))


async def history_of(games: Journal[Game], game: str) -> list[Recorded]:
    """A damaged game is refused, so that no altered score is cited."""
    return [read_entry(entry) for entry in await games.entries(game)]


async def first_damaged_result(db: Database, season: Season) -> str | None:
    """A game whose ending, or anything after it, is not as the server signed it."""
    games = [result.stream for result in season.results if season.games[result.stream].ending]
    found = await entries_of_types(db, [GameEnded], [(game, TO_THE_END) for game in games])
    for game, endings in zip(games, found, strict=True):
        if not endings or await read_intact(db, game, endings[0].seq - 1) is None:
            return game
    return None
