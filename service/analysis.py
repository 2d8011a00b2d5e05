"""Has each finished game analysed once, by a worker of its own, and stores the result."""

import asyncio
import logging

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dictionaries.shipped import shipped, shipped_names
from events.entry import Entry, read_entry
from events.game import Seat
from events.store.database import Database
from events.store.locks import Lock
from games.evolve import evolve
from games.refusals import WrongMoment
from games.state import Game
from projections.analysis_report import Analysis, BestPlay, unattested_in, with_working
from service.database import DATABASE_AWAY
from service.fair_queues import FairQueues
from service.feature import Feature
from service.limits import TooMany
from service.refusals import Unavailable
from service.site import Site
from service.worker_pool.pool import WorkerFailed, WorkerPool
from service.worker_pool.words import Language, dictionary_of, language_of, words_needed

MOST_QUEUED = 32
THINK_SECONDS = 120
NICENESS = 10  # behind the bots
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class NothingToAnalyse(WrongMoment):
    message = "Only a game that has ended can be analysed, and this one is {status}."


class AnalysisFailed(Unavailable):
    message = "The analysis could not be finished. Try again."


class Analyse(Struct, frozen=True):
    language: Language
    entries: list[Entry]

    def run(self) -> bytes:
        from projections.analysis import analyse  # It loads numba, which the server never does.

        history = [read_entry(entry) for entry in self.entries]
        return msgspec.json.encode(analyse(history, dictionary_of(self.language)))


class Analyst(Feature):
    def __init__(self, site: Site) -> None:
        self.workers = WorkerPool(size=1, seconds=THINK_SECONDS, niceness=NICENESS)
        self._pool = site.pool
        self._jobs = site.jobs
        self._games = site.games
        self._lexicon = site.lexicon
        self._askers = FairQueues()
        self._one_at_a_time = asyncio.Lock()  # Only the game being analysed holds a connection.
        self._queued: dict[str, asyncio.Future[bytes | None]] = {}

    async def stop(self) -> None:
        await self.workers.close()

    async def analysis(self, stream: str, asker: str) -> Analysis:
        return msgspec.json.decode(await self.as_json(stream, asker), type=Analysis)

    async def as_json(self, stream: str, asker: str) -> bytes:
        """The work goes on if the caller gives up, and askers take turns in the queue."""
        game = (await self._games.current(stream)).state
        if game.status != "ended":
            raise NothingToAnalyse(status=game.status)
        if found := await _stored(self._pool, stream):
            is_complete = b'"workings"' in found or b'"tiles"' not in found
            return found if is_complete else _completed(found, await self._games.entries(stream))
        await self._games.entries(stream)  # A damaged game is refused here, and not in the queue.
        if found := await asyncio.shield(self._queued.get(stream) or self._queue(stream, game, asker)):
            return found
        raise AnalysisFailed(seconds=RETRY_SECONDS)

    def _queue(self, stream: str, game: Game, asker: str) -> "asyncio.Future[bytes | None]":
        if len(self._queued) >= MOST_QUEUED:
            raise TooMany(what="games waiting for analysis", most=MOST_QUEUED, seconds=RETRY_SECONDS)
        outcome = self._queued[stream] = asyncio.get_running_loop().create_future()
        self._jobs.spawn(self._wait_and_analyse(stream, game, asker))
        return outcome

    async def _wait_and_analyse(self, stream: str, game: Game, asker: str) -> None:
        found = None
        try:
            async with self._askers.turn_of(asker), self._one_at_a_time:
                found = await self._analyse(stream, game)
        except (WorkerFailed, *DATABASE_AWAY) as error:
            log.warning("Game %s could not be analysed: %s", stream, error)
        finally:
            self._queued.pop(stream).set_result(found)

    async def _analyse(self, stream: str, game: Game) -> bytes:
        task = Analyse(language_of(game.terms), await self._games.entries(stream))
        words = await self._lexicon.words(game.terms.dictionary.hash)
        async with (
            self._pool.acquire() as connection,
            connection.transaction(isolation="read_committed"),
        ):
            # Another server may have this game in hand. We wait for it, and then find its result.
            await connection.execute(
                "SELECT pg_advisory_xact_lock(hashtextextended($1, $2))", stream, Lock.ANALYSIS
            )
            found = await _stored(connection, stream)
            if found is None:
                found = await self.workers.run(task, words_needed(words))
                await connection.execute(
                    "INSERT INTO analyses (game, analysis) VALUES ($1, $2)", stream, found
                )
            return found


def _completed(stored: bytes, entries: list[Entry]) -> bytes:
    """For an analysis that an earlier release stored, which lacks workings and what is unattested."""
    analysis = msgspec.json.decode(stored, type=Analysis)
    turns = {turn.seq: turn for turn in analysis.turns}
    game = evolve(None, read_entry(entries[0]).event)
    name = game.terms.dictionary.name
    dictionary = shipped(name) if name in shipped_names() else None

    def complete(play: BestPlay, before: Game, seat: Seat) -> BestPlay:
        unattested = unattested_in(play.words, dictionary) if dictionary else play.unattested
        return with_working(replace(play, unattested=unattested), before, seat)

    for entry in entries[1:]:
        if turn := turns.get(entry.seq):
            for plays in (turn.best, turn.best_visible):
                plays[:] = [complete(play, game, turn.seat) for play in plays]
        game = evolve(game, read_entry(entry).event)
    return msgspec.json.encode(analysis)


async def _stored(db: Database, stream: str) -> bytes | None:
    found: bytes | None = await db.fetchval("SELECT analysis FROM analyses WHERE game = $1", stream)
    return found
