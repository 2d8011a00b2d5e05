"""Reads the files that a command is given, up to a limit."""

import os
import sys
from pathlib import Path

from dictionaries.text import UnreadableText, decode_text
from service.errors import Unusable

STANDARD_INPUT = "-"
MEGABYTE = 1_000_000


def file_name(path: str | Path) -> str:
    """What to call the file in a message."""
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: str | Path, limit: int) -> bytes:
    """The whole file, or standard input for `-`. Reading stops at the limit, since a pipe has no size."""
    try:
        data = _read(path, limit + 1)
    except OSError as error:
        raise Unusable(f"Cannot read {file_name(path)}: {(error.strerror or str(error)).lower()}.") from error
    if len(data) > limit:
        size = f"{limit / MEGABYTE:.0f} MB" if limit >= MEGABYTE else f"{limit:,} bytes"
        raise Unusable(f"Cannot read {file_name(path)}: it is larger than the limit of {size}.")
    return data


def read_text(path: str | Path, limit: int) -> str:
    """The file as `decode_text` gives it. The limit counts bytes."""
    try:
        return decode_text(read_bytes(path, limit))
    except UnreadableText as error:
        raise Unusable(f"Cannot read {file_name(path)}: {error}.") from error


def _read(path: str | Path, most: int) -> bytes:
    if os.fspath(path) != STANDARD_INPUT:
        with Path(path).open("rb") as file:
            return file.read(most)
    if sys.stdin is None:
        raise OSError("it is closed")
    return sys.stdin.buffer.read(most)
