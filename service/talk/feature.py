"""Carries the messages between the players of a game, and the announcements of organisers."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import HOUR
from events.store.append import Append
from games.refusals import NotSeated
from projections.stream_kinds import LEAGUE, TOURNAMENT
from projections.view import Person
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.paging import Paging
from service.site import Site
from service.talk import conversations, erasing, reading
from service.talk.circles import Circle, Circles, Place
from service.talk.reading import Conversation, Message, OwnConversation, OwnMessage
from service.talk.writing import write

LEAVERS_SECONDS = 2

_ENTERED: dict[str, Place] = {TOURNAMENT.name: "tournament", LEAGUE.name: "league"}


class TalkExport(Struct, frozen=True):
    messages: Annotated[list[OwnMessage], Meta(description="Those that I wrote, and my announcements")]
    conversations: list[OwnConversation]


class Talk(Feature):
    export_type = TalkExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._limits = site.limits
        self._directory = site.directory
        self._circles = Circles(site.games, site.journal(TOURNAMENT), site.journal(LEAGUE), site.clock)
        self._appender = site.appender
        self._changed: dict[str, Place] = {}  # streams that someone may have left

    def start(self, jobs: Jobs) -> None:
        self._appender.listeners.append(self._on_append)
        jobs.every(LEAVERS_SECONDS, self.settle_leavers)
        jobs.every(HOUR, self.forget_erased)

    async def read(self, place: Place, stream: str, reader: PlayerId, page: Paging) -> Conversation:
        circle = await self._circle(place, stream, reader)
        return await reading.read_conversation(self._pool, self._directory, circle, reader, page)

    async def write(self, place: Place, stream: str, author: Person, text: str, key: str) -> Message:
        circle = await self._circle(place, stream, author.id)
        return reading.shown(await write(self._pool, self._limits, circle, author.id, text, key), author)

    async def mark_read(self, place: Place, stream: str, reader: PlayerId, through: int) -> None:
        circle = await self._circle(place, stream, reader)
        if reader in circle.members:
            await conversations.mark_read(self._pool, circle, reader, through)

    async def set_muted(self, game: str, reader: PlayerId, muted: bool) -> None:
        await conversations.set_muted(self._pool, await self._circle("game", game, reader), reader, muted)

    async def erase_message(self, author: PlayerId, message: int) -> None:
        await erasing.erase_own(self._pool, author, message)

    async def forget_erased(self) -> None:
        await erasing.forget_erased(self._pool, self._clock())

    async def settle_leavers(self) -> None:
        while self._changed:
            stream, place = self._changed.popitem()
            await conversations.settle_leavers(self._pool, await self._circles.find(place, stream))

    async def export(self, caller: Caller) -> TalkExport:
        player = caller.player.id
        return TalkExport(
            await reading.messages_by(self._pool, player), await reading.conversations_of(self._pool, player)
        )

    async def erase(self, player: PlayerId) -> None:
        await conversations.settle_unread_from(self._pool, player)

    def _on_append(self, append: Append) -> None:
        if place := _ENTERED.get(append.kind):
            self._changed[append.head.stream] = place

    async def _circle(self, place: Place, stream: str, player: PlayerId) -> Circle:
        """Entrants come and go, so someone who is none is shown no announcements, but is not refused."""
        circle = await self._circles.find(place, stream)
        if place == "game" and player not in circle.members:
            raise NotSeated
        return circle
