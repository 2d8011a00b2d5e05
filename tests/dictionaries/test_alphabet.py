"""Every typed spelling comes to the same letters, and only where the alphabet allows it."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries.alphabet import UnknownLetter, other_reading, other_readings, spell

ESPERANTO = tuple("ABCĈDEFGĜHĤIJĴKLMNOPRSŜTUŬVZ")
ENGLISH = tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


@pytest.mark.parametrize(
    "typed",
    [
        "ĈIRKAŬ",
        "ĉirkaŭ",
        "Ĉirkaŭ",
        "cxirkaux",
        "Cxirkaux",
        "CXIRKAUX",
        "c^irkau^",
        "^cirka^u",
        "ĉirkaw",
        "ĉirkaù",
        "ĉirka\u01d4",
        "ĈIRKA\u01d3",
        "ĉirkau\u030c",
        "c\u0302irkau\u0306",
        "ĉirkau\u0300",
        " \u00a0ĉirkaŭ\r\n",
        "\ufeffĉir\u00adkaŭ\u200b",
    ],
)
def test_each_way_of_typing_gives_the_same_letters(typed):
    assert spell(typed, ESPERANTO) == "ĈIRKAŬ"


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("ehxosxangxo", "EĤOŜANĜO"),
        ("bu^so", "BUŜO"),
        ("s^uo", "ŜUO"),
        ("au^skulti", "AŬSKULTI"),
        ("dis^san^go", "DISŜANĜO"),
        ("fis^c^asi", "FIŜĈASI"),
        ("chevalo", "CHEVALO"),
        ("", ""),
    ],
)
def test_marks_join_the_right_letter(typed, letters):
    assert spell(typed, ESPERANTO) == letters


def test_a_caret_that_could_go_either_way_is_not_guessed():
    with pytest.raises(UnknownLetter, match="could make Ŝ or Ĝ"):
        spell("dis^geti", ESPERANTO)


@pytest.mark.parametrize(
    ("typed", "alphabet", "letter", "sentence"),
    [
        ("domx", ESPERANTO, "X", "X is not a letter of this alphabet."),
        ("cxx", ESPERANTO, "X", "X is not a letter of this alphabet."),
        ("^c^", ESPERANTO, "^", "“^” is not a letter of this alphabet."),
        ("kafé", ESPERANTO, "É", "É is not a letter of this alphabet."),
        ("la domo", ESPERANTO, " ", "A space is not a letter of this alphabet."),
        ("a\x1b[2J", ESPERANTO, "\x1b", "U+001B is not a letter of this alphabet."),
        ("ĉat", ENGLISH, "Ĉ", "Ĉ is not a letter of this alphabet."),
        ("c^at", ENGLISH, "^", "“^” is not a letter of this alphabet."),
        ("maß", ENGLISH, "ß", "ß is not a letter of this alphabet."),
    ],
)
def test_anything_else_is_named_and_never_dropped(typed, alphabet, letter, sentence):
    with pytest.raises(UnknownLetter) as refusal:
        spell(typed, alphabet)
    assert (refusal.value.letter, str(refusal.value)) == (letter, sentence)


def test_a_letter_of_the_alphabet_never_stands_for_another():
    assert spell("flux\n", (*ESPERANTO, "X")) == "FLUX"
    assert spell("uxw", (*ESPERANTO, "W")) == "ŬW"


def test_the_h_system_is_read_every_way():
    assert other_reading("CHEVALO", ESPERANTO) == "ĈEVALO"
    assert other_readings("CHIRKAU", ESPERANTO) == ["ĈIRKAŬ", "ĈIRKAU", "CHIRKAŬ"]
    assert other_reading("DOMO", ESPERANTO) is None
    assert other_reading("CHAUFFEUR", ENGLISH) is None
    assert len(other_readings("CH" * 500, ESPERANTO)) == 32


@settings(derandomize=True, max_examples=300)
@given(st.text("cCĉsuUŭxXwh^a \u0302\u0306") | st.text())
def test_any_text_is_spelled_or_refused_however_it_is_composed(typed):
    def outcome(text):
        try:
            return spell(text, ESPERANTO)
        except UnknownLetter:
            return None

    letters = outcome(typed)
    assert letters == outcome(unicodedata.normalize("NFD", typed))
    assert letters is None or (set(letters) <= set(ESPERANTO) and outcome(letters.lower()) == letters)
