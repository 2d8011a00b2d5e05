"""Fetches all that a game's disputes are shown from."""

from events.entry import read_entry
from events.store.texts import read_texts
from projections.disputes import Papers, text_hashes
from service.disputes import arbiters
from service.site import Site


async def read_papers(site: Site, stream: str) -> Papers:
    entries = await site.games.entries(stream)
    history = [read_entry(entry) for entry in entries]
    folded = site.games.fold(stream, entries)
    game = folded.state
    people = [*(joined.player for joined in game.players), *(ruled.arbiter for ruled in game.rulings)]
    return Papers(
        stream=stream,
        created=folded.created,
        game=game,
        history=history,
        texts=await read_texts(site.pool, text_hashes(history)),
        names=await site.directory.names(people),
        arbiters=await arbiters.serving(site),
    )
