import msgspec
import pytest

from events.merkle import Frontier
from tests.support.rfc9162 import tree_hash

LEAVES = [bytes([n]) for n in range(70)]


def test_a_frontier_has_the_trees_root_though_saved_after_every_leaf():
    tree = Frontier()
    for size, leaf in enumerate(LEAVES):
        assert (tree.size, tree.root) == (size, tree_hash(LEAVES[:size]))
        tree.append(leaf)
        tree = msgspec.json.decode(msgspec.json.encode(tree), type=Frontier)


def test_the_twelfth_leaf_completes_subtrees_of_one_two_and_four():
    tree = Frontier()
    completed = [tree.append(leaf) for leaf in LEAVES[:12]]
    assert completed[-1] == [tree_hash(LEAVES[start:12]) for start in (11, 10, 8)]


@pytest.mark.parametrize(("size", "peaks"), [(3, [bytes(32)]), (1, [bytes(31)]), (-1, [bytes(32)])])
def test_a_damaged_frontier_is_refused(size, peaks):
    with pytest.raises(msgspec.ValidationError, match="not the hashes of a tree"):
        msgspec.json.decode(msgspec.json.encode({"size": size, "peaks": peaks}), type=Frontier)
