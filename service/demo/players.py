"""Two people at a game, each with the client of `vortejo play` and a key of their own."""

import secrets
from collections.abc import Callable
from pathlib import Path

from dictionaries.shipped import shipped
from events.signed import PlayerKey
from service.client import account
from service.client.connection import Connection
from service.client.keyring import Keyring
from service.client.saved_files import SavedFiles
from service.client.table import Table, create_signed_game

LEVEL = 4  # of the bot that thinks for them


class Player:
    def __init__(self, name: str, root: str, folder: Path, tell: Callable[[str], None]) -> None:
        self.connection = Connection(root, tell)
        self._saved = SavedFiles(folder / name)
        self._tell = tell
        password = secrets.token_urlsafe()
        self.id = account.sign_in(self.connection, self._saved, name, password, lambda: True).id

    def lock_seats(self) -> None:
        keyring = Keyring(self._saved, self.id)
        keyring.take(PlayerKey.generate())
        keyring.set_locks(True)

    def create_game(self) -> str:
        return create_signed_game(self.connection, self._saved, {"ruleset": "vortludo"})[0]

    def sit(self, game: str) -> Table:
        table = Table(self.connection, self._saved, game, self.id, self._tell)
        table.sit()
        return table


def move_if_due(table: Table) -> None:
    from projections.bots.choose import choose  # `vortejo --help` loads every command, and numba is slow.

    checked = table.refresh()
    game = checked.game
    if game.to_move == game.seat_of(table.player):
        view, dictionary = checked.view(table.player), shipped(game.terms.dictionary.name)
        table.act(choose(view, game.terms.tiles, dictionary, LEVEL, secrets.randbits(63)))
