"""Reads JSON so that no other reader could take it to say something else."""

import json
from collections import Counter
from typing import Any, NoReturn

import msgspec

LARGEST_INTEGER = 2**53 - 1  # RFC 8785 writes numbers as doubles.

# With every digit as 0, and all that can stand before a number as a colon, a long number is one search.
_OUTLINE = bytes.maketrans(b"123456789,[-", b"000000000:::")
_LONG_NUMBER = b":" + b"0" * len(str(LARGEST_INTEGER))


class Ambiguous(ValueError):
    """The text is JSON, but has no one canonical form."""


def strict_loads(text: str) -> Any:
    return json.loads(text, object_pairs_hook=unique_keys, parse_int=_integer, parse_float=_refuse)


def quick_loads(written: bytes) -> Any:
    """As `strict_loads`, but only for a caller that goes on to find `written` canonical.

    It also refuses some texts that `strict_loads` takes.
    """
    if _LONG_NUMBER in written.translate(_OUTLINE):
        raise Ambiguous("a number may be too large")
    return _decode_whole_numbers(written)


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


_decode_whole_numbers = msgspec.json.Decoder(float_hook=_refuse).decode
