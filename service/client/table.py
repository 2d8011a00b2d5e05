"""One player's dealings with one game. Every change can be sent twice, and its receipt is kept."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from dictionaries.dictionary import Lookup
from events.event import PlayerId
from events.game import GameCreated, PlayerJoined
from events.notes import Verifier
from games.actions import Action, Placement
from projections.record import Record
from projections.turns import Play, Turn
from projections.verify import Verdict, examine
from projections.verify.links import Link
from projections.view import View
from service.client.connection import Connection
from service.client.receipts import read_receipts
from service.client.saved_files import Deal, SavedFiles


class BrokenPromise(Exception):
    """The server has changed the deal, or has not recorded our entropy."""


class _Receipted(Struct, frozen=True):
    receipt: str


class _Created(_Receipted, frozen=True):
    id: str


class _Turns(Struct, frozen=True):
    turns: list[Turn]


def create_game(connection: Connection, saved: SavedFiles, terms: Mapping[str, object]) -> str:
    created = connection.post("/games", terms, _Created, {"Idempotency-Key": secrets.token_hex(16)})
    saved.keep_receipt(created.id, created.receipt)
    return created.id


class Table:
    def __init__(self, connection: Connection, saved: SavedFiles, game: str, player: PlayerId) -> None:
        self.id = game
        self.player = player
        self.receipts_file = saved.receipts_file(game)
        self._connection = connection
        self._saved = saved
        self._path = f"/games/{game}"

    def sit(self) -> GameCreated:
        """Join, unless we have. The signed commitment is on disk before our entropy leaves."""
        record, links = self._checked_record()
        if self._joining(links) is None:
            deal = self._saved.deal(self.id, self.player) or Deal(
                record.key, links[0].hash, secrets.token_hex(32)
            )
            self._require_kept(deal, links)
            self._saved.keep_receipt(self.id, record.receipt)
            self._saved.keep_deal(self.id, self.player, deal)
            self._change("join", {"entropy": deal.entropy})
            record, links = self._checked_record()
        if kept := self._saved.deal(self.id, self.player):
            self._require_kept(kept, links)
        assert isinstance(links[0].event, GameCreated)
        return links[0].event

    def view(self) -> View:
        return self._connection.get(self._path, View)

    def turns(self) -> list[Turn]:
        return self._connection.get(f"{self._path}/turns", _Turns).turns

    def act(self, action: Action) -> None:
        self._change("actions", action)

    def cancel(self) -> None:
        self._change("cancel", {})

    def preview(self, placement: Placement) -> Play:
        return self._connection.post(f"{self._path}/preview", placement, Play)

    def look_up(self, dictionary: str, word: str) -> Lookup:
        return self._connection.get(f"/dictionaries/{quote(dictionary, '')}/words/{quote(word, '')}", Lookup)

    def file_record(self) -> tuple[Path, Verdict]:
        """Save the record with our receipts in it, and judge it by them and by the key that we first saw."""
        receipts = read_receipts(str(self.receipts_file)) if self.receipts_file.exists() else []
        record = replace(self._record(), receipts=tuple(dict.fromkeys(receipts)))
        path = self._saved.keep_record(self.id, record)
        deal = self._saved.deal(self.id, self.player)
        # After a rotation the record has a newer key, and the verdict says that it was taken on trust.
        keys = [Verifier.parse(deal.key)] if deal and deal.key not in record.earlier_keys else []
        return path, examine(record, keys=keys, stream=self.id)[0]

    def _change(self, what: str, body: object) -> None:
        answer = self._connection.post(f"{self._path}/{what}", body, _Receipted)
        self._saved.keep_receipt(self.id, answer.receipt)

    def _record(self) -> Record:
        return self._connection.get(f"{self._path}/record", Record)

    def _checked_record(self) -> tuple[Record, list[Link]]:
        record = self._record()
        verdict, links = examine(record, stream=self.id)
        if verdict.fault:
            raise BrokenPromise(f"The server's record of this game is not sound. {verdict.fault.detail}")
        return record, links

    def _joining(self, links: list[Link]) -> PlayerJoined | None:
        joinings = (link.event for link in links if isinstance(link.event, PlayerJoined))
        return next((joined for joined in joinings if joined.player == self.player), None)

    def _require_kept(self, deal: Deal, links: list[Link]) -> None:
        if links[0].hash != deal.created:
            raise BrokenPromise("The server has changed the deal to which it committed itself.")
        if (joined := self._joining(links)) and joined.entropy != deal.entropy:
            raise BrokenPromise("The server has recorded other entropy than you sent.")
