import unicodedata

import pytest

from games.actions import PlaceAction, SwapAction, TypedTile, read_move
from games.commands import Place, Swap
from games.refusals import (
    BadPlacement,
    BadSquare,
    BlankNeedsLetter,
    NotALetter,
    NotOnRack,
    OffBoard,
    RunsOffBoard,
    SquareTaken,
    UnclearAccent,
)
from tests.support.positions import laying, position

GAME = position(rack="ĈAŬ?DOM", board="A \n 1 Z")


def read(**placement):
    return read_move(GAME, 0, PlaceAction(turn=1, **placement))


@pytest.mark.parametrize(
    "word",
    [
        "ĉaŭ",
        "ĈAŬ",
        "cxaux",
        "CxaUX",
        "c^au^",
        "^ca^u",
        "ĉaw",
        "ĉaù",
        " ĉaŭ ",
        unicodedata.normalize("NFD", "ĉaŭ"),
    ],
)
def test_every_typed_spelling_is_the_same_play(word):
    assert read(at="8h", word=word) == Place(0, laying(H8="Ĉ", I8="A", J8="Ŭ"))


def test_tiles_and_swaps_take_typed_spellings_too():
    tiles = (TypedTile("h8", "cx"), TypedTile("I8", "u", blank=True))
    assert read(tiles=tiles) == Place(0, laying(H8="Ĉ", I8="u"))
    assert read_move(GAME, 0, SwapAction(1, ("cx", "?", "a"))) == Swap(0, ("Ĉ", "?", "A"))


def test_the_short_form_includes_the_boards_letters_and_uses_a_blank_only_for_what_is_lacking():
    assert read(at="A1", word="zoo") == Place(0, laying(A2="O", A3="o"))


@pytest.mark.parametrize(
    ("placement", "refusal"),
    [
        ({}, BadPlacement),
        ({"at": "8H"}, BadPlacement),
        ({"at": "8H", "word": "do", "tiles": ()}, BadPlacement),
        ({"at": "middle", "word": "do"}, BadSquare),
        ({"at": "Q1", "word": "do"}, OffBoard),
        ({"at": "A17", "word": "do"}, OffBoard),
        ({"at": "8O", "word": "dom"}, RunsOffBoard),
        ({"at": "A1", "word": "dom"}, SquareTaken),
        ({"at": "8H", "word": "quo"}, NotALetter),
        ({"at": "8H", "word": "s^cio"}, UnclearAccent),
        ({"at": "8H", "word": "d?m"}, BlankNeedsLetter),
        ({"at": "8H", "word": "kiu"}, NotOnRack),
        ({"tiles": (TypedTile("H8", "?"),)}, BlankNeedsLetter),
        ({"tiles": (TypedTile("H8", "", blank=True),)}, BlankNeedsLetter),
        ({"tiles": (TypedTile("H8", "do"),)}, NotALetter),
    ],
)
def test_a_play_that_cannot_be_read_gets_the_cause(placement, refusal):
    with pytest.raises(refusal):
        read(**placement)
