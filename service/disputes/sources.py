"""Fetches all that a game's disputes are shown from."""

from events.entry import read_entry
from events.store.database import Database
from events.store.purposes import with_purposes
from games.arbiters import Arbiters
from games.state import Game
from projections.disputes import DisputeSources, text_hashes
from projections.texts import stored_texts
from service.disputes.questions import questions_in
from service.log.journal import Journal
from service.people.directory import Directory


async def read_sources(
    db: Database, games: Journal[Game], directory: Directory, stream: str, serving: Arbiters
) -> DisputeSources:
    stored = await games.stored(stream)
    folded = games.fold_stored(stored)
    history = await with_purposes(db, [read_entry(entry) for entry in stored.entries])
    game = folded.state
    questions = await questions_in(db, stream) if game.disputes else []
    arbiters = {
        act.arbiter for acts in (game.disputes, game.rulings, questions) for act in acts if act.arbiter
    }
    return DisputeSources(
        stream=stream,
        created=folded.created,
        game=game,
        history=history,
        texts=await stored_texts(db, text_hashes(history) | {asked.question for asked in questions}),
        names=await directory.names([*(joined.player for joined in game.players), *arbiters]),
        arbiters=serving,
        is_intact=folded.is_intact,
        questions=questions,
    )
