"""Actions as players send them, in any case and spelling, and how each becomes an exact command."""

from itertools import islice
from typing import Annotated, TypeAlias, assert_never

from msgspec import Meta, Struct

from dictionaries.alphabet import UnknownLetter, other_reading, spell
from dictionaries.tiles import BLANK
from events.game import LaidTile, Seat
from games.commands import Move, Pass, Place, Swap
from games.refusals import (
    BadPlacement,
    BlankNeedsLetter,
    NotALetter,
    NotOnRack,
    Refusal,
    RunsOffBoard,
    SquareTaken,
    UnclearAccent,
)
from games.rulesets import rules_of
from games.signing import Signing
from games.state import Game

Turn: TypeAlias = Annotated[int, Meta(ge=1, le=2**31, description="The view's `turn`; it makes a retry safe")]
Typed: TypeAlias = Annotated[str, Meta(max_length=64)]


class TypedTile(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    square: Typed
    letter: Typed
    blank: bool = False


class _Action(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="type"):
    pass


class Placement(_Action, frozen=True, kw_only=True, tag="place"):
    """Either `tiles`, or `at` (8H is across, H8 down) with a `word` that includes letters on the board."""

    turn: Turn | None = None
    tiles: Annotated[tuple[TypedTile, ...], Meta(max_length=32)] | None = None
    at: Typed | None = None
    word: Typed | None = None


class PlaceAction(Placement, frozen=True, kw_only=True, tag="place"):
    """Either `tiles`, or `at` (8H is across, H8 down) with a `word` that includes letters on the board."""

    turn: Turn
    signed: Signing | None = None


class SwapAction(_Action, frozen=True, tag="swap"):
    turn: Turn
    letters: Annotated[tuple[Typed, ...], Meta(max_length=32)]
    signed: Signing | None = None


class PassAction(_Action, frozen=True, tag="pass"):
    turn: Turn
    signed: Signing | None = None


class SurrenderAction(_Action, frozen=True, tag="surrender"):
    turn: Turn | None = None  # It is accepted, but a surrender holds at any turn.
    signed: Signing | None = None


MoveAction: TypeAlias = PlaceAction | SwapAction | PassAction
Action: TypeAlias = MoveAction | SurrenderAction


def read_move(game: Game, seat: Seat, action: MoveAction) -> Move:
    match action:
        case PlaceAction():
            return Place(seat, read_tiles(game, seat, action))
        case SwapAction():
            tiles = (BLANK if typed.strip() == BLANK else _letter(game, typed) for typed in action.letters)
            return Swap(seat, tuple(tiles))
        case PassAction():
            return Pass(seat)
        case _:
            assert_never(action)


def read_tiles(game: Game, seat: Seat, action: Placement) -> tuple[LaidTile, ...]:
    if action.tiles is not None and action.at is None and action.word is None:
        return tuple([_laid(game, tile) for tile in action.tiles])
    if action.tiles is None and action.at is not None and action.word is not None:
        return _spelled_out(game, seat, action.at, read_letters(game, action.word))
    raise BadPlacement


def suggest_other_reading(refusal: Refusal, game: Game, action: Action | Placement) -> None:
    """The h-system is ambiguous, so a word is taken as typed, and its refusal offers the other reading."""
    if isinstance(action, Placement) and action.word and not isinstance(refusal, NotALetter):
        try:
            other = other_reading(spell(action.word, game.terms.alphabet), game.terms.alphabet)
        except UnknownLetter:
            return
        if other:
            refusal.suggest(other)


def _laid(game: Game, tile: TypedTile) -> LaidTile:
    if tile.letter.strip() == BLANK or (tile.blank and not tile.letter.strip()):
        raise BlankNeedsLetter
    square, _ = rules_of(game).grid.parse(tile.square)
    return LaidTile(square, _letter(game, tile.letter), tile.blank)


def _spelled_out(game: Game, seat: Seat, at: str, word: str) -> tuple[LaidTile, ...]:
    rules = rules_of(game)
    start, direction = rules.grid.parse(at)
    squares = list(islice(rules.line(game.terms.options, direction).walk(start), len(word)))
    if len(squares) < len(word):
        raise RunsOffBoard(word=word)
    rack = [game.kinds[tile].letter for tile in game.racks[seat]]
    tiles = []
    for square, letter in zip(squares, word, strict=True):
        if laid := game.board.get(square):
            if laid.letter != letter:
                raise SquareTaken(square=square, letter=laid.letter)
            continue
        blank = letter not in rack
        if blank and BLANK not in rack:
            raise NotOnRack(tile=letter)
        rack.remove(BLANK if blank else letter)
        tiles.append(LaidTile(square, letter, blank))
    return tuple(tiles)


def read_letters(game: Game, typed: str) -> str:
    if BLANK in typed:
        raise BlankNeedsLetter
    try:
        return spell(typed, game.terms.alphabet)
    except UnknownLetter as unknown:
        if unknown.readings:
            raise UnclearAccent(first=unknown.readings[0], second=unknown.readings[1]) from None
        raise NotALetter(text=unknown.letter) from None


def _letter(game: Game, typed: str) -> str:
    if typed in game.terms.alphabet:
        return typed
    letter = read_letters(game, typed)
    if len(letter) != 1:
        raise NotALetter(text=typed)
    return letter
