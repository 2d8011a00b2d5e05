"""Hunspell's files are refused by name, and a plain list with a few slashes is not."""

from itertools import product
from string import ascii_uppercase

import pytest

from dictionaries.hunspell import how_to_expand
from dictionaries.word_file import BadWordFile, read_words

ENGLISH = tuple(ascii_uppercase)
MANY = "".join("".join(letters) + "\n" for letters in product("abcdef", repeat=4))


@pytest.mark.parametrize(
    "text",
    [
        "3\nabout\ncat/SM\nperhaps\n",
        "about\ncat/SM\ndog/DSMG\n",
        "ABOUT\nCAT/SM\nDOG/SM\n",
        "3 # by the club\n\tA licence\n/ and a note\ncat/1,20\ndog/7\t3\nemu\n",
        "2\ncat/s po:noun\ndog/s po:noun\n",
        '"2";\n"cat/S";\n"dog";\n',
        "1306\n" + MANY + "".join(f"{letter}at/A\n" for letter in "bcefhmoprs"),
    ],
    ids=range(7),
)
def test_stems_with_flags_are_refused(text):
    with pytest.raises(BadWordFile, match=r"(?s)Hunspell dictionary.*line \d.*unmunch \./NAME\.dic"):
        read_words(text, ENGLISH)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# rules\nSET UTF-8\nTRY esianrt\n", "Hunspell affix file"),
        ("SFX S Y 1\nSFX S 0 s .\n", "Hunspell affix file"),
        ("ISO8859-1\n.ab4\nba\n", "hyphenation patterns"),
    ],
)
def test_the_files_beside_a_dictionary_are_refused(text, cause):
    with pytest.raises(BadWordFile, match=cause):
        read_words(text, ENGLISH)


@pytest.mark.parametrize(
    "text",
    [
        "2\ncat\ndog\n",
        "8\ncat\nand/or\nkm/h\nAC/DC\nI/O\n24/7\nBosnia/Herzegovina\ndog\n",
        "cat\nami/e\nvoisin/e\ndog\n",
        "cat /kat/\ndog /dOg/\n",
        "cat,noun/Verb\ndog,noun/Verb\n",
        "# from example.org/Words\n# and example.com/Words\ncat\ndog\n",
        "CAT a pet\nDOG to follow\nSET to put\nSFX effects\nTRY to attempt\n",
        "cat\ndog\nmV/A\nkB/S\n" + MANY,
    ],
    ids=range(8),
)
def test_a_plain_list_is_read(text):
    assert {"cat", "dog"} <= read_words(text, ENGLISH).words


def test_the_advice_suits_the_affix_file():
    plain = how_to_expand("my lists/eo", "SET ISO8859-3\n")
    assert "unmunch './my lists/eo'.dic" in plain
    assert "iconv -c -f ISO8859-3 " in plain
    assert "aspell" not in plain
    assert "aspell" in how_to_expand("fr", "SET UTF-8\nFLAG long\n")
