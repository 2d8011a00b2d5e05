"""Checks that whoever gave time in a game, from outside it, held the office for that then."""

from typing import cast

from events.formats import SIGNED_FORMAT
from events.game import OPERATOR, DeadlineExtended, GameCreated, PlayerJoined, TimeGiven
from events.tournament import EntrantGivenTime, OrganisersChanged, TournamentCreated
from games.tournament.evolve import evolve
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.judging import Sound
from service.audit.rulings import was_arbiter
from service.audit.stepping_in import is_well_before
from service.audit.streams import Streams


async def require_givers_entitled(game: Sound, streams: Streams) -> None:
    terms = cast("GameCreated", game.links[0].event)
    if terms.format < SIGNED_FORMAT:
        return
    tournament = await streams.consult(terms.tournament.stream) if terms.tournament else None
    for index, link in game.logged():
        match link.event:
            case TimeGiven(role="arbiter", by=by):
                if not await was_arbiter(by, index, streams):
                    raise _unentitled(link, "an arbiter")
            case TimeGiven(grant=int(grant)) as gift:
                _require_granted(gift, grant, link, index, game, tournament)
            case DeadlineExtended(by=giver) if giver == OPERATOR:
                pass
            case TimeGiven(role="organiser", by=giver) | DeadlineExtended(by=giver):
                if tournament is None or giver not in _organisers_at(link, index, tournament):
                    raise _unentitled(link, "an organiser of its tournament")


def _unentitled(link: Link, office: str) -> Faulty:
    detail = f"No sound record shows that whoever gave this time was {office} then."
    return Faulty("rule", link.seq, detail, describe(link.event))


def _organisers_at(act: Link, index: int, tournament: Sound) -> set[str]:
    """No lock spans two streams, so an act that was under way as its author left office still counts."""
    state, organisers = None, set[str]()
    for logged_at, link in tournament.logged():
        if logged_at < index and isinstance(link.event, TournamentCreated | OrganisersChanged):
            state = evolve(state, link.event)
            if is_well_before(link.envelope.at, act.envelope.at):
                organisers.clear()
            organisers.update(state.organisers)
    return organisers


def _require_granted(
    gift: TimeGiven, grant: int, act: Link, index: int, game: Sound, tournament: Sound | None
) -> None:
    """The tournament's own record shows that an organiser made the grant."""
    seated = [link.event.player for link in game.links if isinstance(link.event, PlayerJoined)]
    earlier = tournament.logged()[grant - 1 : grant] if tournament else []
    granted = [
        (it.player, it.seconds, it.by)
        for logged_at, link in earlier
        if logged_at < index and isinstance(it := link.event, EntrantGivenTime)
    ]
    if granted != [(seated[gift.seat], gift.seconds, gift.by)]:
        detail = f"No sound record of its tournament grants this time, in event {grant}."
        raise Faulty("rule", act.seq, detail, describe(gift))
