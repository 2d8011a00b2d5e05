"""Has each finished game analysed once, by a worker of its own, and stores the result."""

import asyncio
import logging

from events.store.database import Database
from events.store.locks import Lock
from games.refusals import WrongMoment
from games.state import Game
from service.bots.crew import Crew, WorkerFailed
from service.bots.errands import Analyse, language_of
from service.bots.shares import Shares
from service.database import DATABASE_AWAY
from service.http.limits import TooMany
from service.http.problems import Unavailable
from service.site import Site

MOST_QUEUED = 32
THINK_SECONDS = 120
NICENESS = 10  # behind the bots
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class NothingToAnalyse(WrongMoment):
    message = "Only a game that has ended can be analysed, and this one is {status}."


class AnalysisFailed(Unavailable):
    message = "The analysis could not be finished. Try again."


class Analyst:
    def __init__(self, site: Site) -> None:
        self.crew = Crew(site.lexicon, size=1, seconds=THINK_SECONDS, niceness=NICENESS)
        self._site = site
        self._shares = Shares()
        self._desk = asyncio.Lock()  # Only the game in hand holds a connection.
        self._queued: dict[str, asyncio.Future[bytes | None]] = {}

    async def analysis(self, stream: str, asker: str) -> bytes:
        """The analysis as JSON. It goes on if the caller gives up, and askers take turns in the queue."""
        game = (await self._site.games.current(stream)).state
        if game.status != "ended":
            raise NothingToAnalyse(status=game.status)
        if found := await _stored(self._site.pool, stream):
            return found
        if found := await asyncio.shield(self._queued.get(stream) or self._queue(stream, game, asker)):
            return found
        raise AnalysisFailed(seconds=RETRY_SECONDS)

    def _queue(self, stream: str, game: Game, asker: str) -> "asyncio.Future[bytes | None]":
        if len(self._queued) >= MOST_QUEUED:
            raise TooMany(what="games waiting for analysis", most=MOST_QUEUED, seconds=RETRY_SECONDS)
        outcome = self._queued[stream] = asyncio.get_running_loop().create_future()
        self._site.jobs.spawn(self._attend(stream, game, asker))
        return outcome

    async def _attend(self, stream: str, game: Game, asker: str) -> None:
        found = None
        try:
            async with self._shares.of(asker), self._desk:
                found = await self._analyse(stream, game)
        except (WorkerFailed, *DATABASE_AWAY) as error:
            log.warning("Game %s could not be analysed: %s", stream, error)
        finally:
            self._queued.pop(stream).set_result(found)

    async def _analyse(self, stream: str, game: Game) -> bytes:
        errand = Analyse(language_of(game.terms), await self._site.games.entries(stream))
        async with (
            self._site.pool.acquire() as connection,
            connection.transaction(isolation="read_committed"),
        ):
            # Another server may have this game in hand. We wait for it, and then find its result.
            await connection.execute(
                "SELECT pg_advisory_xact_lock(hashtextextended($1, $2))", stream, Lock.ANALYSIS
            )
            found = await _stored(connection, stream)
            if found is None:
                found = await self.crew.run(errand)
                await connection.execute(
                    "INSERT INTO analyses (game, analysis) VALUES ($1, $2)", stream, found
                )
            return found


async def _stored(db: Database, stream: str) -> bytes | None:
    found: bytes | None = await db.fetchval("SELECT analysis FROM analyses WHERE game = $1", stream)
    return found
