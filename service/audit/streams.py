"""Verifies one stream's record, and holds it against that stream's leaves in the ledger."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dictionaries.shipped import shipped_words
from events.notes import Verifier
from games.ruleset import Words
from projections.record import Record
from projections.verify import Verdict, examine, pinned_terms
from projections.verify.kinds import KINDS, kinds_for
from projections.verify.links import Link
from projections.verify.signatures import signed_checkpoint
from projections.verify.verdict import Faulty
from service.audit.keys import present_key
from service.audit.leaves import Logged
from service.audit.server import Server, Signed
from service.audit.word_lists import download_words
from service.client.remote import BadAnswer
from service.clock import system_clock
from service.errors import Unusable

KEPT_WORD_LISTS = 8
KEPT_STREAMS = 64


class Sound(Struct, frozen=True):
    """A stream whose record verifies and agrees with the ledger."""

    verdict: Verdict
    links: Sequence[Link]
    indexes: Sequence[int]  # in the ledger, of each event's append; the newest may have none yet

    def logged(self) -> list[tuple[int, Link]]:
        return list(zip(self.indexes, self.links, strict=False))


class Streams:
    def __init__(self, server: Server, key: Verifier, signed: Signed, logged: Mapping[str, Logged]) -> None:
        self.server = server
        self._key = key
        self._signed = self._consistent = signed
        self._logged = logged
        self._word_lists: dict[str, Words] = {}
        self._consulted: dict[str, Sound | None] = {}

    async def check(self, stream: str) -> Sound:
        """Raises `Faulty`, or `LedgerFault` if the record shows that the server keeps a second ledger.

        Raises `RecordTooNew` if a later release wrote it.
        """
        record = await self._record(stream)
        if record.key != str(self._key) and present_key(await self.server.keys()) != self._key:
            raise Unusable("The server's key changed during the audit. Run it again.")
        await self._fetch_words(record)
        verdict, links = examine(
            record, keys=[self._key], word_lists=self._word_lists.get, stream=stream, now=system_clock()
        )
        if verdict.fault:
            raise Faulty.of(verdict.fault)
        indexes = _indexes(links, self._logged[stream])
        if record.ledger and record.ledger.checkpoint != self._consistent.note:
            other = Signed(signed_checkpoint(record.ledger.checkpoint, self._key), record.ledger.checkpoint)
            await self.server.require_extends(*sorted([self._signed, other], key=lambda it: it.head.size))
            self._consistent = other
        return Sound(verdict, links, indexes)

    async def consult(self, stream: str) -> Sound | None:
        """Another stream that a check depends on, or None if it is not in the ledger or not sound."""
        if stream not in self._consulted:
            if len(self._consulted) >= KEPT_STREAMS:
                self._consulted.clear()
            try:
                self._consulted[stream] = await self.check(stream) if stream in self._logged else None
            except Faulty:
                self._consulted[stream] = None
        return self._consulted[stream]

    async def _record(self, stream: str) -> Record:
        """The ledger does not sign a stream's kind, so a false one must not put a record out of reach."""
        said = self._logged[stream].kind
        whys = []
        for kind in sorted(kinds_for(stream), key=lambda kind: kind.stored_name != said):
            try:
                return await self.server.record(kind, stream)
            except BadAnswer as error:
                whys.append(error.why)
        is_known = said is None or any(kind.stored_name == said for kind in KINDS)
        later = "" if is_known else ", or is of a kind that this release does not know"
        detail = f"It is in the ledger, but has no record: {whys[0]}. It was deleted or damaged{later}."
        raise Faulty("withheld", None, detail)

    async def _fetch_words(self, record: Record) -> None:
        terms = pinned_terms(record)
        pinned = terms.dictionary.hash if terms else None
        if pinned is None or pinned in self._word_lists or shipped_words(pinned) is not None:
            return
        if len(self._word_lists) >= KEPT_WORD_LISTS:
            del self._word_lists[next(iter(self._word_lists))]
        try:
            self._word_lists[pinned] = await download_words(self.server.remote, self.server.root, pinned)
        except BadAnswer as error:
            raise Faulty("withheld", 1, f"Its word list cannot be had: {error.why}.") from None


def _indexes(links: Sequence[Link], logged: Logged) -> list[int]:
    """Requires that the stream's leaves are the record's appends, each once and in order, from the first."""
    ends = (link for link in links if link.envelope.last)
    indexes: list[int] = []
    for index, seq, digest in logged.leaves():
        end = next(ends, None)
        if seq <= len(indexes):
            detail = f"It has two histories: the ledger goes back to this event at index {index:,}."
            raise Faulty("ledger", seq, detail)
        if end is None:
            detail = f"The ledger has event {seq}, and the record stops at {len(links)}: its end was cut off."
            raise Faulty("ledger", len(links) + 1, detail)
        if (end.seq, end.hash) != (seq, digest):
            detail = (
                f"The record is not the history that the ledger has at index {index:,}: it was rewritten."
            )
            recorded, right = f"event {end.seq} with hash {end.hash}", f"event {seq} with hash {digest}"
            raise Faulty("ledger", min(seq, end.seq), detail, recorded, right)
        indexes += [index] * (seq - len(indexes))
    return indexes
