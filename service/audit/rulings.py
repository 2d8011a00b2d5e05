"""Checks, by the ledger's order, that whoever opened a case or gave a ruling was an arbiter then."""

from events.arbiters import ARBITERS_STREAM
from events.game import DisputeOpened, DisputeRuled
from games.arbiters import NOBODY, evolve
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.streams import Sound, Streams


async def require_entitled(game: Sound, streams: Streams) -> None:
    for acted_at, link in game.logged():
        if isinstance(link.event, DisputeOpened | DisputeRuled) and link.event.arbiter is not None:
            arbiters, appointments = NOBODY, await streams.consult(ARBITERS_STREAM)
            for index, appointment in appointments.logged() if appointments else ():
                if index < acted_at:
                    arbiters = evolve(arbiters, appointment.event)
            if link.event.arbiter not in arbiters:
                act = "gave this ruling" if isinstance(link.event, DisputeRuled) else "opened this case"
                detail = f"No sound record shows that whoever {act} was an arbiter at the time."
                raise Faulty("rule", link.seq, detail, describe(link.event))
