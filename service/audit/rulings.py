"""Checks, by the ledger's order, that whoever acted as an arbiter was one then."""

from functools import reduce

from events.arbiters import ARBITERS_STREAM
from events.event import Event, PlayerId
from events.game import DisputeOpened, DisputeRuled, WordAllowed
from events.league import LeagueReorganised
from events.tournament import OrganisersChanged
from games.arbiters import NOBODY, evolve
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.judging import Sound
from service.audit.streams import Streams

_Act = DisputeOpened | DisputeRuled | OrganisersChanged | LeagueReorganised
_ACTS: dict[type[Event], str] = {
    DisputeOpened: "opened this case",
    DisputeRuled: "gave this ruling",
    WordAllowed: "allowed this word",
    OrganisersChanged: "chose this organiser",
    LeagueReorganised: "chose this organiser",
}


async def require_entitled(sound: Sound, streams: Streams) -> None:
    for acted_at, link in sound.logged():
        arbiter = _arbiter_behind(link.event)
        if arbiter is not None and not await was_arbiter(arbiter, acted_at, streams):
            act = _ACTS[type(link.event)]
            detail = f"No sound record shows that whoever {act} was an arbiter at the time."
            raise Faulty("rule", link.seq, detail, describe(link.event))


def _arbiter_behind(event: Event) -> PlayerId | None:
    if isinstance(event, WordAllowed):
        return event.by if event.role == "arbiter" else None
    return event.arbiter if isinstance(event, _Act) else None


async def was_arbiter(player: PlayerId, index: int, streams: Streams) -> bool:
    """Just before that index of the ledger."""
    appointments = await streams.consult(ARBITERS_STREAM)
    changes = [link.event for at, link in appointments.logged() if at < index] if appointments else []
    return player in reduce(evolve, changes, NOBODY)
