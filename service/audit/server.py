"""Asks the server under audit for its keys, checkpoints, proofs, leaves and records."""

import asyncio
from collections.abc import Sequence
from typing import TypeVar
from urllib.parse import quote

import msgspec

from events.checkpoint import Checkpoint
from events.merkle import EMPTY_ROOT
from events.notes import BadSignature, MalformedNote, Verifier
from events.proofs import BadProof, verify_consistency
from projections.record import Record
from projections.verify import LARGEST_RECORD, UnreadableRecord, parse_record
from projections.verify.kinds import StreamKind
from projections.verify.record_file import RecordTooNew
from projections.verify.signatures import signed_checkpoint
from service.audit.report import LedgerFault
from service.client.remote import API, BadAnswer, Remote
from service.errors import Unusable
from service.log.ledger_answers import Consistency, Endorsements, KeyChange, LedgerEntry, LedgerPage

Shape = TypeVar("Shape")

LARGEST_ANSWER = 4_000_000
ABREAST = 4  # as many requests as a server works on together for one sender


class Signed(msgspec.Struct, frozen=True):
    """A checkpoint whose signature holds, and the note that it came in."""

    head: Checkpoint
    note: str


class _RecordFiles(msgspec.Struct, frozen=True):
    """`GameRecords`, with each left unread."""

    records: dict[str, msgspec.Raw]


class Server:
    def __init__(self, remote: Remote, root: str) -> None:
        self.remote = remote
        self.root = root
        self._places = asyncio.Semaphore(ABREAST)
        self._has_batches = True

    async def keys(self) -> list[KeyChange]:
        try:
            return (await self.json("/ledger/endorsements", Endorsements)).keys
        except BadAnswer as error:
            raise Unusable(f"{error} Give the root address of a Vortejo server.") from None

    async def checkpoint(self, key: Verifier) -> Signed:
        try:
            note = (await self._get("/ledger/checkpoint")).decode(errors="replace")
            signed = Signed(signed_checkpoint(note, key), note)
        except BadAnswer as error:
            raise LedgerFault(f"The server gives no checkpoint of its ledger: {error.why}.") from None
        except (MalformedNote, BadSignature) as error:
            raise LedgerFault(f"The server's checkpoint does not hold: {error}.") from None
        if signed.head.size == 0 and signed.head.root != EMPTY_ROOT:
            raise LedgerFault("The checkpoint's root is not that of an empty ledger.", note)
        return signed

    async def require_extends(self, earlier: Signed, later: Signed) -> None:
        old, new = earlier.head, later.head
        if new.size < old.size:
            detail = f"The ledger has shrunk from {old.size:,} entries to {new.size:,}"
            cause = "entries were removed, or the database was restored to an earlier state"
            raise LedgerFault(f"{detail}: {cause}.", earlier.note, later.note)
        if old.size == 0:
            return
        try:
            path = f"/ledger/consistency?from={old.size}&to={new.size}"
            proof = [] if old.size == new.size else (await self.json(path, Consistency)).proof
            verify_consistency(old.size, new.size, proof, old.root, new.root)
        except (BadAnswer, BadProof):
            detail = f"The ledger of {new.size:,} entries does not extend the one of {old.size:,}"
            cause = "it was rewritten, or the database was restored and played on"
            raise LedgerFault(f"{detail}: {cause}.", earlier.note, later.note) from None

    async def leaves(self, after: int) -> list[LedgerEntry]:
        try:
            return (await self.json(f"/ledger/entries?after={after}", LedgerPage)).entries
        except BadAnswer as error:
            raise LedgerFault(f"The server gives no entries from index {after:,}: {error.why}.") from None

    async def record(self, kind: StreamKind, stream: str) -> Record:
        """Raises `BadAnswer` if the server has none to give, and `RecordTooNew` if we cannot read it."""
        try:
            return parse_record((await self.record_file(kind, stream)).decode(errors="replace"))
        except RecordTooNew:
            raise
        except UnreadableRecord as error:
            raise BadAnswer(stream, str(error)) from None

    async def record_file(self, kind: StreamKind, stream: str) -> bytes:
        return await self._get(kind.record_path.format(stream=quote(stream, safe="")), LARGEST_RECORD)

    async def game_records(self, games: Sequence[str]) -> dict[str, bytes]:
        """The files of as many as the server cares to give at once. An older server gives none."""
        if self._has_batches:
            path = f"/ledger/records?games={quote(','.join(games), safe=',')}"
            try:
                given = await self.json(path, _RecordFiles, LARGEST_RECORD)
                return {game: bytes(record) for game, record in given.records.items()}
            except BadAnswer:
                self._has_batches = False
        return {}

    async def _get(self, path: str, limit: int = LARGEST_ANSWER) -> bytes:
        async with self._places:
            return await self.remote.get(self.root + API + path, limit)

    async def json(self, path: str, shape: type[Shape], limit: int = LARGEST_ANSWER) -> Shape:
        try:
            return msgspec.json.decode(await self._get(path, limit), type=shape)
        except (ValueError, RecursionError):
            raise BadAnswer(self.root + API + path, "the answer is not of the expected form") from None
