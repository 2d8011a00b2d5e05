"""The recursive definitions of RFC 9162, section 2.1, as a slow oracle for the real tree."""

from hashlib import sha256


def split(leaves):
    k = 1
    while 2 * k < len(leaves):
        k *= 2
    return k, leaves[:k], leaves[k:]


def tree_hash(leaves):
    if not leaves:
        return sha256(b"").digest()
    if len(leaves) == 1:
        return sha256(b"\x00" + leaves[0]).digest()
    _, left, right = split(leaves)
    return sha256(b"\x01" + tree_hash(left) + tree_hash(right)).digest()


def path(m, leaves):
    if len(leaves) == 1:
        return []
    k, left, right = split(leaves)
    return [*path(m, left), tree_hash(right)] if m < k else [*path(m - k, right), tree_hash(left)]


def subproof(m, leaves, known=True):
    if m == len(leaves):
        return [] if known else [tree_hash(leaves)]
    k, left, right = split(leaves)
    if m <= k:
        return [*subproof(m, left, known), tree_hash(right)]
    return [*subproof(m - k, right, False), tree_hash(left)]
