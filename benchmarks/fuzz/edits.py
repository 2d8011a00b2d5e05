"""Changes an input by whole values, words and lines, which reaches further than changing its bytes."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

# Signs that are digits, letters or spaces to one function of Python's and not to another.
SIGNS = [
    "²",
    "٣",
    "ß",
    "İ",
    "ı",
    "ǅ",
    "ﬁ",
    "\u0302",
    "\u200b",
    "\u2028",
    "\x85",
    "\x1b[2J",
    "{0}",
    "[/x]",
    "^",
]
NUMBERS = [0, 1, -1, 2, 7, 255, 10**6, 2**31, 2**53 - 1, -(2**53) + 1, 10**30]
WORDS = [*SIGNS, *map(str, NUMBERS), "9" * 400, "9" * 5000, "", "?", "A0", "Z99", "-", ".", '"', "x" * 300]
INSTANTS = ["0001-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z", "2026-02-30T25:00:00.000Z"]
VALUES: list[Any] = [None, True, 0.5, [], {}, [[]], "\ud800", "\0", *NUMBERS, *WORDS, *INSTANTS]


def edit_text(data: bytes, seed: int) -> bytes | None:
    """None leaves this turn to the fuzzer's own changes."""
    random = Random(seed)
    if random.random() < 0.5:
        return None
    pieces = re.split(random.choice([r"(\n)", r"(\s)", r"(\W)", r"()"]), data.decode(errors="replace"))
    at, other = random.randrange(len(pieces)), random.choice(pieces)
    pieces[at] = random.choice(
        [other, pieces[at] * 2, random.choice(WORDS), pieces[at] + random.choice(SIGNS)]
    )
    return "".join(pieces).encode()


def edit_json(data: bytes, seed: int) -> bytes | None:
    random = Random(seed)
    try:
        places = list(_places(whole := json.loads(data)))
    except (ValueError, RecursionError):
        return None
    if not places or random.random() < 0.05:
        return None
    # By name first, or the many tiles would crowd out the one deadline.
    name = random.choice(sorted({name for name, _, _ in places}))
    namesakes = [(holder, key) for each, holder, key in places if each == name]
    (holder, key), (other, other_key) = random.choice(namesakes), random.choice(namesakes)
    match random.randrange(6):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, deepcopy(other[other_key]))
        case 1 | 2:
            holder[key] = deepcopy(other[other_key])
        case 3:
            holder[key] = random.choice(VALUES)
        case _:
            holder[key] = random.choice([each for each in VALUES if type(each) is type(holder[key])])
    return json.dumps(whole, separators=(",", ":")).encode()


def _places(value: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value's path, with no list's index in it, and where that value is held."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            path = f"{name}.{key}" if isinstance(key, str) and key.islower() else f"{name}[]"
            yield path, value, key
            yield from _places(inner, path)
