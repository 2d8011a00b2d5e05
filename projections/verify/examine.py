"""Runs every check on a record, and makes one verdict of what they find."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from events.cosignatures import WitnessKey
from events.formats import FIRST_FORMAT, LATEST_FORMAT
from events.instant import Instant
from events.notes import Verifier
from projections.record import Record
from projections.verify.dates import CLOCKS_DIFFER_SECONDS as CLOCKS_DIFFER_SECONDS
from projections.verify.dates import dated_ahead
from projections.verify.kinds import StreamKind, kinds_for
from projections.verify.links import Link, read_links, require_chain, require_seals
from projections.verify.outside import check_outside
from projections.verify.record_file import too_new
from projections.verify.signatures import check_kept, check_ledger, claimed_hash, require_signed
from projections.verify.tape import Tape, WordLists
from projections.verify.verdict import Fault, Faulty, Findings, Remark, Verdict, brief
from projections.verify.who_moved import foreign_actions
from projections.verify.wording import describe

# Of several faults in one event, the one that tells a player most comes first.
_TELLING = ("unreadable", "withheld", "rule")


def _no_list(sha256: str) -> None:
    return None


def verify(
    record: Record,
    *,
    keys: Sequence[Verifier] = (),
    receipts: Sequence[str] = (),
    word_lists: WordLists = _no_list,
    stream: str | None = None,
    now: Instant | None = None,
    signers: Mapping[str, Collection[str]] = {},
    witnesses: Sequence[WitnessKey] = (),
) -> Verdict:
    """Judge a record. Whatever its events hold, this returns a verdict.

    `keys` are those known to be the server's; with none, the record's own is used. `receipts` are checked
    with those in the record. `word_lists` is asked for a list that is not shipped, and must give exactly
    the words that have that hash, or None. `stream` is what the record should be of, if that is known.
    `now` is the reader's own time. `signers` has the keys that are known to be each player's, by id.
    Only the cosignatures and stamps of `witnesses` count.
    """
    return examine(
        record,
        keys=keys,
        receipts=receipts,
        word_lists=word_lists,
        stream=stream,
        now=now,
        signers=signers,
        witnesses=witnesses,
    )[0]


def examine(
    record: Record,
    *,
    keys: Sequence[Verifier] = (),
    receipts: Sequence[str] = (),
    word_lists: WordLists = _no_list,
    stream: str | None = None,
    now: Instant | None = None,
    signers: Mapping[str, Collection[str]] = {},
    witnesses: Sequence[WitnessKey] = (),
) -> tuple[Verdict, list[Link]]:
    """As `verify`, with the events that could be read, for checks that span several streams."""
    found = Findings()
    links: list[Link] = []
    kind = None
    with _noted(found):
        _require_known(record.format, None)
        if not record.events:
            raise Faulty("unreadable", None, "This record has no events in it.")
        links.extend(read_links(record.events))
    is_whole = not found.faults
    with _noted(found):
        require_chain(links, claimed_hash(record) if is_whole else None)
    kept = [*record.receipts, *receipts, *(stamp.of for stamp in record.stamps if isinstance(stamp.of, str))]
    is_signed = is_whole and _check_signatures(record, links, keys, kept, found)
    with _noted(found):
        require_seals(links)
    is_proof = is_signed and not any(fault.code == "seal" for fault in found.faults)
    if links:
        with _noted(found):
            kind = _kind_of(links[0], stream)
            _require_format(record, links[0], found)
            kind.replay(Tape(links), word_lists, found)
            if signers:
                found.faults += foreign_actions(links, signers)
            if is_signed:
                check_outside(record, links, keys, witnesses, word_lists, found)
    if links and now:
        found.notes += dated_ahead(links, now)
    return _verdict(record, links, kind, found, is_proof), links


@contextmanager
def _noted(found: Findings) -> Iterator[None]:
    try:
        yield
    except Faulty as faulty:
        found.faults.append(faulty.fault)


def _check_signatures(
    record: Record, links: list[Link], keys: Sequence[Verifier], kept: list[str], found: Findings
) -> bool:
    """Whether the events are one chain that the key has signed."""
    is_signed = False
    with _noted(found):
        key, receipt = require_signed(record, links[-1], keys)
        is_signed = not found.faults
        found.checked.append(Remark("signature", f"Its {len(links):,} events are one chain, signed by {key}"))
        check_ledger(record.ledger, receipt, key, found)
    if not keys:
        detail = "The key was taken from the record itself. Compare it with the server's /api/v1/ledger/key."
        found.unchecked.append(Remark("key_from_record", detail))
    with _noted(found):
        check_kept(record, kept, links, keys, found, is_signed=is_signed)
    return is_signed


def _require_known(stated: int, seq: int | None) -> None:
    if stated > LATEST_FORMAT:
        raise Faulty("unreadable", seq, f"This record is {too_new(stated)}.")


def _require_format(record: Record, first: Link, found: Findings) -> None:
    """Nothing signs the file's own `format`, so a wrong one accuses nobody."""
    stated = getattr(first.event, "format", FIRST_FORMAT)
    _require_known(stated, 1)
    if record.format != stated:
        detail = "The file gives another format than its first event does."
        found.faults.append(Fault("unreadable", None, detail, f"format {record.format}", f"format {stated}"))


def _kind_of(first: Link, asked_for: str | None) -> StreamKind:
    stream = first.envelope.stream
    if asked_for not in (None, stream):
        raise Faulty("chain", 1, "This is not the record that was asked for.", stream, asked_for)
    for kind in kinds_for(stream):
        if isinstance(first.event, kind.begins_with):
            return kind
    raise Faulty("rule", 1, "A stream of this name cannot begin like this.", describe(first.event))


def _verdict(
    record: Record, links: list[Link], kind: StreamKind | None, found: Findings, is_proof: bool
) -> Verdict:
    fault = min(found.faults, key=_precedence, default=None)
    if fault and fault.code == "rule":
        fault = replace(fault, against_operator=is_proof)
    return Verdict(
        sound=fault is None,
        kind=kind.name if kind else None,
        stream=brief(links[0].envelope.stream, 60) if links else None,
        events=len(record.events),
        key=brief(record.key),
        fault=fault,
        summary=None if fault else found.summary,
        players=found.players,
        checked=() if fault else tuple(found.checked),
        unchecked=tuple(found.unchecked),
        notes=tuple(found.notes),
        contradicted=tuple(found.contradicted),
        format=record.format,
        signers=found.signers,
        witnessed=tuple(found.witnessed),
        stamps=tuple(found.stamps),
        allowed_words=found.allowed_words,
    )


def _precedence(fault: Fault) -> tuple[bool, float, int, bool]:
    """A key that the reader does not know blames nobody, so it must hide no other fault."""
    telling = _TELLING.index(fault.code) if fault.code in _TELLING else len(_TELLING)
    return fault.code == "signer", fault.seq or math.inf, telling, not fault.against_operator
