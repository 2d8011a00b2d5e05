"""Each shipped list is the one that its hash names, and comes with its credits."""

import pytest

from dictionaries.graph import list_hash
from dictionaries.shipped import DATA, shipped, shipped_names, shipped_words


@pytest.mark.parametrize("path", sorted(DATA.glob("*/lists/*.graph")), ids=lambda path: path.stem[:8])
def test_every_list_hashes_to_its_name(path):
    words = shipped_words(path.stem)
    assert list_hash(words) == words.hash == path.stem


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
