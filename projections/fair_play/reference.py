"""The figures of our own bots, as `./run bench fair-play --reference` has measured them."""

from functools import cache
from pathlib import Path

import msgspec

from projections.fair_play.figures import Figures

FILE = Path(__file__).with_name("reference.json")


class BotFigures(msgspec.Struct, frozen=True):
    level: int
    figures: Figures


class Reference(msgspec.Struct, frozen=True):
    ruleset: str
    dictionary: str
    bots: list[BotFigures]


@cache
def references() -> list[Reference]:
    return msgspec.json.decode(FILE.read_bytes(), type=list[Reference])


def bots_at(ruleset: str, dictionary: str) -> list[BotFigures]:
    """None, if they were not measured with this dictionary."""
    found = (each.bots for each in references() if (each.ruleset, each.dictionary) == (ruleset, dictionary))
    return next(found, [])
