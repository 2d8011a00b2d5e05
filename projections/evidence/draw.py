"""Evidence about a draw: the deal derived again from the opened secret and the players' entropy."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.entry import Recorded
from events.game import Seat, Tiles, TilesDrawn
from games.deal import NO_ENTROPY
from games.racks import draw, faces
from games.state import Game
from projections.evidence.steps import Step, disputed


class SeatEntropy(Struct, frozen=True):
    seat: Seat
    entropy: str
    sent: Annotated[bool, Meta(description="False where the seat added no entropy of its own")]


class DerivedDraw(Struct, frozen=True):
    seq: int
    seat: Seat
    number: Annotated[int, Meta(description="From 0; it is part of the draw's label")]
    pool: Annotated[int, Meta(description="How many tiles it was drawn from")]
    recorded: Tiles
    derived: Tiles
    agrees: bool


class DrawEvidence(Struct, frozen=True, tag_field="kind", tag="draw"):
    created: Annotated[str, Meta(description="The hash that committed the server to the secret")]
    secret: str | None
    entropy: list[SeatEntropy]
    draws: list[DerivedDraw]


def draw_evidence(game: Game, history: Sequence[Recorded], about: int, created: str) -> DrawEvidence:
    entropy = [SeatEntropy(each.seat, each.entropy, each.entropy != NO_ENTROPY) for each in game.players]
    draws = [_derived(step) for step in disputed(history, TilesDrawn, about)]
    return DrawEvidence(created, game.secret, entropy, draws)


def _derived(step: Step[TilesDrawn]) -> DerivedDraw:
    game, seat, recorded = step.before, step.event.seat, faces(step.event)
    derived = tuple(tile for drawn in draw(game, seat, step.event.count) for tile in faces(drawn))
    return DerivedDraw(step.seq, seat, game.draws, len(game.pool), recorded, derived, derived == recorded)
