"""Checks, by the ledger's order, that whoever acted as an arbiter was one then."""

from events.arbiters import ARBITERS_STREAM
from events.game import DisputeOpened, DisputeRuled
from events.tournament import OrganisersChanged
from games.arbiters import NOBODY, evolve
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.streams import Sound, Streams

_ACTS = {
    DisputeOpened: "opened this case",
    DisputeRuled: "gave this ruling",
    OrganisersChanged: "chose this organiser",
}


async def require_entitled(sound: Sound, streams: Streams) -> None:
    for acted_at, link in sound.logged():
        if (
            isinstance(link.event, DisputeOpened | DisputeRuled | OrganisersChanged)
            and link.event.arbiter is not None
        ):
            arbiters, appointments = NOBODY, await streams.consult(ARBITERS_STREAM)
            for index, appointment in appointments.logged() if appointments else ():
                if index < acted_at:
                    arbiters = evolve(arbiters, appointment.event)
            if link.event.arbiter not in arbiters:
                act = _ACTS[type(link.event)]
                detail = f"No sound record shows that whoever {act} was an arbiter at the time."
                raise Faulty("rule", link.seq, detail, describe(link.event))
