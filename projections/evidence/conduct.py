"""Evidence about conduct: how long each move took, and how close it came to the best."""

from collections.abc import Sequence
from statistics import median
from typing import Annotated

from msgspec import Meta, Struct

from events.entry import Recorded
from events.game import Seat
from games.state import Game
from projections.analysis_report import Analysis
from projections.evidence.timeline import TimedTurn, timed_turns


class SeatPace(Struct, frozen=True):
    seat: Seat
    turns: int
    median_seconds: float | None


class ConductEvidence(Struct, frozen=True, tag_field="kind", tag="conduct"):
    turns: list[TimedTurn]
    seats: list[SeatPace]
    analysis: Annotated[Analysis | None, Meta(description="Null until it is ready: ask again")]


def conduct_evidence(game: Game, history: Sequence[Recorded], analysis: Analysis | None) -> ConductEvidence:
    timed = timed_turns(history)
    seats = []
    for joined in game.players:
        taken = [turn.seconds for turn in timed if turn.seat == joined.seat and turn.type]
        seats.append(SeatPace(joined.seat, len(taken), round(median(taken), 3) if taken else None))
    return ConductEvidence(timed, seats, analysis)
