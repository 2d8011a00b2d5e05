"""A word graph holds exactly its words, in the layout that the move search walks."""

import hashlib
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries.graph import ACCEPTS, CHILD_SHIFT, LAST, WordGraph, canonical_bytes, list_hash

WORDS = st.sets(st.text("abcĉ𐐨", min_size=1, max_size=5), max_size=40)


def test_the_layout_shares_equal_endings():
    graph = WordGraph.build(["bo", "ao", "a"])
    a, b, o = 0, 1, 2
    assert graph.letters == "abo"
    assert graph.root == 2
    assert list(graph.edges) == [
        LAST | 2 << CHILD_SHIFT,
        o | ACCEPTS | LAST,
        a | ACCEPTS | 1 << CHILD_SHIFT,
        b | LAST | 1 << CHILD_SHIFT,
    ]


def test_a_list_is_known_by_its_words_in_code_point_order():
    words = ["ĉu", "zoo", "cent", "zoo"]
    listing = "cent\nzoo\nĉu\n".encode()
    assert canonical_bytes(words) == listing
    assert list_hash(words) == WordGraph.build(words).hash == hashlib.sha256(listing).hexdigest()


@settings(derandomize=True, max_examples=150)
@given(WORDS, WORDS)
def test_a_graph_behaves_as_the_set_of_its_words(words, others):
    graph = WordGraph.from_bytes(WordGraph.build(words).to_bytes())
    assert list(graph) == sorted(words)
    assert len(graph) == len(words)
    assert canonical_bytes(graph) == canonical_bytes(words)
    for word in words | others | {"", "x"}:
        assert (word in graph) == (word in words)
        longer = [each[len(word) :] for each in sorted(words) if each.startswith(word) and each != word]
        assert graph.completions(word) == longer


def test_a_mapped_graph_outlives_its_file_and_travels_to_a_worker(tmp_path):
    path = tmp_path / "words.graph"
    path.write_bytes(WordGraph.build(["domo", "domoj"]).to_bytes())
    mapped = WordGraph.from_file(path)
    path.unlink()
    assert list(mapped) == list(pickle.loads(pickle.dumps(mapped))) == ["domo", "domoj"]


def test_the_limits_can_be_reached():
    words = sorted(["a" * 255, *(chr(0x10400 + code) for code in range(63))])
    assert list(WordGraph.build(words)) == words


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([""], "one line"),
        (["a\nb"], "one line"),
        (["a" * 256], "one line"),
        (map(chr, range(256, 321)), "65 letters"),
    ],
)
def test_what_cannot_be_stored_is_refused(words, cause):
    with pytest.raises(ValueError, match=cause):
        WordGraph.build(words)


def test_other_bytes_are_refused():
    with pytest.raises(ValueError, match="not a word graph"):
        WordGraph.from_bytes(b"domo\n" * 100)
    with pytest.raises(ValueError, match="length"):
        WordGraph.from_bytes(WordGraph.build(["domo"]).to_bytes()[:-4])
