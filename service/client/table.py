"""One player's dealings with one game. Every change can be sent twice, and its receipt is kept."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from dictionaries.dictionary import Lookup
from events.cosignatures import WitnessKey
from events.event import PlayerId
from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from events.signed import PlayerKey
from games.actions import Action, Placement
from games.exact_forms import AllowForm, ExactForm, JoinForm, TimeForm
from games.ruleset import Words
from games.signing import sign
from games.turns import is_overdue
from projections.record import Stamp
from projections.turns import Play
from projections.verify import Verdict
from projections.verify.wording import short_key
from projections.view import OpenSeats, Person, View
from service.client import witnesses
from service.client.checked_game import CheckedGame
from service.client.connection import Connection, Refused, Unanswered
from service.client.dispute import Plea, Sent, chosen_dispute, send_dispute
from service.client.entry_lock import lock_objection
from service.client.joining import Joiner
from service.client.key_watch import KeyWatch
from service.client.keyring import Keyring
from service.client.messages import Messages
from service.client.outbox import Outbox, contradictions
from service.client.record_keeper import BrokenPromise, Filed, RecordKeeper
from service.client.saved_files import SavedFiles
from service.client.signed_action import SignedAction, legal_form, require_legal_allowance, require_legal_gift
from service.client.stamps import Stamper
from service.client.word_list import pinned_words
from service.client.word_requests import Requests
from service.clock import system_clock
from service.errors import Unusable


class LockedOut(Unusable):
    def __init__(self, key: str) -> None:
        super().__init__(
            f"Your seat is locked to the key {short_key(key)}, which is not on this machine. Play on the "
            "device that has it, or leave and run this command with `--my-key take` to enter its recovery "
            "code. Nobody can lift the lock, and the clock goes on."
        )


class _Created(Struct, frozen=True):
    id: str
    receipt: str


class _Seat(Struct, frozen=True):
    player: Person | None


class _Progress(Struct, frozen=True):
    seq: int
    seats: list[_Seat] = []
    seating: OpenSeats | None = None


def create_game(
    connection: Connection, saved: SavedFiles, terms: Mapping[str, object], key: str | None = None
) -> str:
    created = connection.post("/games", terms, _Created, {"Idempotency-Key": key or secrets.token_hex(16)})
    saved.keep_receipt(created.id, created.receipt)
    return created.id


def create_signed_game(
    connection: Connection, saved: SavedFiles, terms: Mapping[str, object], key: str | None = None
) -> tuple[str, int]:
    """For its creator to join at once. Gives its id, and the format to which the server agreed.

    An older server names each field that it does not know, and is then asked without it.
    """
    later: dict[str, object] = {"format": SIGNED_FORMAT, "creator_joins": True}
    while True:
        try:
            game = create_game(connection, saved, {**terms, **later}, key)
            return game, SIGNED_FORMAT if "format" in later else FIRST_FORMAT
        except Refused as refused:
            unknown = next((field for field in later if f"`{field}`" in str(refused)), None)
            if refused.code != "bad_body" or unknown is None:
                raise
            del later[unknown]


class Table:
    checked: CheckedGame  # as of `sit` or the latest `refresh`

    def __init__(
        self,
        connection: Connection,
        saved: SavedFiles,
        game: str,
        player: PlayerId,
        tell: Callable[[str], None],
        link: str | None = None,
    ) -> None:
        """`tell` gets each warning or piece of news once. `link` is the secret of the game's link."""
        self.id = game
        self.player = player
        self.is_seated = False  # as far as `sit` has found
        self.receipts_file = saved.receipts_file(game)
        self.keys = KeyWatch(saved, player)
        self._connection = connection
        self._saved = saved
        self._path = f"/games/{game}"
        self.messages = Messages(connection, self._path)
        self._told: set[str] = set()
        self._on_news = tell
        self._words: Words | None = None
        self._automated: set[PlayerId] = set()
        self._keyring = Keyring(saved, player)
        self._stamper = Stamper(saved, game, player, self._tell)
        self._records = RecordKeeper(connection, saved, game, player, self._stamper, self._tell)
        self._outbox = Outbox(saved, game, player, self._records, self._stamper, link)
        self._joiner = Joiner(saved, game, player, self._records, self._outbox)

    def sit(self, agreed_format: int = FIRST_FORMAT) -> None:
        """Finish what an earlier run left unanswered, and join unless we have."""
        saved_turn = self._saved_turn()
        with self._connection.hurried() if saved_turn else nullcontext():
            witnesses.learn(self._connection, self._saved)
            terms = self._first_reading(saved_turn).game.terms
            self._words = pinned_words(self._connection, terms.dictionary.hash)
            objection = lock_objection(self._connection, self.checked, self.player)
        self.is_seated = self._seat() is not None
        if terms.format < agreed_format:
            raise BrokenPromise("The server agreed to a signed game, and has made one that is not.")
        if self._words is None:
            self._tell("The game's word list could not be fetched, so only the server checks your words.")
        if not self.checked.is_signed:
            self._tell("This game is in format 1: moves are not signed, and no seat can be locked.")
        self._joiner.require_deal(self.checked)
        self._send_unanswered()
        if self._seat() is None:
            self._joiner.join(self.checked, self.refresh)
        self.is_seated = True
        self._records.cover(self.checked)
        if objection:
            self._tell(objection)
        if (lock := self.checked.lock_of(self.player)) and not self.checked.game.is_over:
            mine = f"Your seat is locked to your key {short_key(lock)}."
            self._tell(mine if lock in self._keyring.held() else str(LockedOut(lock)))
        if self.checked is not saved_turn:  # A server that is away must not cost the player more time.
            with self._connection.hurried(), suppress(Refused, Unanswered):
                self._progress()

    def view(self) -> View:
        return self.checked.view(self.player, self._automated)

    def open_seats(self) -> OpenSeats | None:
        """By the server's word. Only a game that waits for guests or for those with its link has news."""
        game = self.checked.game
        is_awaiting = game.status == "open" and (game.terms.invited or game.terms.by_link)
        return self._progress().seating if is_awaiting else None

    def refresh(self, *, is_patient: bool = True) -> CheckedGame:
        sent = self._outbox.all()
        checked = self.checked = self._records.check(is_patient=is_patient)
        if checked.awaits(self.player):
            self._records.save_latest()
        for news in *contradictions(sent, checked), *self.keys.changes(checked):
            self._tell(news)
        for action in (action for action in sent if action.fate == "unanswered"):
            if action.is_in(checked):
                self._tell(f"Your {action} did get through.")
                self._outbox.fetch_receipt(action)
            elif not action.could_count(checked.game, self.player):
                self._outbox.note(action, "overtaken")
                self._tell(f"Your {action} never got through, and now it is too late.")
        return checked

    def catch_up(self) -> None:
        """Like `refresh`, for a player who is about to move and must not wait for a server that is away."""
        with self._connection.hurried(), suppress(Refused, Unanswered):
            self.refresh()

    def has_moved_on(self) -> bool:
        """A damaged game has no view, and then its record says what is wrong."""
        seen = self.checked.head.seq
        try:
            return self._progress().seq != seen
        except Refused:
            return self.refresh().head.seq != seen

    def act(self, action: Action, may_differ: Callable[[str], bool] = lambda unanswered: False) -> None:
        """`may_differ` is asked before this is signed beside another action that has had no answer."""
        if not self.checked.is_signed:
            self._records.change("actions", action)
            return
        self._sign(self._key(), legal_form(self.checked, self.player, action, self._words), may_differ)

    def give_time(self, gift: TimeForm, may_differ: Callable[[str], bool] = lambda unanswered: False) -> None:
        require_legal_gift(self.checked, self.player, gift)
        self._sign(self._key(), gift, may_differ)

    def allow(self, form: AllowForm, may_differ: Callable[[str], bool] = lambda unanswered: False) -> None:
        require_legal_allowance(self.checked, self.player, form.word, self._words)
        self._sign(self._key(), form, may_differ)

    def ask_for(self, word: str) -> Requests:
        return self._connection.post(f"{self._path}/words", {"word": word}, Requests, is_patient=False)

    def decline(self, word: str) -> Requests:
        path = f"{self._path}/words/{quote(word, '')}/decline"
        return self._connection.post(path, {}, Requests, is_patient=False)

    def word_requests(self) -> Requests:
        with self._connection.hurried():
            return self._connection.get(f"{self._path}/words", Requests)

    def cancel(self) -> None:
        self._records.change("cancel", {})

    def preview(self, placement: Placement) -> Play:
        """Like `look_up` it is tried only once, since the player's time is better spent on a move."""
        return self._connection.post(f"{self._path}/preview", placement, Play, is_patient=False)

    def look_up(self, dictionary: str, word: str) -> Lookup:
        path = f"/dictionaries/{quote(dictionary, '')}/words/{quote(word, '')}?game={quote(self.id, '')}"
        return self._connection.get(path, Lookup, is_patient=False)

    def stamps(self) -> list[Stamp]:
        return self._saved.stamps(self.id, self.player)

    def witness_keys(self) -> list[WitnessKey]:
        return witnesses.remembered_keys(self._saved)

    def dispute(self, plea: Plea) -> tuple[Filed, Sent]:
        """A fault is all the more reason to go on."""
        with suppress(BrokenPromise):
            self.refresh()
        filed, denied = self._records.file(self._word_list), self.keys.denied(self.id)
        chosen = chosen_dispute(self._connection, self.id, self.player, plea)
        return filed, send_dispute(self._records, filed, self.player, plea, chosen, self.stamps(), denied)

    def file_record(self) -> tuple[Path, Verdict]:
        filed = self._records.file(self._word_list)
        return filed.path, filed.verdict

    def save_latest(self, *, is_sound: bool = True) -> Path | None:
        return self._records.save_latest(is_sound=is_sound)

    def _sign(self, key: PlayerKey, form: ExactForm, may_differ: Callable[[str], bool]) -> None:
        waiting = [each for each in self._outbox.unanswered() if not each.is_in(self.checked)]
        if same := next((each for each in waiting if each.repeats(form)), None):
            self._deliver(same)
        elif not waiting or may_differ(" and your ".join(map(str, waiting))):
            self._deliver(self._signed(key, form))

    def _progress(self) -> _Progress:
        """Also notes whose accounts are bots, for which there is only the server's word."""
        progress = self._connection.get(self._path, _Progress)
        self._automated |= {
            seat.player.id for seat in progress.seats if seat.player and seat.player.automated
        }
        return progress

    def _word_list(self, sha256: str) -> Words | None:
        return self._words or pinned_words(self._connection, sha256)

    def _saved_turn(self) -> CheckedGame | None:
        recalled = self._records.recall()
        return recalled if recalled and recalled.is_signed and recalled.awaits(self.player) else None

    def _first_reading(self, saved_turn: CheckedGame | None) -> CheckedGame:
        """A turn that was seen before can be played whatever the server says, for the sake of the stamp."""
        try:
            return self.refresh()
        except (Refused, Unanswered) as trouble:
            if saved_turn is None:
                raise
            why = str(trouble).removesuffix(".")
            self._tell(f"{why}. This is the game as you last saw it. A move can still be stamped.")
            self.checked = saved_turn
            return saved_turn

    def _send_unanswered(self) -> None:
        for action in self._outbox.unanswered():
            if action.could_count(self.checked.game, self.player):
                self._tell(f"Your {action} has had no answer, and is being sent again.")
                try:
                    self._deliver(action)
                except (Refused, Unanswered) as failure:
                    if self._seat() is None and isinstance(failure, Unanswered):
                        raise  # A second join would let the server choose between two deals.
                    self._tell(str(failure))
                self.refresh(is_patient=False)

    def _deliver(self, action: SignedAction, *, may_sign_again: bool = True) -> None:
        """The rules allowed it here, so a refusal needs a reason that can be seen."""
        try:
            self._outbox.send(action)
        except Refused as refused:
            seen = self.checked.head.seq
            try:
                if refused.status == HTTPStatus.CONFLICT:
                    with self._stamper.if_slow(action), suppress(Refused, Unanswered):
                        self.refresh(is_patient=False)
            finally:
                game = self.checked.game
                is_overtaken = game.seq > seen and not action.could_count(game, self.player)
                if not is_overtaken and not is_overdue(game, system_clock()):
                    self._stamper.stamp_move(action)
            # A join's entropy is never signed over another event.
            if refused.code != "stale" or isinstance(action.form, JoinForm) or not may_sign_again:
                raise
            again = self._signed(self._key(), action.form)
            if not again.could_count(game, self.player):
                raise
            self._deliver(again, may_sign_again=False)

    def _signed(self, key: PlayerKey, form: ExactForm) -> SignedAction:
        return SignedAction(form, sign(key, self.player, self.checked.head, form))

    def _key(self) -> PlayerKey:
        if (lock := self.checked.lock_of(self.player)) is None:
            return self._keyring.key()
        if (key := self._keyring.held().get(lock)) is None:
            raise LockedOut(lock)
        return key

    def _seat(self) -> int | None:
        return self.checked.game.seat_of(self.player)

    def _tell(self, news: str) -> None:
        if news not in self._told:
            self._told.add(news)
            self._on_news(news)
