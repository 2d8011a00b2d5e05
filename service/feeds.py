"""Tells each connected player of their turns, invitations, endings and messages."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Literal, TypeAlias, assert_never

from events.event import PlayerId
from events.game import GameCancelled, GameEnded
from events.instant import Instant
from events.store.append import Append
from events.store.by_type import appends_holding
from events.store.database import Database
from projections.listing import ListedGame, Listing, named_in
from projections.models import lobby, notices, tournaments
from service.database import DATABASE_AWAY
from service.feature import Feature
from service.jobs import Jobs
from service.limits import Quota
from service.play.lists import is_guest, unblocked, unsent_invitations, with_names
from service.site import Site
from service.talk.news import TALK_TOPIC, TalkNews, talk_news
from service.tournaments.waiting_invitations import Invitation, waiting_invitations
from service.word_requests.news import WORDS_TOPIC, WordNews, word_news

BATCH_SECONDS = 0.02
LEAVES_A_PASS = 2000
FEEDS_A_PLAYER = Quota("feeds for one player", 10)
FEEDS_A_SERVER = Quota("feeds on this server", 5000)

Topic: TypeAlias = Literal["turn", "invitation", "ended", "cancelled", "extended"]

_OVER = ("ended", "cancelled")

log = logging.getLogger(__name__)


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
        jobs.spawn(_whenever(self._hurry, self._follower.settle))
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
        await self._follower.settle()
        async with self._reading:
            position = await _lobby_position(pool)
            feed = Feed(player, position)
            games = await lobby.unfinished(pool, player)
            unsent = await unsent_invitations(pool, games)
            for game in sorted(games, key=lambda game: str(game.deadline)):
                if player in _audience(game, unsent):
                    feed.notice(game)
                self._awaited.add(game.id)
            if not self._by_player:
                self._position = position
                self._invitations_position = await _invitations_position(pool)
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
            position = await _lobby_position(pool)
            while self._position < position:
                end = min(position, self._position + LEAVES_A_PASS)
                changed = await lobby.find(pool, await _streams_between(pool, self._position, end))
                games = [
                    row.listing
                    for row in changed.values()
                    if not self._by_player.keys().isdisjoint(named_in(row.listing))
                ]
                endings = await _endings_between(pool, self._position, end, games)
                unsent = await unsent_invitations(pool, games)
                self._awaited.difference_update(changed)
                for game in games:
                    self._spread(game, _audience(game, unsent), endings.get(game.id))
                self._position = end
            await self._wake_guests()

    async def _wake_guests(self) -> None:
        start, end = self._invitations_position, await _invitations_position(self._pool)
        for player in await _guests_between(self._pool, start, end) if start < end else ():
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
                elif game.status not in _OVER:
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


async def _lobby_position(db: Database) -> int:
    position: int = await db.fetchval("SELECT position FROM read_models WHERE name = $1", lobby.MODEL.name)
    return position


async def _invitations_position(db: Database) -> int:
    """How far both of the models have come that an invitation to a tournament is read from."""
    position: int = await db.fetchval(
        "SELECT min(position) FROM read_models WHERE name = ANY($1::text[])",
        [notices.MODEL.name, tournaments.MODEL.name],
    )
    return position


async def _guests_between(db: Database, start: int, end: int) -> list[PlayerId]:
    rows = await db.fetch(
        "SELECT player FROM notices WHERE position >= $1 AND position < $2 AND kind = 'tournament_invited'",
        start,
        end,
    )
    return [row["player"] for row in rows]


async def _streams_between(db: Database, start: int, end: int) -> list[str]:
    rows = await db.fetch(
        "SELECT DISTINCT stream FROM ledger WHERE position >= $1 AND position < $2", start, end
    )
    return [row["stream"] for row in rows]


async def _endings_between(db: Database, start: int, end: int, games: Iterable[Listing]) -> dict[str, int]:
    """The position of each of these games' endings that lies in this part of the ledger."""
    over = [game.id for game in games if game.status in _OVER]
    return dict(await appends_holding(db, (GameEnded, GameCancelled), over, start, end))
