"""Reads and sends the messages of one game."""

import secrets

from msgspec import Struct

from projections.view import Person
from service.client.connection import Connection


class Said(Struct, frozen=True):
    id: int
    author: Person
    text: str | None


class Heard(Struct, frozen=True):
    messages: list[Said]  # newest first
    unread: int


class Messages:
    """A server that is away must not cost the player time, so each request gets one short try."""

    def __init__(self, connection: Connection, game_path: str) -> None:
        self._connection = connection
        self._path = f"{game_path}/messages"
        self._keys: dict[str, str] = {}  # of the texts that have had no answer

    def read(self) -> Heard:
        with self._connection.hurried():
            return self._connection.get(self._path, Heard)

    def mark_read(self, through: int) -> None:
        with self._connection.hurried():
            self._connection.post(f"{self._path}/read", {"through": through}, type(None))

    def send(self, text: str) -> Said:
        """The same text again, after a try with no answer, is stored once."""
        key = self._keys.setdefault(text, secrets.token_hex(16))
        with self._connection.hurried():
            said = self._connection.post(self._path, {"text": text}, Said, {"Idempotency-Key": key})
        del self._keys[text]
        return said
