import json
from base64 import b64decode
from pathlib import Path

import pytest

from events.merkle import leaf_hash
from events.proofs import BadProof, verify_consistency, verify_inclusion
from tests.support.rfc9162 import path, subproof, tree_hash

VECTORS = Path(__file__).parents[3] / "shared/data/merkle"


def holds(verify, *arguments):
    try:
        verify(*arguments)
    except BadProof:
        return False
    return True


def inclusion(case, proof):
    leaf, root = b64decode(case["leafHash"]), b64decode(case["root"])
    return holds(verify_inclusion, leaf, case["leafIdx"], case["treeSize"], proof, root)


def consistency(case, proof):
    roots = b64decode(case["root1"]), b64decode(case["root2"])
    return holds(verify_consistency, case["size1"], case["size2"], proof, *roots)


@pytest.mark.skipif(not VECTORS.is_dir(), reason="the vectors of transparency-dev/merkle are absent")
@pytest.mark.parametrize("check", [inclusion, consistency])
def test_published_vectors(check):
    answers, expected = {}, {}
    for file in (VECTORS / check.__name__).rglob("*.json"):
        case = json.loads(file.read_bytes())
        answers[file] = check(case, [b64decode(part) for part in case["proof"] or []])
        expected[file] = not case["wantErr"]
    assert set(expected.values()) == {True, False}
    assert answers == expected


@pytest.mark.parametrize("size", [1, 2, 7, 8, 13, 33])
def test_an_inclusion_proof_holds_for_its_own_position_only(size):
    leaves = [bytes([n]) for n in range(size)]
    root = tree_hash(leaves)
    for position, leaf in enumerate(leaves):
        proof = path(position, leaves)
        claims = range(-1, size + 1)
        assert [n for n in claims if holds(verify_inclusion, leaf_hash(leaf), n, size, proof, root)] == [
            position
        ]


@pytest.mark.parametrize("size", [1, 2, 7, 8, 13, 33])
def test_a_consistency_proof_fails_once_an_old_leaf_is_rewritten(size):
    leaves = [bytes([n]) for n in range(size)]
    for old in range(1, size + 1):
        seen = tree_hash(leaves[:old])
        forged = [*leaves[: old - 1], b"forged", *leaves[old:]]
        assert holds(verify_consistency, old, size, subproof(old, leaves), seen, tree_hash(leaves))
        assert not holds(verify_consistency, old, size, subproof(old, forged), seen, tree_hash(forged))
