"""Verifies records and holds each against its leaves. It asks no server, so a worker process can do it."""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from events.game import (
    BankUsed,
    GameCreated,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TurnPassed,
    TurnStarted,
)
from events.instant import Instant
from events.notes import Verifier
from projections.verify import Fault, UnreadableRecord, Verdict, examine, parse_record
from projections.verify.dates import is_well_after
from projections.verify.links import Link
from projections.verify.record_file import RecordTooNew
from projections.verify.verdict import Faulty
from service.client.word_list import ListedWords

LEAF = struct.Struct("<QQ32s")  # its index, seq and hash
KEPT_WORD_LISTS = 8

_PLAY = frozenset({TurnStarted, TilesDrawn, TilesPlaced, TilesSwapped, TilesReturned, TurnPassed, BankUsed})


class Logged(Struct, frozen=True, gc=False):
    """What the ledger says of one stream. Its leaves are packed, since a server has millions."""

    kind: str | None
    last_index: int
    packed: bytes

    def leaves(self) -> Iterator[tuple[int, int, str]]:
        """The index, seq and hash of each, in the ledger's order."""
        return ((index, seq, digest.hex()) for index, seq, digest in LEAF.iter_unpack(self.packed))


class Sound(Struct, frozen=True):
    """A stream whose record verifies and agrees with the ledger."""

    verdict: Verdict
    links: Sequence[Link]  # without the turns, for a game that `stands_alone`
    indexes: Sequence[int]  # in the ledger, of each link's append; the newest may have none yet
    left_open: frozenset[str]  # the codes of its remarks
    checkpoint: str | None  # that its proof leads to

    def logged(self) -> list[tuple[int, Link]]:
        return list(zip(self.indexes, self.links, strict=False))


class Unreadable(Struct, frozen=True):
    why: str


class TooNew(Struct, frozen=True):
    """A later release wrote the record."""


class WordsNeeded(Struct, frozen=True):
    """The record can be judged once this list is in the folder."""

    hash: str


Finding: TypeAlias = Sound | Fault | TooNew
Outcome: TypeAlias = Finding | Unreadable | WordsNeeded


class Case(Struct, frozen=True):
    stream: str
    record: bytes
    logged: Logged


class _NoSuchList(Exception):
    pass


class Judge(Struct, frozen=True):
    """A task for a `WorkerPool`."""

    cases: Sequence[Case]
    key: Verifier
    word_lists: Path  # a folder, with each under its hash
    now: Instant

    def run(self) -> list[Outcome]:
        return [self._outcome(case) for case in self.cases]

    def _outcome(self, case: Case) -> Outcome:
        try:
            return self._sound(case)
        except RecordTooNew:
            return TooNew()
        except UnreadableRecord as error:
            return Unreadable(str(error))
        except _NoSuchList as missing:
            return WordsNeeded(str(missing))
        except Faulty as faulty:
            return faulty.fault

    def _sound(self, case: Case) -> Sound:
        record, words = parse_record(case.record.decode(errors="replace")), partial(_words, self.word_lists)
        verdict, links = examine(record, keys=[self.key], word_lists=words, stream=case.stream, now=self.now)
        if verdict.fault:
            raise Faulty.of(verdict.fault)
        indexes = _indexes(links, case.logged)
        codes = {remark.code for remark in (*verdict.unchecked, *verdict.notes)}
        if len(indexes) < len(links):
            is_overdue = "no_ledger_proof" in codes and is_well_after(self.now, links[-1].envelope.at)
            codes.add("overdue" if is_overdue else "newer")
        if stands_alone(links):
            links = [link for link in links if type(link.event) not in _PLAY]
            indexes = [indexes[link.seq - 1] for link in links if link.seq <= len(indexes)]
        checkpoint = record.ledger.checkpoint if record.ledger else None
        return Sound(verdict, links, indexes, frozenset(codes), checkpoint)


def stands_alone(links: Sequence[Link]) -> bool:
    """Whether it is a game outside any tournament, whose turns bear on no other stream."""
    return isinstance(terms := links[0].event, GameCreated) and terms.tournament is None


@lru_cache(maxsize=KEPT_WORD_LISTS)
def _words(folder: Path, sha256: str) -> ListedWords:
    try:
        return ListedWords((folder / sha256).read_bytes())
    except FileNotFoundError:
        raise _NoSuchList(sha256) from None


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
