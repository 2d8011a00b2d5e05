"""What a search starts from, and what any search gives back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol, Self

from msgspec import Struct

from dictionaries.alphabet import Alphabet
from dictionaries.tiles import TileKind
from events.game import Bonuses, LaidTile, Seat, Tiles
from games.ruleset import Options, Ruleset
from games.rulesets import rules_of
from games.state import Game, Laid

if TYPE_CHECKING:
    from games.search.kernel import Integers


class Position(Struct, frozen=True):
    rules: Ruleset
    options: Options
    alphabet: Alphabet
    kinds: Mapping[str, TileKind]
    board: Laid
    rack: Tiles

    @classmethod
    def of(cls, game: Game, seat: Seat) -> Self:
        terms = game.terms
        return cls(rules_of(game), terms.options, terms.alphabet, game.kinds, game.board, game.racks[seat])


class Plays(Protocol):
    """Every legal play of a position, each known by its number."""

    def __len__(self) -> int: ...

    def scores(self, bonuses: Bonuses) -> "Integers":
        """What each play scores if these are the board's bonuses."""

    def lengths(self) -> "Integers":
        """The length of each play's main word, or 0 if it makes none."""

    def tiles(self, play: int) -> tuple[LaidTile, ...]:
        """In the board's order, as the rules take them."""

    def words(self, play: int) -> list[str]:
        """The words that it scores, in lower case, the main one first."""
