"""Shows the player what the others write in their game."""

from contextlib import suppress
from http import HTTPStatus

from games.seats import bot_level
from projections.view import marked_name
from service.client.connection import Refused, Unanswered
from service.client.messages import Said
from service.client.table import Table


class TalkNews:
    """Messages are no events, so they have to be asked for."""

    def __init__(self, table: Table, *, is_watched: bool) -> None:
        """What is printed for a script has not been read by anyone, so its notice stays."""
        self._table = table
        self._is_watched = is_watched
        self._is_offered = True  # An older server has no messages.
        self._told: int | None = None  # the newest message that has been dealt with

    def fresh_lines(self) -> list[str]:
        """At first what is unread, and then whatever the others have written since."""
        table = self._table
        people = [joined for joined in table.checked.game.players if not bot_level(joined.player)]
        if len(people) < 2 or not self._is_offered:
            return []
        try:
            heard = table.messages.read()
        except Refused as refused:
            self._is_offered = refused.status != HTTPStatus.NOT_FOUND
            return []
        except Unanswered:
            return []
        theirs = [said for said in heard.messages if said.text and said.author.id != table.player]
        told = self._told
        fresh = theirs[: heard.unread] if told is None else [said for said in theirs if said.id > told]
        self._told = max([told or 0, *(said.id for said in theirs)])
        if fresh and self._is_watched:
            with suppress(Refused, Unanswered):
                table.messages.mark_read(self._told)
        return [line_of(said) for said in reversed(fresh)]


def line_of(said: Said) -> str:
    return f"{marked_name(said.author)} writes: {' '.join((said.text or '').split())}"
