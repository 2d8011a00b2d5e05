import pytest

from dictionaries.shipped import shipped
from service.terminal.typed import Lay, LookUp, NotUnderstood, Swap, read_line

ALPHABET = shipped("eo").alphabet


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("8H domo", Lay("8H", "domo")),
        ("  domo\th8 \r", Lay("h8", "domo")),
        ("pass 8h", Lay("8h", "pass")),
        ("8h try", Lay("8h", "try")),
        ("TRY h8 cxu", Lay("h8", "cxu", is_trial=True)),
        ("swap a?cx", Swap(("A", "?", "Ĉ"))),
        ("swap c ĥ ? ?", Swap(("C", "Ĥ", "?", "?"))),
        ("word ĉu", LookUp("ĉu")),
        ("Pass", "pass"),
        ("resign", "surrender"),
        ("", "board"),
    ],
)
def test_lines_as_people_type_them(line, meant):
    assert read_line(line, ALPHABET) == meant


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("domo", "Type help"),
        ("pass now", "Type help"),
        ("8H do mo", "Type help"),
        ("swap", "Name the tiles"),
        ("swap q", "Q is not a letter"),
        ("try", "a square and a word"),
        ("try 8h", "a square and a word"),
        ("word", "one word"),
        ("8H \udcff", "not text"),
    ],
)
def test_what_is_unclear_is_never_guessed(line, advice):
    with pytest.raises(NotUnderstood, match=advice):
        read_line(line, ALPHABET)
