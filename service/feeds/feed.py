"""Keeps what one connection has been told, and what it has still to be told."""

import asyncio
from collections.abc import Collection
from typing import Literal, TypeAlias, assert_never

from events.event import PlayerId
from events.instant import Instant
from projections.listing import Listing
from service.play.lists import is_guest
from service.word_requests.news import WordNews

Topic: TypeAlias = Literal["turn", "invitation", "ended", "cancelled", "extended"]


class Feed:
    """What one connection has still to be told. News of a game replaces older news of it."""

    def __init__(self, player: PlayerId, since: int) -> None:
        self.player = player
        self.wake = asyncio.Event()
        self._since = since  # the lobby's position when it connected
        self._told: dict[str, tuple[Topic, int, Instant | None]] = {}  # with the turn and its deadline
        self._untold: dict[str, tuple[Topic, Listing]] = {}
        self.may_be_invited = True  # to a tournament of which it has not been told
        self.invitations_told: set[str] = set()
        self.may_have_word_news = True
        self.word_news_told: set[WordNews] = set()
        self.may_have_talk_news = True
        self.talk_told: Collection[int] | None = None  # the revisions of conversations

    def notice_end(self, game: Listing, position: int) -> None:
        """`position` is that of the ending in the ledger, which is read once: nothing need be remembered."""
        if position >= self._since:
            self.notice(game)
            self._told.pop(game.id, None)

    def notice(self, game: Listing) -> None:
        topic = self._topic(game)
        if topic is None:
            self._untold.pop(game.id, None)
            return
        told = self._told.get(game.id)
        self._told[game.id] = topic, game.turn, game.deadline
        if told is None or told[:2] != (topic, game.turn):
            self._tell(topic, game)
        elif topic == "turn" and told[2] != game.deadline:
            unsent = self._untold.get(game.id)
            self._tell(unsent[0] if unsent else "extended", game)

    def take(self) -> list[tuple[Topic, Listing]]:
        news, self._untold = self._untold, {}
        return list(news.values())

    def _tell(self, topic: Topic, game: Listing) -> None:
        self._untold[game.id] = topic, game
        self.wake.set()

    def _topic(self, game: Listing) -> Topic | None:
        match game.status:
            case "playing":
                return "turn" if game.mover == self.player else None
            case "open":
                return "invitation" if is_guest(game, self.player) else None
            case "ended":
                return "ended" if self.player in game.people else None
            case "cancelled":
                return "cancelled"
            case _:
                assert_never(game.status)
