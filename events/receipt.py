"""The text of a receipt, which names an append's last event and is its leaf in the ledger."""

import re
from typing import Self

from msgspec import Struct

from events.notes import MalformedNote

RECEIPT = re.compile(r"vortejo receipt 1\n(\S+)\n(\S+)\n([1-9][0-9]{0,17})\n([0-9a-f]{64})\n")


def receipt_text(origin: str, stream: str, seq: int, hash: str) -> str:  # noqa: A002
    return f"vortejo receipt 1\n{origin}\n{stream}\n{seq}\n{hash}\n"


class Receipt(Struct, frozen=True):
    origin: str
    stream: str
    seq: int
    hash: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a note's text, without its signatures."""
        match = RECEIPT.fullmatch(text)
        if not match:
            raise MalformedNote("a receipt has five lines: 'vortejo receipt 1', origin, stream, seq and hash")
        return cls(match[1], match[2], int(match[3]), match[4])

    def __str__(self) -> str:
        return receipt_text(self.origin, self.stream, self.seq, self.hash)
