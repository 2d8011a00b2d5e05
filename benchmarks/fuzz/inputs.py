"""Hands the fuzzer's bytes to a reader as a command line or a file would."""

from pathlib import Path
from tempfile import TemporaryDirectory

_SCRATCH = TemporaryDirectory(prefix="vortejo-fuzz-")


def argument(data: bytes) -> str:
    """As Python gets it from a command line, and aiohttp from a header."""
    return data.decode(errors="surrogateescape")


def saved(data: bytes, name: str = "input") -> Path:
    path = Path(_SCRATCH.name, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path
