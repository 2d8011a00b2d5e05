"""Reads the leaves that the notebook lacks, grows its tree with them, and files them by stream."""

from collections.abc import Sequence

from events.notes import MalformedNote
from events.receipt import Receipt
from service.audit.judging import LEAF, Logged
from service.audit.notebook import Notebook
from service.audit.report import LedgerFault, Observer
from service.audit.server import Server, Signed
from service.log.ledger_answers import LedgerEntry


async def read_ledger(server: Server, signed: Signed, notebook: Notebook, observer: Observer) -> None:
    """Leaves beyond the checkpoint are left for the next audit, so the server can be played on."""
    head, tree = signed.head, notebook.bookmark.tree
    start = tree.size
    while tree.size < head.size:
        page = (await server.leaves(tree.size))[: head.size - tree.size]
        if not page or any(entry.index != index for index, entry in enumerate(page, tree.size)):
            raise LedgerFault(
                f"The ledger has lost entries, at or soon after index {tree.size:,}.", signed.note
            )
        notebook.add_leaves(_by_stream(page, head.origin))
        for entry in page:
            tree.append(entry.leaf.encode())
        observer.progress("Reading the ledger", tree.size - start, head.size - start)
    if tree.root != head.root:
        raise LedgerFault("The ledger's entries are not those that its checkpoint signs.", signed.note)
    notebook.wake_followers(start)


def _by_stream(page: Sequence[LedgerEntry], origin: str) -> dict[str, Logged]:
    streams: dict[str, Logged] = {}
    for entry in page:
        try:
            leaf = Receipt.parse(entry.leaf)
        except MalformedNote:
            raise LedgerFault(f"The ledger's entry at index {entry.index:,} is not a receipt.") from None
        if leaf.origin != origin:
            raise LedgerFault(f"The ledger's entry at index {entry.index:,} names another server.")
        before = streams[leaf.stream].packed if leaf.stream in streams else b""
        packed = LEAF.pack(entry.index, leaf.seq, bytes.fromhex(leaf.hash))
        streams[leaf.stream] = Logged(entry.kind, entry.index, before + packed)
    return streams
