"""A dictionary needs only letters, tiles and words, and answers whatever is typed."""

import msgspec
import pytest

from dictionaries.build.esperanto.letters import ALPHABET, TILES
from dictionaries.dictionary import Dictionary, Lookup
from dictionaries.graph import WordGraph, list_hash
from dictionaries.tiles import TileKind

WORDS = ["ĉevalo", "flughaveno", "flughavenaĉo", "ŝi", "shi"]
BARE = Dictionary("own", ALPHABET, TILES, WordGraph.build(WORDS))


def test_a_dictionary_without_notes_has_harmless_answers():
    assert (BARE.title, BARE.language, BARE.hash) == ("own", "und", list_hash(WORDS))
    assert (BARE.gloss("ĉevalo"), BARE.barred("domo")) == (None, None)
    assert BARE.is_common("ĉevalo")
    assert not BARE.is_offensive("ĉevalo")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (" CXevalo", Lookup("ĉevalo", True, None)),
        ("chevalo", Lookup("ĉevalo", True, None)),
        ("flughaveno", Lookup("flughaveno", True, None)),
        ("flughavenacho", Lookup("flughavenaĉo", True, None)),
        ("shi", Lookup("shi", True, None, suggestion="ŝi")),
        ("cevalo", Lookup("cevalo", False, None)),
        ("", Lookup("", False, None)),
        ("DOMX", Lookup("domx", False, None, reason="X is not a letter of this alphabet.")),
        ("\ud800", Lookup("?", False, None, reason="U+D800 is not a letter of this alphabet.")),
    ],
)
def test_look_up(typed, answer):
    assert BARE.look_up(typed) == answer


def test_a_tile_kind_is_stored_without_a_facing_that_it_lacks():
    assert msgspec.json.encode(TileKind("A", "A", 1, 8)) == b'{"id":"A","letter":"A","value":1,"count":8}'
