"""The text of a checkpoint, the ledger's head, as c2sp.org/tlog-checkpoint defines it."""

import re
from base64 import b64encode
from typing import Self

from msgspec import Struct

from events.notes import MalformedNote, from_base64

SIZE = re.compile(r"0|[1-9][0-9]{0,19}")


class Checkpoint(Struct, frozen=True):
    origin: str
    size: int
    root: bytes
    extensions: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a note's text, without its signatures."""
        *lines, unfinished = text.split("\n")
        if unfinished or len(lines) < 3 or not all(lines):
            raise MalformedNote("a checkpoint has lines for origin, size and root hash, and no empty line")
        origin, size, encoded_root, *extensions = lines
        if not SIZE.fullmatch(size) or int(size) >= 2**64:
            raise MalformedNote("a checkpoint's size is a decimal number below 2^64, with no leading zero")
        root = from_base64(encoded_root)
        if len(root) != 32:
            raise MalformedNote("a checkpoint's root hash is 32 bytes in base64")
        return cls(origin, int(size), root, tuple(extensions))

    def __str__(self) -> str:
        lines = (self.origin, self.size, b64encode(self.root).decode(), *self.extensions)
        return "".join(f"{line}\n" for line in lines)
