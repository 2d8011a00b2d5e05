"""Gets a game's words, so that the client can see for itself whether a move is legal."""

from contextlib import suppress

from dictionaries.shipped import shipped_words
from events.canonical import digest
from games.ruleset import Words
from service.client.connection import Connection
from service.errors import Unusable


def pinned_words(connection: Connection, sha256: str) -> Words | None:
    """None if the list is not shipped, and the server does not give the very one that was pinned."""
    if (shipped := shipped_words(sha256)) is not None:
        return shipped
    with suppress(Unusable):
        if digest(data := connection.read(f"/word-lists/{sha256}", is_patient=False)) == sha256:
            return frozenset(data.decode(errors="replace").split())
    return None
