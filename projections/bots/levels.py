"""What sets the bots' levels apart."""

from msgspec import Struct


class Level(Struct, frozen=True, kw_only=True):
    notices: float = 1.0  # its chance of seeing any one play
    aim: float = 1.0  # the share of the best score seen that it tries for
    longest: int | None = None  # the longest main word that it likes
    common_only: bool = False
    plans: bool = False  # whether it looks beyond this turn's visible score


LEVELS = {
    1: Level(notices=0.3, aim=0.3, longest=4, common_only=True),
    2: Level(notices=0.55, aim=0.55, longest=6, common_only=True),
    3: Level(notices=0.6, aim=0.75),
    4: Level(aim=0.9),
    5: Level(plans=True),
}
