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


@pytest.mark.parametrize("line", ["domo", "swap", "swap q", "pass now", "8H do mo", "try", "8H \udcff"])
def test_what_is_unclear_is_never_guessed(line):
    with pytest.raises(NotUnderstood):
        read_line(line, ALPHABET)
