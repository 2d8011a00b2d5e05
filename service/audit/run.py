"""Audits a server: its key, then its ledger, then every stream in the ledger."""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence

from msgspec.structs import replace

from dictionaries.rows import printable
from events.instant import seconds_between
from events.notes import Verifier
from projections.verify.examine import CLOCKS_DIFFER_SECONDS
from projections.verify.record_file import RecordTooNew
from projections.verify.signatures import signed_checkpoint
from projections.verify.verdict import Faulty
from service.audit.allowed_words import require_uninvolved
from service.audit.gifts import require_givers_entitled
from service.audit.keys import every_key, present_key, succession
from service.audit.league_pages import require_seasons_shown
from service.audit.leagues import require_formed, require_promotions
from service.audit.leaves import Logged, read_ledger
from service.audit.ratings import RatingsCheck
from service.audit.report import LedgerFault, Memory, Observer, Report
from service.audit.rulings import require_entitled
from service.audit.server import Server, Signed
from service.audit.standings import require_standings
from service.audit.streams import Sound, Streams
from service.audit.tournaments import require_paired
from service.audit.witnesses import hear, require_extended
from service.client.remote import open_remote, web_address
from service.clock import system_clock
from service.errors import Unusable
from service.log.ledger_answers import KeyChange
from service.witness_client.address import WitnessAt

REMEMBER_SECONDS = 1

# By kind of stream, what one record cannot show. Each raises `Faulty`, and may `consult` other streams.
ACROSS_STREAMS: Mapping[str | None, Sequence[Callable[[Sound, Streams], Awaitable[None]]]] = {
    "game": [require_entitled, require_paired, require_givers_entitled, require_uninvolved],
    "tournament": [require_entitled, require_standings, require_formed],
    "league": [require_entitled, require_promotions, require_seasons_shown],
}


async def audit(
    root: str,
    memory: Memory | None,
    keys: Sequence[Verifier],
    observer: Observer,
    witnesses: Sequence[WitnessAt] = (),
) -> Report:
    """`keys` are known to be the server's, beside the one in `memory`. Raises `Unusable` if it is away."""
    report = Report()
    async with open_remote(web_address(root), observer.waiting) as remote:
        server = Server(remote, root)
        try:
            listed = await server.keys()
            key = _key(server, listed, memory, keys, report)
            ratings = RatingsCheck(server)
            await ratings.read_shown(observer)
            heard = await hear(witnesses, key.name, [*every_key(listed), *keys], report)
            signed = await server.checkpoint(key)
            report.key, report.size = str(key), signed.head.size
            if memory:
                before = signed_checkpoint(memory.checkpoint, Verifier.parse(memory.key))
                report.size_before = before.size
                await server.require_extends(Signed(before, memory.checkpoint), signed)
            for testimony in heard:
                await require_extended(server, testimony, signed, report)
            # Only now, so that a checkpoint which the server has gone back on stays as evidence.
            resume_at = memory.resume_at if memory else 0
            memory = Memory(audit=1, url=root, key=str(key), checkpoint=signed.note, resume_at=resume_at)
            observer.remember(memory)
            logged = await read_ledger(server, signed, observer)
            await _check_all(Streams(server, key, signed, logged), logged, memory, observer, report, ratings)
            await ratings.compare(report)
        except LedgerFault as fault:
            report.ledger_faults.append(fault)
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


async def _check_all(
    streams: Streams,
    logged: Mapping[str, Logged],
    memory: Memory,
    observer: Observer,
    report: Report,
    ratings: RatingsCheck,
) -> None:
    """In the order of their last leaves, so that a stream which has moved on since comes up again."""
    due = sorted(
        (it.last_index, stream) for stream, it in logged.items() if it.last_index >= memory.resume_at
    )
    report.skipped = len(logged) - len(due)
    remembered = time.monotonic()
    try:
        for done, (last_index, stream) in enumerate(due, report.skipped + 1):
            await _check(streams, stream, report, ratings)
            if not report.stream_faults and not report.too_new:  # A run that resumes must meet these again.
                memory = replace(memory, resume_at=last_index + 1)
            if time.monotonic() > remembered + REMEMBER_SECONDS:
                observer.remember(memory)
                remembered = time.monotonic()
            observer.progress("Verifying records", done, len(logged))
        memory = replace(memory, resume_at=0)
    finally:
        observer.remember(memory)


async def _check(streams: Streams, stream: str, report: Report, ratings: RatingsCheck) -> None:
    try:
        sound = await streams.check(stream)
        for check in ACROSS_STREAMS.get(sound.verdict.kind, ()):
            await check(sound, streams)
    except Faulty as faulty:
        report.stream_faults[stream] = faulty.fault
        return
    except RecordTooNew:
        report.too_new.append(stream)
        return
    ratings.add(stream, sound)
    report.verified[str(sound.verdict.kind)] += 1
    for code in _left_open(sound):
        report.unchecked[code] += 1
        report.examples.setdefault(code, stream)


def _left_open(sound: Sound) -> set[str]:
    codes = {remark.code for remark in (*sound.verdict.unchecked, *sound.verdict.notes)}
    if len(sound.indexes) < len(sound.links):
        age = seconds_between(sound.links[-1].envelope.at, system_clock())
        codes.add("overdue" if "no_ledger_proof" in codes and age > CLOCKS_DIFFER_SECONDS else "newer")
    return codes
