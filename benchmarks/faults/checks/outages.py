"""Judges timeouts and draws on banks by the run's own record of outages and clock steps.

A turn is measured in true time, from the first sending of the request that began it to the first news of its
end, or by the log's dates where those allow. That is never too short, so a busy machine fails nobody.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from msgspec import Struct

from benchmarks.faults.checks.history import histories, read_receipt
from benchmarks.faults.evidence import Evidence, Span, Step
from benchmarks.faults.rig import Rig
from events.entry import Recorded
from events.game import BankUsed, GameCreated, GameEnded, PlayerTimedOut, TimeGiven, TurnStarted
from events.instant import Instant, instant, moment, seconds_between
from events.store.database import Connection
from service.log.outages import SHORTEST_OUTAGE_SECONDS

ROUNDING_SECONDS = 0.01


class Turn(Struct, frozen=True):
    game: str
    seq: int  # of its start
    span: Span
    deadline: float  # as it was first set
    charged: float  # the time that the mover must have had, for what it cost them. 0 if it cost nothing
    timed_out: bool


async def outages_cost_nothing(rig: Rig, db: Connection) -> list[str]:
    return losses_in(await read_turns(rig.evidence, db), rig.evidence)


def losses_in(turns: Sequence[Turn], evidence: Evidence) -> list[str]:
    outages, costs, losses = _promised_outages(evidence), _costs(evidence.steps), []
    for turn in (turn for turn in turns if turn.charged):
        had = turn.span.until - turn.span.since - sum(map(turn.span.shared_with, outages))
        excused = sum(cost for step, cost in costs.items() if turn.span.shared_with(step.span))
        if had + excused < turn.charged - ROUNDING_SECONDS:
            price = "the game" if turn.timed_out else "time from the bank"
            losses.append(
                f"the turn at event {turn.seq} of {turn.game} cost {price} after {had:.2f} s with the "
                f"site up, not {turn.charged:.0f}. It lasted {_spelled(turn.span)}, and met the outages "
                f"{[_spelled(outage) for outage in outages if turn.span.shared_with(outage)]}"
            )
    return losses


def stakes(turns: Sequence[Turn], evidence: Evidence) -> Counter[str]:
    """A game is at stake if the deadline of the turn under way falls in the time that is lost."""
    outages = _promised_outages(evidence)
    skips = [_skipped(step) for step, cost in _costs(evidence.steps).items() if not cost]

    def games_in(lost: Sequence[Span]) -> int:
        return sum(
            turn.span.since < gap.since < turn.span.until and gap.since < turn.deadline < gap.until
            for gap in lost
            for turn in turns
        )

    return Counter(
        {
            "outages of all servers": len(evidence.outages),
            "outages that are judged": len(outages),
            "games at stake in those outages": games_in(outages),
            "games at stake in clock steps that are judged": games_in(skips),
        }
    )


def _promised_outages(evidence: Evidence) -> list[Span]:
    """Nothing is promised for a time of day that a false clock has shown too."""
    return [
        outage
        for outage in evidence.outages
        if not any(outage.shared_with(step.shown) for step in evidence.steps)
    ]


def _costs(steps: Sequence[Step]) -> dict[Step, float]:
    """The most time that each step forward may cost a player, as the manual has it."""

    def cost(step: Step) -> float:
        if step.seconds <= SHORTEST_OUTAGE_SECONDS:
            return step.seconds
        earlier = (other for other in steps if other is not step and other.span.since < step.span.until)
        overlaps = filter(None, (_skipped(step).shared_with(each.shown) for each in earlier))
        shown_before = sum(seconds + 2 * SHORTEST_OUTAGE_SECONDS for seconds in overlaps)
        disagreed = 0 if step.of_all else step.span.until - step.span.since
        return min(shown_before + disagreed, step.seconds)

    return {step: cost(step) for step in steps if step.seconds > 0}


def _skipped(step: Step) -> Span:
    return Span(step.span.since, step.shown.until)


async def read_turns(evidence: Evidence, db: Connection) -> list[Turn]:
    sent = {
        (said.stream, said.seq): request.sent
        for request in evidence.requests
        for said in map(read_receipt, request.receipts)
    }
    games = await histories(db, GameCreated)
    return [turn for game, history in games.items() for turn in _turns(game, history, sent, evidence)]


def _turns(
    game: str, history: Sequence[Recorded], sent: Mapping[tuple[str, int], float], evidence: Evidence
) -> Iterator[Turn]:
    """A league's first turn is left out, since no request begins it. Every other ends its append."""
    terms, frames = history[0].event, evidence.frames.get(game, [])
    assert isinstance(terms, GameCreated)
    start, deadline, allowed, charged, timed_out = None, 0.0, 0.0, 0.0, False
    for recorded in history:
        match event := recorded.event:
            case TimeGiven(deadline=moved) if moved:
                allowed += event.seconds
            case BankUsed():
                charged = terms.move_seconds + event.seconds
            case PlayerTimedOut():
                charged, timed_out = allowed, True
            case TurnStarted() | GameEnded():
                if start and (asked := sent.get((game, start.seq))):
                    news = [frame.arrived for frame in frames[recorded.seq - 1 : recorded.seq]]
                    span = Span(min(_seconds(start.at), asked), min([_seconds(recorded.at), *news]))
                    yield Turn(game, start.seq, span, deadline, charged, timed_out)
                if isinstance(event, TurnStarted):
                    start, deadline, charged, timed_out = recorded, _seconds(event.deadline), 0, False
                    allowed = seconds_between(recorded.at, event.deadline)


def _seconds(at: Instant) -> float:
    return moment(at).timestamp()


def _spelled(span: Span) -> str:
    """As the logs have times."""
    since, until = (instant(datetime.fromtimestamp(each, UTC)) for each in (span.since, span.until))
    return f"from {since} to {until}"
