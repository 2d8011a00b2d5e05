"""Tells each connected player of their turns, invitations, endings and messages."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager

from events.event import PlayerId
from events.store.append import Append
from projections.listing import ListedGame, Listing, named_in
from projections.models import lobby
from service.database import DATABASE_AWAY
from service.feature import Feature
from service.feeds import changes
from service.feeds.feed import Feed, Topic
from service.jobs import Jobs
from service.limits import Quota
from service.play.lists import unblocked, unsent_invitations, with_names
from service.site import Site
from service.talk.news import TALK_TOPIC, TalkNews, talk_news
from service.tournaments.waiting_invitations import Invitation, waiting_invitations
from service.word_requests.news import WORDS_TOPIC, WordNews, word_news

BATCH_SECONDS = 0.02
LEAVES_A_PASS = 2000
FEEDS_A_PLAYER = Quota("feeds for one player", 10)
FEEDS_A_SERVER = Quota("feeds on this server", 5000)

log = logging.getLogger(__name__)


class Feeds(Feature):
    """The ledger says which games have changed, on whichever server, so a lost wake-up only delays news."""

    def __init__(self, site: Site) -> None:
        self._readers: dict[asyncio.Transport, PlayerId] = {}
        self._limits = site.limits
        self._directory = site.directory
        self._pool = site.pool
        self._appender = site.appender
        self._wake_ups = site.wake_ups
        self._follower = site.follower
        self._by_player: dict[PlayerId, set[Feed]] = {}
        self._awaited: set[str] = set()  # games for whose changes it is worth hurrying the lobby
        self._position = 0
        self._invitations_position = 0
        self._reading = asyncio.Lock()
        self._hurry = asyncio.Event()
        self._settled = asyncio.Event()

    def start(self, jobs: Jobs) -> None:
        self._appender.listeners.append(self._on_append)
        self._wake_ups.on("streams", self._on_wake_up)
        self._wake_ups.on("accounts", self._wake)
        self._wake_ups.on(WORDS_TOPIC, self._wake_for_words)
        self._wake_ups.on(TALK_TOPIC, self._wake_for_talk)
        self._follower.listeners.append(self._settled.set)  # The follower's own poll is our slow poll.
        jobs.spawn(_whenever(self._hurry, lambda: self._follower.settle("lobby")))
        jobs.spawn(_whenever(self._settled, self._read_on))

    async def disconnect(self) -> None:
        for transport in self._readers:
            _abort_if_stalled(transport)
        self._readers.clear()
        self._wake(None)

    @contextmanager
    def admitted(self, transport: asyncio.Transport, player: PlayerId) -> Iterator[None]:
        """Counts a connection against the quotas, and drops whatever it leaves unread."""
        connected = [reader for each, reader in self._readers.items() if not each.is_closing()]
        self._limits.require_room(FEEDS_A_SERVER, len(connected))
        self._limits.require_room(FEEDS_A_PLAYER, connected.count(player))
        self._readers[transport] = player
        try:
            yield
        finally:
            self._readers.pop(transport, None)
            _abort_if_stalled(transport)

    def is_connected(self, transport: asyncio.Transport | None) -> bool:
        """False once the server is stopping."""
        return transport in self._readers

    async def take_news(self, feed: Feed, token: str) -> list[tuple[Topic, ListedGame]]:
        """Raises a refusal if the token no longer holds."""
        feed.wake.clear()
        news = feed.take()
        await self._directory.bearer(token)
        topics = {game.id: topic for topic, game in news}
        wanted = await unblocked(self._pool, feed.player, [game for _, game in news])
        return [(topics[game.id], game) for game in await with_names(self._directory, wanted)]

    async def take_invitations(self, feed: Feed) -> list[Invitation]:
        """Those to tournaments, each once."""
        if not feed.may_be_invited:
            return []
        feed.may_be_invited = False
        waiting = await waiting_invitations(self._pool, self._directory, feed.player)
        told, feed.invitations_told = feed.invitations_told, {invitation.id for invitation in waiting}
        return [invitation for invitation in waiting if invitation.id not in told]

    async def take_word_news(self, feed: Feed) -> list[WordNews]:
        """Each request for a word in the player's games: once, and again when someone says no to it."""
        if not feed.may_have_word_news:
            return []
        feed.may_have_word_news = False
        news = await word_news(self._pool, feed.player)
        told, feed.word_news_told = feed.word_news_told, set(news)
        return [each for each in news if each not in told]

    async def take_talk_news(self, feed: Feed) -> list[TalkNews]:
        """At first each conversation with something unread, and then each that changes."""
        if not feed.may_have_talk_news:
            return []
        feed.may_have_talk_news = False
        news = await talk_news(self._pool, feed.player)
        told, feed.talk_told = feed.talk_told, set(news)
        if told is None:
            return [each for each in news.values() if each.unread]
        return [each for revision, each in news.items() if revision not in told]

    @asynccontextmanager
    async def following(self, player: PlayerId) -> AsyncIterator[Feed]:
        """A feed that begins with all that waits for the player, most urgent first."""
        pool = self._pool
        await self._follower.settle("lobby")
        async with self._reading:
            position = await changes.lobby_position(pool)
            feed = Feed(player, position)
            games = await lobby.unfinished(pool, player)
            unsent = await unsent_invitations(pool, games)
            for game in sorted(games, key=lambda game: str(game.deadline)):
                if player in _audience(game, unsent):
                    feed.notice(game)
                self._awaited.add(game.id)
            if not self._by_player:
                self._position = position
                self._invitations_position = await changes.invitations_position(pool)
            self._by_player.setdefault(player, set()).add(feed)
        try:
            yield feed
        finally:
            self._by_player[player].discard(feed)
            if not self._by_player[player]:
                del self._by_player[player]

    def _wake(self, players: Collection[str] | None) -> None:
        """The feeds of these players, or of all. Each then checks its token again."""
        for feed in self._feeds_of(players):
            feed.wake.set()

    def _wake_for_words(self, players: Collection[str] | None) -> None:
        for feed in self._feeds_of(players):
            feed.may_have_word_news = True
            feed.wake.set()

    def _wake_for_talk(self, players: Collection[str] | None) -> None:
        for feed in self._feeds_of(players):
            feed.may_have_talk_news = True
            feed.wake.set()

    def _feeds_of(self, players: Collection[str] | None) -> Iterator[Feed]:
        for player in self._by_player if players is None else players:
            yield from self._by_player.get(PlayerId(player), ())

    def _on_append(self, append: Append) -> None:
        if append.head.stream in self._awaited:
            self._hurry.set()

    def _on_wake_up(self, streams: Collection[str] | None) -> None:
        if streams and not self._awaited.isdisjoint(streams):
            self._hurry.set()

    async def _read_on(self) -> None:
        if not self._by_player:
            self._awaited.clear()
            return
        pool = self._pool
        async with self._reading:
            position = await changes.lobby_position(pool)
            while self._position < position:
                end = min(position, self._position + LEAVES_A_PASS)
                changed = await lobby.find(pool, await changes.streams_between(pool, self._position, end))
                games = [
                    row.listing
                    for row in changed.values()
                    if not self._by_player.keys().isdisjoint(named_in(row.listing))
                ]
                endings = await changes.endings_between(pool, self._position, end, games)
                unsent = await unsent_invitations(pool, games)
                self._awaited.difference_update(changed)
                for game in games:
                    self._spread(game, _audience(game, unsent), endings.get(game.id))
                self._position = end
            await self._wake_guests()

    async def _wake_guests(self) -> None:
        start, end = self._invitations_position, await changes.invitations_position(self._pool)
        for player in await changes.guests_between(self._pool, start, end) if start < end else ():
            for feed in self._by_player.get(player, ()):
                feed.may_be_invited = True
                feed.wake.set()
        self._invitations_position = end

    def _spread(self, game: Listing, players: Iterable[PlayerId], ending: int | None) -> None:
        """A game that is over is news only with its ending: not for a dispute, nor for an earlier move."""
        for player in players:
            for feed in self._by_player.get(player, ()):
                if ending is not None:
                    feed.notice_end(game, ending)
                elif game.status not in changes.OVER:
                    feed.notice(game)
                    self._awaited.add(game.id)


def _audience(game: Listing, unsent: Collection[str]) -> set[PlayerId]:
    return {game.creator, *game.players} if game.id in unsent else named_in(game)


def _abort_if_stalled(transport: asyncio.Transport) -> None:
    """Nothing else frees a write that waits for a stalled reader."""
    if transport.get_write_buffer_size():
        transport.abort()


async def _whenever(event: asyncio.Event, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await event.wait()
        event.clear()
        try:
            await work()
        except DATABASE_AWAY as error:
            log.debug("Feeds wait for the database: %r", error)
        except Exception:
            log.exception("Feeds could not follow the lobby")
        await asyncio.sleep(BATCH_SECONDS)
