import hashlib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictionaries.own import own_dictionary, report
from dictionaries.tile_file import BadTileFile, read_tiles
from dictionaries.word_file import BadWordFile, read_words

TILES = "A 6 1\nB 2 3\nC 2 3\nT 3 1\nZ 1 10\n"


def join(words, tiles=TILES):
    tile_file = read_tiles(tiles)
    word_file = read_words(words, tile_file.alphabet)
    return own_dictionary("club", word_file, tile_file), word_file


def test_the_report_says_what_was_read_and_what_was_left_out():
    dictionary, word_file = join("Club list\ncat\nTAB\nact\ncat\ncab's\ntaxa\n")
    assert list(dictionary.words) == ["act", "cat", "tab"]
    assert report(dictionary, word_file) == [
        "Words: 3",
        "Alphabet: A B C T Z",
        "Tiles: 14, worth 31",
        "Word list: " + hashlib.sha256(b"act\ncat\ntab\n").hexdigest(),
        "Letters that no word has: Z",
        "Repeated words, kept once: 1",
        "Left out as a title, header or total: 1",
        "  line 1, “Club list”",
        "Left out for a hyphen, apostrophe, digit or other sign: 1",
        "  line 6, “cab's”",
        "Left out for a letter that has no tile: 1",
        "  line 7, “taxa” (X)",
    ]


@pytest.mark.parametrize(("good", "allowed"), [(3, 1), (100, 5), (990, 10)])
def test_a_few_strays_are_left_out_and_more_are_refused(good, allowed):
    words = ["".join(letters) for letters in product("abct", repeat=5)]
    strays = [word + "x" for word in words]
    assert len(join("\n".join(words[:good] + strays[:allowed]))[0].words) == good
    with pytest.raises(BadWordFile, match=f"cannot spell {allowed + 1} of its .* no X"):
        join("\n".join(words[:good] + strays[: allowed + 1]))


def test_there_must_be_tiles_enough_for_some_word():
    with pytest.raises(BadWordFile, match="too few tiles"):
        join("zzz\n", TILES + "? 1 0")
    assert "zzz" in join("zzz\n", TILES + "? 2 0")[0].words


PIECES = st.sampled_from(
    [*'\n\n\n \t,;|"#:?^-()\x1b', "A", "cat", "9", "1e999", "up", "word", "letter,count,value"]
)


@given(st.lists(PIECES).map("".join))
def test_any_text_is_read_or_refused_with_a_printable_message(text):
    for words, tiles in ((text, TILES), ("aa", text)):
        try:
            said = "".join(report(*join(words, tiles)))
        except (BadWordFile, BadTileFile) as refusal:
            said = str(refusal)
        assert said.isprintable()
