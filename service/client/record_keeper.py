"""Keeps the receipts of one game, verifies its record against them, and saves both."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Raw, Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.instant import later
from events.notes import BadSignature, MalformedKey, MalformedNote, Note, Verifier
from events.receipt import Receipt
from projections.record import Record
from projections.verify import Verdict, examine
from projections.verify.links import Link, read_links
from projections.verify.tape import WordLists
from projections.verify.verdict import Faulty
from service.client.checked_game import CheckedGame
from service.client.connection import Connection, Unanswered
from service.client.saved_files import SavedFiles
from service.client.stamps import Stamper
from service.client.witnesses import remembered_keys
from service.clock import system_clock
from service.errors import Unusable

WITNESSING_SECONDS = 10
NO_VIEW = {"Prefer": "return=minimal"}  # We fold the record ourselves.


class BrokenPromise(Exception):
    """The server has changed the deal or our joining, or its record is not sound."""


class Filed(Struct, frozen=True):
    """A record that has been judged and saved."""

    path: Path
    verdict: Verdict
    links: list[Link]  # as far as they can be read


class Receipted(Struct, frozen=True):
    receipt: str
    events: list[Raw] = []


Answer = TypeVar("Answer", bound=Receipted)


class RecordKeeper:
    def __init__(
        self,
        connection: Connection,
        saved: SavedFiles,
        game: str,
        player: PlayerId,
        stamper: Stamper,
        warn: Callable[[str], None],
    ) -> None:
        self._connection = connection
        self._saved = saved
        self._game = game
        self._player = player
        self._stamper = stamper
        self._warn = warn
        self._latest: Record | None = None
        self._last: Link | None = None  # of the latest check

    def check(self, *, is_patient: bool = True) -> CheckedGame:
        """Play goes on in a sound history that contradicts an earlier one, as after a restore."""
        receipts, seen = self._receipts(), [self._latest.receipt] if self._latest else []
        record = self._latest = self._fetch("", is_patient=is_patient)
        verdict, links = examine(
            record, keys=self._keys(record), receipts=[*receipts, *seen], stream=self._game
        )
        for receipt in set(verdict.contradicted) - set(receipts):
            self._saved.keep_receipt(self._game, receipt)
        if verdict.fault and verdict.fault.code in ("receipt", "cut_off"):
            self._warn(f"The server's record does not agree with your receipts. {verdict.fault.detail}")
            verdict, links = examine(record, keys=self._keys(record), stream=self._game)
        if links:
            self._last = links[-1]
            self._stamp_if_ahead(record.receipt, links[-1])
        if verdict.fault:
            raise BrokenPromise(f"The server's record of this game is not sound. {verdict.fault.detail}")
        return CheckedGame(record, links)

    def recall(self) -> CheckedGame | None:
        """The game as it was last saved, for when the server is away. None if we hold a later receipt."""
        if (saved := self._saved.record(self._game)) is None:
            return None
        record, receipts = replace(saved, receipts=(), stamps=()), self._receipts()
        verdict, links = examine(record, keys=self._keys(record), receipts=receipts, stream=self._game)
        if verdict.fault:
            return None
        self._latest = record
        return CheckedGame(record, links)

    def change(self, route: str, body: object, on_miss: Callable[[], None] | None = None) -> None:
        self.change_for(Receipted, route, body, on_miss)

    def change_for(
        self, shape: type[Answer], route: str, body: object, on_miss: Callable[[], None] | None = None
    ) -> Answer:
        """Asks for a change to the game, keeps its receipt, and gives the answer in that shape."""
        answer = self._connection.post(f"/games/{self._game}/{route}", body, shape, NO_VIEW, on_miss=on_miss)
        try:
            _named_by(answer.receipt)
        except MalformedNote as error:
            raise Unanswered(f"The server's answer has no receipt: {error}.") from None
        self._saved.keep_receipt(self._game, answer.receipt)
        with suppress(Faulty):
            for last in read_links(answer.events[-1:]):
                self._stamp_if_ahead(answer.receipt, last)
        return answer

    def cover(self, checked: CheckedGame) -> None:
        """Keeps the record's receipt if we lack one for our last action, which may be another device's."""
        acted = max((action.seq for action in checked.actions if action.player == self._player), default=0)
        if acted > max((_named_by(kept).seq for kept in self._saved.receipts(self._game)), default=0):
            self._saved.keep_receipt(self._game, checked.record.receipt)

    def file(self, word_lists: WordLists) -> Filed:
        """Judge the record by our receipts, the key that we first saw, and the witnesses that we know."""
        if self._last:
            with suppress(Unusable):
                self._latest = self._fetch_witnessed(self._last)
        record = self._with_proof()
        verdict, links = examine(
            record,
            keys=self._keys(record),
            word_lists=word_lists,
            stream=self._game,
            now=system_clock(),
            witnesses=remembered_keys(self._saved),
        )
        return Filed(self._saved.keep_record(self._game, record, is_sound=verdict.sound), verdict, links)

    def save_latest(self, *, is_sound: bool = True) -> Path | None:
        """Without asking the server, which may be away or not to be believed."""
        if self._latest is None:
            return None
        return self._saved.keep_record(self._game, self._with_proof(), is_sound=is_sound)

    def _receipts(self) -> tuple[str, ...]:
        if self._saved.drop_torn_receipt(self._game):
            self._warn(f"{self._saved.receipts_file(self._game)} was cut off. Its whole receipts are kept.")
        return self._saved.receipts(self._game)

    def _with_proof(self) -> Record:
        """Empty fields are left out, since an earlier release refuses those that it does not know."""
        assert self._latest
        stamps, witnessed = tuple(self._saved.stamps(self._game, self._player)), self._latest.witnessed
        return replace(self._latest, receipts=self._receipts(), stamps=stamps, witnessed=witnessed or None)

    def _fetch(self, query: str, *, is_patient: bool) -> Record:
        """Receipts and stamps are ours to add, and not the server's."""
        record = self._connection.get(f"/games/{self._game}/record{query}", Record, is_patient=is_patient)
        return replace(record, receipts=(), stamps=())

    def _fetch_witnessed(self, last: Link) -> Record:
        """A game that has only just ended is given the time to reach a witness."""
        seconds = WITNESSING_SECONDS if remembered_keys(self._saved) else 0
        until = later(min(last.envelope.at, system_clock()), seconds)
        while True:
            record = self._fetch("?witnessed=true", is_patient=False)
            if system_clock() >= until or any(each.seq >= last.seq for each in record.witnessed or ()):
                return record
            time.sleep(1)

    def _keys(self, record: Record) -> list[Verifier]:
        """After a rotation the record has a newer key, and the verdict says that it was taken on trust."""
        deal = self._saved.deal(self._game, self._player)
        return [Verifier.parse(deal.key)] if deal and deal.key not in record.earlier_keys else []

    def _stamp_if_ahead(self, receipt: str, event: Link) -> None:
        """A stamp counts only for a receipt that the server did sign, for this very event."""
        assert self._latest
        try:
            Note.parse(receipt).signed_by([Verifier.parse(self._latest.key)])
            is_for_event = _named_by(receipt).hash == event.hash
        except (MalformedKey, MalformedNote, BadSignature):
            return
        if is_for_event:
            self._stamper.stamp_if_ahead(receipt, event.envelope.at)


def _named_by(receipt: str) -> Receipt:
    return Receipt.parse(Note.parse(receipt).text)
