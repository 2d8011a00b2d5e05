"""All that the clients were told, which the checks hold against the database."""

from collections import Counter

from msgspec import Struct, field


class Request(Struct):
    """One thing that a player wanted done, however often it was sent."""

    what: str
    receipts: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)


class Evidence(Struct):
    requests: list[Request] = []
    frames: dict[str, list[bytes]] = {}  # what each game's watcher saw
    checkpoints: set[str] = field(default_factory=set)
    wrong_answers: list[str] = []
    stalls: list[str] = []
    counts: Counter[str] = field(default_factory=Counter)
