"""What shared code needs to know of a ruleset: some data and a few functions."""

from collections.abc import Mapping
from typing import Protocol, TypeAlias

from msgspec import Struct

from dictionaries.tiles import TileSet
from events.game import Bonuses, Direction, EndReason, LaidTile, ScoredWord, Seat, TilesPlaced
from games.deal import Dice
from games.grid import Board, Grid, Line
from games.state import Game

Options: TypeAlias = Mapping[str, str]


class Words(Protocol):
    def __contains__(self, word: str, /) -> bool:
        """Whether a word, in lower case, may be played."""


class Profile(Struct, frozen=True, kw_only=True):
    """The facts of a ruleset that need no code."""

    name: str
    version: int  # A change of behaviour is a new version; released ones stay, for the verifier.
    title: str
    dictionary: str
    most_seats: int
    rack: int
    swap_minimum: int | None  # None where a turn must place a tile
    board: Board
    options: Mapping[str, tuple[str, ...]] = {}  # the first choice of each is its default


class Finish(Struct, frozen=True):
    reason: EndReason
    adjustments: tuple[int, ...]


class Ruleset(Protocol):
    @property
    def profile(self) -> Profile: ...

    @property
    def grid(self) -> Grid: ...

    def objection_to(self, tiles: TileSet) -> str | None:
        """Why this game cannot be played with these tiles, if it cannot."""

    def line(self, options: Options, direction: Direction) -> Line:
        """The way in which a word that points in this direction is read."""

    def lay_out(self, dice: Dice) -> Bonuses:
        """Where the bonuses are in one game."""

    def shown(self, options: Options, layout: Bonuses) -> Bonuses:
        """The part of the layout that is visible from the start."""

    def place(
        self, game: Game, seat: Seat, tiles: tuple[LaidTile, ...], bonuses: Bonuses, words: Words
    ) -> TilesPlaced:
        """Check and score tiles for empty squares, given in the board's order, or refuse them."""

    def working(self, game: Game, placed: TilesPlaced, word: ScoredWord) -> str:
        """The sum behind a word's score, given the game before the tiles were placed."""

    def finish(self, game: Game) -> Finish | None:
        """Whether the move just made ends the game."""
