"""Delivers what a player has signed in one game. Each action is saved before it leaves, and then its fate."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from msgspec.structs import replace

from events.event import PlayerId
from service.client.checked_game import CheckedGame
from service.client.connection import Refused, Unanswered
from service.client.record_keeper import RecordKeeper
from service.client.saved_files import SavedFiles
from service.client.signed_action import Fate, SignedAction
from service.client.stamps import Stamper


class Outbox:
    def __init__(
        self,
        saved: SavedFiles,
        game: str,
        player: PlayerId,
        records: RecordKeeper,
        stamper: Stamper,
        link: str | None,
    ) -> None:
        self._file = saved.of_game(game, "signed", dict[PlayerId, list[SignedAction]])
        self._player = player
        self._records = records
        self._stamper = stamper
        self._link = link

    def all(self) -> list[SignedAction]:
        return self._file.read().get(self._player, [])

    def unanswered(self) -> list[SignedAction]:
        return [action for action in self.all() if action.fate == "unanswered"]

    def send(self, action: SignedAction) -> None:
        """A move is stamped at the first sign of trouble. Raises `Refused` or `Unanswered`."""
        self.note(action, "unanswered")
        stamp = partial(self._stamper.stamp_move, action)
        try:
            with self._stamper.if_slow(action):
                self._records.change(*action.request(self._link), on_miss=stamp)
        except (Refused, Unanswered) as failure:
            if isinstance(failure, Refused) and failure.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                self.note(action, "refused")
                raise
            stamp()
            raise Unanswered(str(failure)) from None
        self.note(action, "accepted")

    def fetch_receipt(self, action: SignedAction) -> None:
        """For an action that is in the record, though its answer was lost."""
        with suppress(Refused, Unanswered):
            self._records.change(*action.request())
            self.note(action, "accepted")

    def note(self, action: SignedAction, fate: Fate) -> None:
        def noted(kept: dict[PlayerId, list[SignedAction]]) -> dict[PlayerId, list[SignedAction]]:
            others = [each for each in kept.get(self._player, []) if each.signing != action.signing]
            return kept | {self._player: [*others, replace(action, fate=fate)]}

        self._file.change(noted)


def contradictions(sent: list[SignedAction], checked: CheckedGame) -> Iterator[str]:
    """Where the record is at odds with the server's answers."""
    for action in sent:
        if action.fate == "accepted" and not action.is_in(checked):
            yield f"The server accepted your {action}, but its record does not hold that as you signed it."
        elif action.fate == "refused" and action.is_in(checked):
            yield f"The server refused your {action}, and has recorded it all the same."
