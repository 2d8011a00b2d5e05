"""What is counted of a player's moves. A server imports this without loading the move search."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple


class Tally(Struct, frozen=True, kw_only=True):
    """Of one turn, or the sum of any number."""

    turns: int = 0  # in which some play would have scored, by the bonuses in view
    best: int = 0  # of those, the turns in which no play would have scored more
    words: int = 0  # main words, if the dictionary has a list of everyday ones
    rare: int = 0  # of those, the words that the list lacks
    hits: int = 0  # hidden bonuses covered
    expected: float = 0.0  # the hits that chance gives to the same plays
    variance: float = 0.0  # of those hits


def total(tallies: Iterable[Tally]) -> Tally:
    sums = map(sum, zip(*map(astuple, tallies), strict=True))
    return Tally(**dict(zip(Tally.__struct_fields__, sums, strict=False)))
