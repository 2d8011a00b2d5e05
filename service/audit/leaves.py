"""Reads the whole ledger, builds its tree again, and sorts its leaves by stream."""

import struct
from collections.abc import Iterator

from msgspec import Struct

from events.merkle import Frontier
from events.notes import MalformedNote
from events.receipt import Receipt
from service.audit.report import LedgerFault, Observer
from service.audit.server import Server, Signed

_PACKED = struct.Struct("QQ32s")


class Logged(Struct, gc=False):
    """What the ledger says of one stream. Its leaves are packed, since a server has millions."""

    kind: str | None
    last_index: int
    packed: bytearray

    def leaves(self) -> Iterator[tuple[int, int, str]]:
        """The index, seq and hash of each, in the ledger's order."""
        return ((index, seq, digest.hex()) for index, seq, digest in _PACKED.iter_unpack(self.packed))


async def read_ledger(server: Server, signed: Signed, observer: Observer) -> dict[str, Logged]:
    """Leaves beyond the checkpoint are left for the next audit, so the server can be played on."""
    head, tree = signed.head, Frontier()
    streams: dict[str, Logged] = {}
    while tree.size < head.size:
        page = (await server.leaves(tree.size))[: head.size - tree.size]
        if not page or any(entry.index != index for index, entry in enumerate(page, tree.size)):
            raise LedgerFault(
                f"The ledger has lost entries, at or soon after index {tree.size:,}.", signed.note
            )
        for entry in page:
            try:
                leaf = Receipt.parse(entry.leaf)
            except MalformedNote:
                raise LedgerFault(f"The ledger's entry at index {entry.index:,} is not a receipt.") from None
            if leaf.origin != head.origin:
                raise LedgerFault(f"The ledger's entry at index {entry.index:,} names another server.")
            logged = streams.setdefault(leaf.stream, Logged(entry.kind, entry.index, bytearray()))
            logged.last_index = entry.index
            logged.packed += _PACKED.pack(entry.index, leaf.seq, bytes.fromhex(leaf.hash))
            tree.append(entry.leaf.encode())
        observer.progress("Reading the ledger", tree.size, head.size)
    if tree.root != head.root:
        raise LedgerFault("The ledger's entries are not those that its checkpoint signs.", signed.note)
    return streams
