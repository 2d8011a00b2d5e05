"""Writes a notebook's values with checksums, so that damage to the auditor's disk accuses no server."""

import zlib
from typing import TypeVar

import msgspec

Kept = TypeVar("Kept")

SIZE = 4


class Damaged(Exception):
    """The notebook holds what no audit wrote."""


def packed(value: object) -> bytes:
    written = msgspec.msgpack.encode(value)
    return _checksum(written) + written


def unpacked(kept: object, shape: type[Kept]) -> Kept:
    if not isinstance(kept, bytes) or kept[:SIZE] != _checksum(kept[SIZE:]):
        raise Damaged("a value does not fit its checksum")
    try:
        return msgspec.msgpack.decode(kept[SIZE:], type=shape)
    except (ValueError, RecursionError) as error:
        raise Damaged(error) from None


def _checksum(written: bytes) -> bytes:
    return zlib.crc32(written).to_bytes(SIZE)
