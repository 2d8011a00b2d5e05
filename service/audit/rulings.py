"""Checks, by the ledger's order, that whoever ruled on a dispute was an arbiter at that moment."""

from events.arbiters import ARBITERS_STREAM
from events.game import DisputeRuled
from games.arbiters import NOBODY, evolve
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.streams import Sound, Streams


async def require_entitled(game: Sound, streams: Streams) -> None:
    for ruled_at, link in game.logged():
        if isinstance(link.event, DisputeRuled):
            arbiters, appointments = NOBODY, await streams.consult(ARBITERS_STREAM)
            for index, appointment in appointments.logged() if appointments else ():
                if index < ruled_at:
                    arbiters = evolve(arbiters, appointment.event)
            if link.event.arbiter not in arbiters:
                detail = "No sound record shows that whoever gave this ruling was an arbiter at the time."
                raise Faulty("rule", link.seq, detail, describe(link.event))
