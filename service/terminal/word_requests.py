"""Talks to the player about the words that are asked for and allowed in their game."""

from contextlib import suppress

from events.game import WordAllowed
from games.allowed_words import takes_requests
from projections.view import View
from service.client.connection import Refused, Unanswered
from service.client.table import Table
from service.client.word_requests import Request, Requests
from service.terminal.position import seat_names
from service.terminal.typed import NotUnderstood

WARNING = "Your opponent will see {word}, and so some of your letters. The clock runs on."


class WordNews:
    """Requests are no events, so they have to be asked about."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._requests: list[Request] = []
        self._told: set[str] = set()
        self._are_taken = takes_requests(table.checked.game)

    @property
    def is_awaiting(self) -> bool:
        """Whether a word of the player's own could be allowed at any moment."""
        allowed = self._table.checked.game.allowed_words
        return any(it.by.id == self._table.player and it.word not in allowed for it in self._requests)

    def fresh_lines(self) -> list[str]:
        """A server that is away must not cost the player time, so it gets one short try."""
        if not self._are_taken or self._table.checked.game.status != "playing":
            return []
        with suppress(Refused, Unanswered):
            return self.lines_from(self._table.word_requests())
        return []

    def require_asked(self, word: str) -> None:
        """A signature cannot be taken back, so none is made for a slip of the finger."""
        if not any(it.word == word and it.may_allow for it in self._table.word_requests().requests):
            raise NotUnderstood(f"No request for {word} waits for your answer.")

    def lines_from(self, found: Requests, about: str | None = None) -> list[str]:
        """What has not been told yet, and how things stand with the word that the player has just named."""
        self._requests = found.requests
        lines = [(it.word, line) for it in found.requests if (line := self._line(it, found))]
        fresh = [line for word, line in lines if word == about or line not in self._told]
        self._told.update(fresh)
        return fresh

    def _line(self, request: Request, found: Requests) -> str | None:
        word, name = request.word, request.by.name
        if request.awaits_you:
            return f"{name} asks for the word {word}. Type allow {word}, or decline {word}."
        if request.status == "declined" and request.may_allow:
            return f"You have said no to {word}. Until the game ends, you can still type allow {word}."
        if request.status == "declined":
            who = "An arbiter" if "arbiter" in request.declined_by else "The opponent"
            return f"{who} says no to {word}."
        if request.status != "waiting":
            return None
        if request.by.id != self._table.player:
            return f"{name} has asked an arbiter for the word {word}."
        who = " or ".join("your opponent" if it == "opponent" else "an arbiter" for it in found.allowers)
        wait = f"It waits for {who}; press Enter to look again." if who else "Nobody here can allow it."
        return f"You have asked for {word}. {wait}"


def allowance_lines(table: Table, view: View, after: int) -> list[str]:
    names, lines = seat_names(view), []
    for link in table.checked.links[after:]:
        if isinstance(allowed := link.event, WordAllowed):
            seat = table.checked.game.seat_of(allowed.by)
            lines.append(f"{'An arbiter' if seat is None else names[seat]} allows the word {allowed.word}.")
    return lines
