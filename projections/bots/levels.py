"""What sets the bots' levels apart."""

from msgspec import Struct


class Level(Struct, frozen=True, kw_only=True):
    aim: float = 1.0  # the share of the best visible score that it tries for
    longest: int | None = None  # the longest main word that it likes
    common_only: bool = False
    plans: bool = False  # whether it looks beyond this turn's visible score


LEVELS = {
    1: Level(aim=0.3, longest=4, common_only=True),
    2: Level(aim=0.5, longest=6, common_only=True),
    3: Level(aim=0.7),
    4: Level(aim=0.9),
    5: Level(plans=True),
}
