"""Works every bank out again from the dates in the log, without the rules' own code."""

from collections.abc import Iterator, Sequence
from math import ceil

from benchmarks.faults.checks.history import histories
from benchmarks.faults.rig import Rig
from events.entry import Recorded
from events.game import (
    BankUsed,
    DeadlineExtended,
    GameCreated,
    MoveEvent,
    PlayerTimedOut,
    TimeGiven,
    TurnStarted,
)
from events.instant import Instant, later, seconds_between
from events.store.database import Connection

Banks = dict[tuple[str, int], tuple[int, ...]]  # after each event of each game


async def banks_add_up(rig: Rig, db: Connection) -> list[str]:
    losses, banks = list[str](), Banks()
    for game, history in (await histories(db, GameCreated)).items():
        losses += _faults(game, history, banks)
    return losses + [
        f"a view of {seen.game} at event {seen.seq} had the banks {seen.banks}"
        for seen in rig.evidence.sightings
        if seen.banks != banks.get((seen.game, seen.seq))
    ]


def _faults(game: str, history: Sequence[Recorded], after: Banks) -> Iterator[str]:
    terms = history[0].event
    assert isinstance(terms, GameCreated)
    banks, mover, deadline, owed = [terms.bank_seconds] * terms.seats, None, Instant(""), 0
    for recorded in history:
        where = f"event {recorded.seq} of {game}"
        match event := recorded.event:
            case TurnStarted():
                mover, deadline = event.seat, event.deadline
                if seconds_between(recorded.at, deadline) != terms.move_seconds + banks[mover]:
                    yield f"the deadline in {where} is not the move's time and the bank"
            case DeadlineExtended():
                deadline = event.deadline
            case TimeGiven():
                banks[event.seat] += event.seconds
                if event.seat == mover:
                    deadline = later(deadline, event.seconds)
            case BankUsed():
                banks[event.seat] -= event.seconds
                owed -= event.seconds
            case PlayerTimedOut():
                banks[event.seat] = 0
                if recorded.at < deadline:
                    yield f"{where} calls time before the deadline"
            case _ if isinstance(event, MoveEvent):
                owed = max(banks[event.seat] - ceil(seconds_between(recorded.at, deadline)), 0)
        if recorded.last and (owed or min(banks) < 0):
            yield f"the append up to {where} leaves the banks at {banks}, and {owed} s still to be drawn"
            owed = 0
        after[game, recorded.seq] = tuple(banks)
