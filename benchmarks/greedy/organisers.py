"""The attacks on the routes for organisers' tools."""

from collections.abc import Mapping, Sequence

from benchmarks.greedy.tactics import Attack

ATTACKS: Mapping[str, Sequence[Attack]] = {}
