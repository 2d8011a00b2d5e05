"""Evidence about conduct: how long each move took."""

from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from events.entry import Recorded
from events.game import Seat
from games.state import Game
from projections.evidence.timeline import TimedTurn, timed_turns


class SeatConduct(Struct, frozen=True):
    seat: Seat
    turns: int
    median_seconds: float | None


class ConductEvidence(Struct, frozen=True, tag_field="kind", tag="conduct"):
    turns: list[TimedTurn]
    seats: list[SeatConduct]


def conduct_evidence(game: Game, history: Sequence[Recorded]) -> ConductEvidence:
    timed = timed_turns(history)
    seats = []
    for joined in game.players:
        taken = [turn.seconds for turn in timed if turn.seat == joined.seat and turn.type]
        seats.append(SeatConduct(joined.seat, len(taken), round(median(taken), 3) if taken else None))
    return ConductEvidence(timed, seats)
