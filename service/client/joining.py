"""Joins a game so that the server cannot choose the deal, and holds it to that afterwards."""

import secrets
from collections.abc import Callable

from events.event import PlayerId
from games.exact_forms import JoinForm
from games.signing import sign
from service.client.checked_game import CheckedGame
from service.client.keyring import Keyring
from service.client.outbox import Outbox
from service.client.record_keeper import BrokenPromise, RecordKeeper
from service.client.saved_files import Deal, SavedFiles
from service.client.signed_action import SignedAction


class Joiner:
    def __init__(
        self, saved: SavedFiles, game: str, player: PlayerId, records: RecordKeeper, outbox: Outbox
    ) -> None:
        self._saved = saved
        self._game = game
        self._player = player
        self._records = records
        self._outbox = outbox
        self._keyring = Keyring(saved, player)

    def join(self, checked: CheckedGame, refresh: Callable[[], CheckedGame]) -> None:
        """The signed commitment is on disk before our entropy leaves. Each signature has fresh entropy."""
        earlier, deal = self._earlier_join(), self._saved.deal(self._game, self._player)
        if deal is None or (checked.is_signed and not earlier):
            deal = Deal(checked.record.key, checked.links[0].hash, secrets.token_hex(32))
        self._saved.keep_receipt(self._game, checked.record.receipt)
        self._saved.keep_deal(self._game, self._player, deal)
        if checked.is_signed:
            joining = earlier or self._signed(JoinForm(deal.entropy, self._keyring.locks()), checked)
            self._outbox.send(joining)
            if not joining.is_in(joined := refresh()):
                raise BrokenPromise("The server has not recorded your entropy, signature and lock as sent.")
        else:
            self._records.change("join", {"entropy": deal.entropy})
            joined = refresh()
        self.require_deal(joined)

    def require_deal(self, checked: CheckedGame) -> None:
        if (deal := self._saved.deal(self._game, self._player)) is None:
            return
        game, seat = checked.game, checked.game.seat_of(self._player)
        if checked.links[0].hash != deal.created:
            raise BrokenPromise("The server has changed the deal to which it committed itself.")
        if not checked.is_signed and seat is not None and game.players[seat].entropy != deal.entropy:
            raise BrokenPromise("The server has recorded other entropy than you sent.")

    def _signed(self, form: JoinForm, checked: CheckedGame) -> SignedAction:
        return SignedAction(form, sign(self._keyring.key(), self._player, checked.head, form))

    def _earlier_join(self) -> SignedAction | None:
        """One that was refused is sent as it was, or a server could refuse each until it liked the deal."""
        for sent in self._outbox.all():
            if (sent.signing.key, sent.signing.locked) == (self._keyring.key().public, self._keyring.locks()):
                return sent
        return None
