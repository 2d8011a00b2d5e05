"""Audits a server: its key, then its ledger, then the streams in the ledger, and last its ratings."""

from collections.abc import Sequence
from contextlib import aclosing, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from dictionaries.rows import printable
from events.checkpoint import Checkpoint
from events.notes import Verifier
from projections.verify.signatures import signed_checkpoint
from service.audit.checking import Checking
from service.audit.judges import Judges
from service.audit.keys import every_key, present_key, succession
from service.audit.leaves import read_ledger
from service.audit.notebook import Notebook, open_notebook
from service.audit.ratings import RatingsCheck
from service.audit.record_reader import RecordReader
from service.audit.report import Extent, LedgerFault, Memory, Observer, Report
from service.audit.server import Server, Signed
from service.audit.shelf import Shelf
from service.audit.witnesses import hear, require_extended
from service.client.remote import open_remote, web_address
from service.errors import Unusable
from service.log.ledger_answers import KeyChange
from service.witness_client.address import WitnessAt

SAMPLE = 100
RECORDS_A_WORKER = 150  # For fewer, starting it takes longer than it saves.
SPARE_BATCHES = 2  # are fetched ahead, so that no worker waits for the server


class Plan(Struct, frozen=True, kw_only=True):
    notebook: Path | None = None
    only_new: bool = False
    sample: int = SAMPLE
    processes: int = 1


FULL_AUDIT = Plan()


async def audit(
    root: str,
    memory: Memory | None,
    keys: Sequence[Verifier],
    observer: Observer,
    witnesses: Sequence[WitnessAt] = (),
    plan: Plan = FULL_AUDIT,
) -> Report:
    """`keys` are known to be the server's, beside the one in `memory`. Raises `Unusable` if it is away."""
    report = Report(extent="new" if plan.only_new else "full")
    async with open_remote(web_address(root), observer.waiting) as remote:
        server = Server(remote, root)
        listed = await server.keys()
        with open_notebook(plan.notebook) as notebook:
            try:
                key = _key(server, listed, memory, keys, report)
                report.extent = await _extent(server, key, memory, notebook, plan, report)
                ratings = RatingsCheck(server, notebook)
                await ratings.read_shown(observer, plan.sample if report.extent == "new" else None)
                heard = await hear(witnesses, key.name, [*every_key(listed), *keys], report)
                signed = await _checkpoint(server, key, memory, report)
                for testimony in heard:
                    await require_extended(server, testimony, signed, report)
                # Only now, so that a checkpoint which the server has gone back on stays as evidence.
                observer.remember(Memory(audit=1, url=root, key=str(key), checkpoint=signed.note))
                await _note_what_is_due(server, signed, notebook, plan, observer, report)
                await _check_due(server, key, signed, notebook, plan, observer, report)
                await ratings.compare(report)
            except LedgerFault as fault:
                report.ledger_faults.append(fault)
            if not report.sound:
                notebook.require_intact()
            notebook.close_round(is_doubted=bool(report.ledger_faults))
    return report


def _key(
    server: Server,
    listed: Sequence[KeyChange],
    memory: Memory | None,
    given: Sequence[Verifier],
    report: Report,
) -> Verifier:
    key = present_key(listed)
    known = [Verifier.parse(memory.key)] if memory else []
    if memory and known[0].name != key.name:
        if memory.url != server.root:
            raise Unusable(
                printable(f"The state file is that of another server, {memory.url}. Name a new one.")
            )
        detail = f"The server was {known[0].name} and is now {key.name}: its whole ledger has been replaced."
        raise LedgerFault(detail, memory.checkpoint)
    if known or given:
        report.notes += succession(listed, [*known, *given])
    else:
        report.notes.append("This is a first audit, so the server's key was taken on trust.")
    if known and known[0] != key and not report.notes:
        report.notes.append(f"The key {known[0]} was replaced by {key}, which you vouched for.")
    return key


async def _extent(
    server: Server, key: Verifier, memory: Memory | None, notebook: Notebook, plan: Plan, report: Report
) -> Extent:
    state = notebook.bookmark.state
    if not plan.only_new and state != "amid_full_audit":
        return "full"
    if memory is None:
        why = "the state file is new"
    elif state == "blank":
        why = "there is no notebook of an earlier one to go on from"
    elif state == "doubted":
        why = "the last one found a fault in the ledger or the ratings"
    elif not await _fits(notebook, server, key, memory):
        why = "the notebook does not lead up to the state file's checkpoint"
    else:
        return "new" if plan.only_new else "resumed"
    report.notes.append(f"This audit is a full one, since {why}.")
    return "full"


async def _fits(notebook: Notebook, server: Server, key: Verifier, memory: Memory) -> bool:
    """Either file may have been replaced, and an earlier release moves the state file on alone."""
    tree = notebook.bookmark.tree
    try:
        await server.require_extends(Signed(Checkpoint(key.name, tree.size, tree.root), ""), _seen(memory))
    except LedgerFault:
        return False
    return True


def _seen(memory: Memory) -> Signed:
    return Signed(signed_checkpoint(memory.checkpoint, Verifier.parse(memory.key)), memory.checkpoint)


async def _checkpoint(server: Server, key: Verifier, memory: Memory | None, report: Report) -> Signed:
    signed = await server.checkpoint(key)
    report.key, report.size = str(key), signed.head.size
    if memory:
        before = _seen(memory)
        report.size_before = before.head.size
        await server.require_extends(before, signed)
    return signed


async def _note_what_is_due(
    server: Server, signed: Signed, notebook: Notebook, plan: Plan, observer: Observer, report: Report
) -> None:
    """The sample is saved before it is asked for, so a server cannot get another by breaking off."""
    if report.extent == "full":
        notebook.start_afresh()
    report.unread_entries = notebook.bookmark.tree.size
    await read_ledger(server, signed, notebook, observer)
    if report.extent == "new":
        report.sampled = notebook.draw_sample(plan.sample)
    notebook.save()


async def _check_due(
    server: Server,
    key: Verifier,
    signed: Signed,
    notebook: Notebook,
    plan: Plan,
    observer: Observer,
    report: Report,
) -> None:
    processes = max(1, min(plan.processes, notebook.count_due() // RECORDS_A_WORKER))
    with TemporaryDirectory(prefix="vortejo-audit-") as folder, closing(Shelf()) as shelf:
        async with aclosing(Judges(server, key, Path(folder), processes)) as judges:
            records = RecordReader(server, key, signed, notebook, judges, shelf)
            await Checking(records, notebook, report).check_due(observer, processes + SPARE_BATCHES)
