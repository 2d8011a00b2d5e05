"""Each shipped list is the one that its hash names, and comes with its credits."""

import hashlib

import pytest

from dictionaries.graph import canonical_bytes
from dictionaries.shipped import DATA, shipped, shipped_names, shipped_words


@pytest.mark.parametrize("path", sorted(DATA.glob("*/lists/*.graph")), ids=lambda path: path.stem[:8])
def test_every_list_hashes_to_its_name_and_can_be_downloaded(path):
    words = shipped_words(path.stem)
    text = canonical_bytes(words)
    assert hashlib.sha256(text).hexdigest() == words.hash == path.stem
    # A released verifier downloads no more than 64 MB and 8 million lines, and operators add words.
    assert len(text) < 56_000_000
    assert len(words) < 6_000_000


@pytest.mark.parametrize("name", shipped_names())
def test_a_dictionary_is_found_by_name_and_its_list_by_hash(name):
    dictionary = shipped(name)
    assert shipped_words(dictionary.hash) is dictionary.words
    assert (DATA / name / "CREDITS.md").read_text(encoding="utf-8").strip()


@pytest.mark.parametrize("unknown", ["", "tlh", "../data/eo", "*", "0" * 64, "a\0"])
def test_nothing_else_is_found(unknown):
    assert shipped_words(unknown) is None
    with pytest.raises(KeyError):
        shipped(unknown)
