"""Fetches all that a game's disputes are shown from."""

from events.entry import read_entry
from events.store.database import Database
from events.store.texts import check_texts
from games.arbiters import Arbiters
from games.state import Game
from projections.disputes import DisputeSources, text_hashes
from service.log.journal import Journal
from service.people.directory import Directory


async def read_sources(
    db: Database, games: Journal[Game], directory: Directory, stream: str, serving: Arbiters
) -> DisputeSources:
    stored = await games.stored(stream)
    folded = games.fold_stored(stored)
    history = [read_entry(entry) for entry in stored.entries]
    game = folded.state
    people = [*(joined.player for joined in game.players), *(ruled.arbiter for ruled in game.rulings)]
    return DisputeSources(
        stream=stream,
        created=folded.created,
        game=game,
        history=history,
        texts=await check_texts(db, text_hashes(history)),
        names=await directory.names(people),
        arbiters=serving,
        is_intact=folded.is_intact,
    )
