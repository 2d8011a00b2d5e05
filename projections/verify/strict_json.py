"""Reads JSON so that no other reader could take it to say something else."""

import json
from collections import Counter
from typing import Any, NoReturn

LARGEST_INTEGER = 2**53 - 1  # RFC 8785 writes numbers as doubles.


class Ambiguous(ValueError):
    """The text is JSON, but has no one canonical form."""


def strict_loads(text: str) -> Any:
    return json.loads(text, object_pairs_hook=unique_keys, parse_int=_integer, parse_float=_refuse)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Ambiguous(f"the field {json.dumps(key[:40])} is given twice")
    return fields


def _integer(digits: str) -> int:
    if digits == "-0" or len(digits) > 20 or abs(int(digits)) > LARGEST_INTEGER:
        _refuse(digits)
    return int(digits)


def _refuse(number: str) -> NoReturn:
    raise Ambiguous(f"{number[:40]} is not a plain whole number of the size that a record holds")
