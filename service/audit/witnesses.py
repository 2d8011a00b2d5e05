"""Asks witnesses what they have cosigned, and requires the server's ledger to extend it.

A witness can accuse the operator only with a checkpoint that the server itself has signed.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from events.checkpoint import Checkpoint
from events.instant import Instant
from events.notes import BadSignature, MalformedNote, Note, Verifier, signature_line
from service.audit.report import LedgerFault, Report
from service.audit.server import Server, Signed
from service.witness_client.address import WitnessAt
from service.witness_client.asking import WitnessTrouble, open_witness


class Testimony(Struct, frozen=True):
    witness: WitnessAt
    seen: Signed
    at: Instant
    is_servers: bool  # whether a key of the server signed what the witness saw


async def hear(
    witnesses: Sequence[WitnessAt], origin: str, keys: Sequence[Verifier], report: Report
) -> list[Testimony]:
    """Call this before reading the server's checkpoint, or a witness may honestly be ahead of it."""

    async def ask(witness: WitnessAt) -> Testimony | None:
        try:
            return await _testimony(witness, origin, keys)
        except WitnessTrouble as trouble:
            report.silent_witnesses.append(_vouches_for_nothing(witness, str(trouble)))
            return None

    return [heard for heard in await asyncio.gather(*map(ask, witnesses)) if heard]


async def require_extended(server: Server, heard: Testimony, signed: Signed, report: Report) -> None:
    name, size = heard.witness.key.name, heard.seen.head.size
    try:
        await server.require_extends(heard.seen, signed)
    except LedgerFault as fault:
        if heard.is_servers:
            detail = f"This is not the ledger that the witness {name} cosigned at {heard.at}. {fault}"
            raise LedgerFault(detail, *fault.evidence) from None
        why = (
            "it has cosigned another ledger of this name, which no known key of the server has signed. "
            "Either the witness is wrong, or the ledger was replaced along with its key"
        )
        report.silent_witnesses.append(_vouches_for_nothing(heard.witness, why))
    else:
        later = signed.head.size - size
        rest = f" Later entries, which that witness does not vouch for: {later:,}." if later else ""
        report.witnessed.append(
            f"It extends the one of {size:,} entries that the witness {name} cosigned at {heard.at}.{rest}"
        )


async def _testimony(witness: WitnessAt, origin: str, keys: Sequence[Verifier]) -> Testimony:
    async with open_witness(witness) as client:
        note, cosignature = await client.latest(origin)
    try:
        head = Checkpoint.parse(note.text)
    except MalformedNote:
        raise WitnessTrouble("wrong", "what it has cosigned is not a checkpoint") from None
    if head.origin != origin:
        raise WitnessTrouble("wrong", "it gives the checkpoint of another log")
    if head.size == 0:
        raise WitnessTrouble("unknown_log", "it has cosigned only an empty ledger")
    servers = _lines_by(keys, note)
    seen = Signed(head, f"{note.text}\n{servers}{cosignature.line}")
    return Testimony(witness, seen, cosignature.at, bool(servers))


def _lines_by(keys: Sequence[Verifier], note: Note) -> str:
    """Those that hold. The rest is the witness's own text, and is left out of the evidence."""
    lines = []
    for key in dict.fromkeys(keys):
        with suppress(BadSignature):
            note.signed_by([key])
            lines.append(signature_line(key.name, note.claims_of(key)[0]))
    return "".join(lines)


def _vouches_for_nothing(witness: WitnessAt, why: str) -> str:
    return f"The witness {witness.key.name} at {witness.url} vouches for nothing: {why}."
