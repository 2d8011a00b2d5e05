"""Has finished games counted by a worker, a few at a time, and only while an arbiter wants the figures."""

import logging
from typing import TypeVar

from msgspec import Struct

from events.entry import Entry, read_event
from events.event import PlayerId
from events.game import GameCreated, PlayerJoined
from events.instant import MINUTE, Instant, later
from events.store.database import Pool
from games.seats import bot_level
from games.state import Game
from projections.fair_play.tally import Tally
from service.analysis import THINK_SECONDS
from service.clock import Clock
from service.fair_play import kept
from service.lexicon import Lexicon, UnknownWordList
from service.log.journal import Journal, UnknownStream
from service.refusals import DamagedRecord
from service.worker_pool.pool import WorkerFailed, WorkerPool
from service.worker_pool.words import Language, dictionary_of, language_of, words_needed

GAMES_A_ROUND = 50
WANTED_SECONDS = 10 * MINUTE  # after an arbiter last asked
RETRY_SECONDS = 10 * MINUTE
NICENESS = 19  # behind the bots and the players' own analyses

Key = TypeVar("Key")

log = logging.getLogger(__name__)


class Count(Struct, frozen=True):
    language: Language
    entries: list[Entry]

    def run(self) -> dict[PlayerId, Tally]:
        from projections.fair_play.counting import count_game  # It loads numba, which the server never does.

        events = [read_event(entry) for entry in self.entries]
        tallies = count_game(events, dictionary_of(self.language))
        return {event.player: tallies[event.seat] for event in events if isinstance(event, PlayerJoined)}


class GameCounter:
    def __init__(self, pool: Pool, games: Journal[Game], lexicon: Lexicon, clock: Clock) -> None:
        self.workers = WorkerPool(size=1, seconds=THINK_SECONDS, niceness=NICENESS)
        self._pool = pool
        self._games = games
        self._lexicon = lexicon
        self._clock = clock
        self._wanted: dict[PlayerId, Instant] = {}  # until when
        self._failed: dict[str, Instant] = {}

    def want(self, player: PlayerId) -> None:
        """Count this player's games, and then everyone's."""
        self._wanted[player] = later(self._clock(), WANTED_SECONDS)

    def failed(self) -> list[str]:
        """The games that could not be counted lately. They are tried again later."""
        self._failed = self._current(self._failed)
        return list(self._failed)

    async def count_some(self) -> None:
        asked = self._wanted = self._current(self._wanted)
        games = await kept.next_to_count(self._pool, asked, self.failed(), GAMES_A_ROUND) if asked else []
        if not games:
            self._wanted.clear()
            await self.workers.close()
        for game in games:
            try:
                await self._count(game)
            except (DamagedRecord, UnknownStream, UnknownWordList, WorkerFailed) as error:
                log.warning("Game %s could not be counted for fair play: %s", game, error)
                self._failed[game] = later(self._clock(), RETRY_SECONDS)

    async def _count(self, game: str) -> None:
        entries = await self._games.entries(game)
        terms = read_event(entries[0])
        assert isinstance(terms, GameCreated)
        words = await self._lexicon.words(terms.dictionary.hash)
        tallies = await self.workers.run(Count(language_of(terms), entries), words_needed(words))
        if all(map(bot_level, tallies)):  # It is in its creator's list, and must not wait there for ever.
            tallies = {terms.creator: Tally()}
        await kept.save(self._pool, game, terms, tallies)

    def _current(self, deadlines: dict[Key, Instant]) -> dict[Key, Instant]:
        return {key: until for key, until in deadlines.items() if until > self._clock()}
