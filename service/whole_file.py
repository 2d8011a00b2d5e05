"""Writes a file whole or not at all, for its owner's eyes only, and so that it survives a power cut."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A draft, which takes the name only once it is complete and on disk."""
    descriptor, draft = mkstemp(dir=path.parent, prefix=f".{path.name[:50]}.", suffix=".unfinished")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        rename(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def rename(source: Path, target: Path) -> None:
    source.replace(target)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
