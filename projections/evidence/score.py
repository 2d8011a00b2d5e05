"""Evidence about a score: each play's working, scored again, and the sum at the end."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.entry import Recorded
from events.game import Seat, Tiles, TilesPlaced
from games.refusals import Refusal
from games.ruleset import Words
from games.rulesets import rules_of
from games.state import Game
from projections.evidence.steps import Step, disputed
from projections.turns import Play, worked


class RescoredPlay(Struct, frozen=True):
    seq: int
    turn: int
    seat: Seat
    play: Play
    computed: Annotated[int | None, Meta(description="By the rules now; null if they refuse the play")]
    agrees: bool


class SeatTotal(Struct, frozen=True):
    seat: Seat
    plays: Annotated[int, Meta(description="The sum of all this seat's plays")]
    rack: Annotated[Tiles, Meta(description="What was left on it")]
    adjustment: int
    score: int


class ScoreEvidence(Struct, frozen=True, tag_field="kind", tag="score"):
    plays: list[RescoredPlay]
    totals: list[SeatTotal]


def score_evidence(game: Game, history: Sequence[Recorded], about: int, words: Words) -> ScoreEvidence:
    placed = [recorded.event for recorded in history if isinstance(recorded.event, TilesPlaced)]
    totals = []
    for seat, adjustment in enumerate(game.ending.adjustments if game.ending else ()):
        points = sum(play.score for play in placed if play.seat == seat)
        totals.append(SeatTotal(Seat(seat), points, game.racks[seat], adjustment, game.scores[seat]))
    return ScoreEvidence([_rescored(step, words) for step in disputed(history, TilesPlaced, about)], totals)


def _rescored(step: Step[TilesPlaced], words: Words) -> RescoredPlay:
    placed, before = step.event, step.before
    try:
        computed = rules_of(before).place(before, placed.seat, placed.tiles, before.layout, words).score
    except Refusal:
        computed = None
    play = worked(before, placed)
    return RescoredPlay(step.seq, before.turn, placed.seat, play, computed, computed == placed.score)
