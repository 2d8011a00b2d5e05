import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries.graph import WordGraph, list_hash
from dictionaries.graph_edits import edited


def words_of(letters):
    return st.sets(st.text(letters, min_size=1, max_size=4), max_size=25)


@settings(max_examples=200)
@given(words_of("bdĝ"), words_of("abcdĝŭ"), words_of("bdĝ"), words_of("abe"))
def test_an_edited_graph_has_the_words_of_a_built_one(first, added, removed, later):
    wanted = (first | added) - removed
    graph = edited(WordGraph.build(first), added, removed)
    for each in graph, pickle.loads(pickle.dumps(graph)):
        assert (list(each), len(each), each.hash) == (sorted(wanted), len(wanted), list_hash(wanted))
        assert {word for word in first | added | removed if word in each} == wanted
    assert list(edited(graph, later)) == sorted(wanted | later)


def test_the_stored_form_has_the_hash_and_the_first_graph_is_as_it_was():
    first = WordGraph.build(["cat", "cats"])
    stored = edited(first, ["dog"], ["cat"]).to_bytes()
    assert (stored[8:40].hex(), list(first)) == (list_hash(["cats", "dog"]), ["cat", "cats"])


def test_too_many_letters_are_refused():
    with pytest.raises(ValueError, match="65 letters"):
        edited(WordGraph.build(["ab"]), [chr(0x430 + number) for number in range(63)])
