"""Fills a database with games in bulk, so that a large site takes seconds to build and not minutes."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from benchmarks.load.scripts import Script
from events.chain import Head, chain, sign
from events.instant import Instant, moment
from games.evolve import fold
from projections.stream_kinds import GAME
from service.ids import new_id
from service.site import Site

# Chains, seals and each game's last signature are real. A server checks no other, so the rest only take room.
SIGNATURE = bytes(68)


async def add_games(
    site: Site, scripts: Sequence[Script], count: int, share: float, at: Instant
) -> list[str]:
    """Store games that have started and had a share of their moves, and give their ids."""
    played = [script.appends[: 3 + round(share * len(script.moves))] for script in scripts]
    states = [fold(event for append in appends for event in append) for appends in played]
    streams, events, outbox = [], [], []
    for appends, state in islice(cycle(zip(played, states, strict=True)), count):
        head = Head(new_id())
        for append in appends:
            entries, head = chain(head, append, at, state.secret)
            entries[-1] = replace(entries[-1], signature=SIGNATURE)
            if append is appends[-1]:
                entries = list(sign(entries, head, site.signer))
            events += [(head.stream, each.seq, each.body, each.opened, each.signature) for each in entries]
            outbox.append((head.stream, entries[0].seq, head.seq, bytes.fromhex(head.hash)))
        deadline = moment(state.deadline) if state.deadline else None
        streams.append((head.stream, GAME.name, head.seq, bytes.fromhex(head.hash), deadline))
    async with site.pool.acquire() as connection, connection.transaction():
        await connection.copy_records_to_table("streams", records=streams)
        await connection.copy_records_to_table("events", records=events)
        await connection.copy_records_to_table(
            "outbox", records=outbox, columns=["stream", "first", "seq", "hash"]
        )
    return [stream[0] for stream in streams]
