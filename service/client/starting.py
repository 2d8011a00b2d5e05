"""Creates a game for its creator to join, so that the same command after a cut makes no second one."""

import secrets
from collections.abc import Mapping

from msgspec import Struct

from events.canonical import digest
from events.event import PlayerId
from events.instant import MINUTE, later
from games.state import Status
from service.client.connection import Connection
from service.client.saved_files import SavedFiles
from service.client.table import create_signed_game
from service.clock import system_clock

RESUME_SECONDS = 10 * MINUTE


class _Attempt(Struct, frozen=True):
    terms: str = ""  # their hash
    key: str = ""
    until: str = ""


class _Progress(Struct, frozen=True):
    status: Status


class Starter:
    def __init__(self, connection: Connection, saved: SavedFiles, player: PlayerId) -> None:
        self._connection = connection
        self._saved = saved
        self._attempt = saved.of_player(player, "starting", _Attempt)

    def create(self, terms: Mapping[str, object]) -> tuple[str, int]:
        """The game's id, and the format to which the server agreed."""
        earlier, now = self._attempt.read(), system_clock()
        asked = digest(ascii(sorted(terms.items())).encode())
        if earlier.terms == asked and now < earlier.until:
            game, agreed_format = self._ask(terms, earlier.key)
            if self._connection.get(f"/games/{game}", _Progress).status in ("open", "playing"):
                return game, agreed_format
        attempt = _Attempt(asked, secrets.token_hex(16), later(now, RESUME_SECONDS))
        self._attempt.change(lambda _: attempt)
        return self._ask(terms, attempt.key)

    def finish(self) -> None:
        """The player is seated, so the same terms now ask for another game."""
        self._attempt.change(lambda _: _Attempt())

    def _ask(self, terms: Mapping[str, object], key: str) -> tuple[str, int]:
        return create_signed_game(self._connection, self._saved, terms, key)
