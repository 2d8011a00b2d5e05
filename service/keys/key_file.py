"""The file that holds the private signing key."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.notes import MalformedKey, Signer
from service.errors import Unusable
from service.whole_file import rename, whole_file

MOST_BYTES = 65536


def read_key(path: Path) -> Signer | None:
    """The file's key, or None if there is no file. A damaged file raises `MalformedKey`."""
    with _explained("read", path):
        try:
            with path.open("rb") as file:
                saved = file.read(MOST_BYTES)
        except FileNotFoundError:
            return None
    wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return Signer.parse(saved.decode("utf-16" if wide else "utf-8-sig").strip())
    except UnicodeDecodeError:
        raise MalformedKey("it is not text in UTF-8 or UTF-16") from None


def write_key(path: Path, signer: Signer) -> None:
    """Put the key on disk, whole or not at all, for its owner's eyes only."""
    with _explained("write", path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(f"{signer.private_text()}\n".encode())


def move_key(source: Path, target: Path) -> None:
    """Rename a key file, so that the new name survives a power cut."""
    with _explained("write", target):
        rename(source, target)


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(
            f"Cannot {verb} the key file {path}: {error.strerror}. "
            "Check the path and its permissions, or name another file with --key-file."
        ) from error
