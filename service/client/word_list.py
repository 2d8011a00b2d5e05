"""Gets a game's words, so that the client can see for itself whether a move is legal."""

from contextlib import suppress

from dictionaries.notes import Table
from dictionaries.shipped import shipped_words
from dictionaries.word_file import MOST_ROWS
from events.canonical import digest
from games.ruleset import Words
from service.client.connection import Connection
from service.errors import Unusable


class ListedWords:
    """A list's own bytes, searched by bisection. As a set, an amended `eo` would take ten times the room."""

    def __init__(self, lines: bytes) -> None:
        self._lines = Table(lines)

    def __contains__(self, word: str) -> bool:
        return self._lines.get(word) == ""


def exact_words(data: bytes, sha256: str) -> Words | None:
    """The words, if these are the very bytes that were hashed. Those are sorted lines."""
    if digest(data) != sha256 or data.count(b"\n") > MOST_ROWS or not data.endswith(b"\n"):
        return None
    return ListedWords(data)


def pinned_words(connection: Connection, sha256: str) -> Words | None:
    """None if the list is not shipped, and the server does not give the very one that was pinned."""
    if (shipped := shipped_words(sha256)) is not None:
        return shipped
    with suppress(Unusable):
        return exact_words(connection.download(f"/word-lists/{sha256}"), sha256)
    return None
