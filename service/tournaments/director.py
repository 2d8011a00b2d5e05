"""Does what a tournament needs with nobody at the keyboard: starts it, seats its rounds and concludes it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from events.event import Event, PlayerId
from events.game import Table
from events.instant import Instant
from games.actions import SurrenderAction
from games.refusals import Overtaken, WrongMoment
from games.tournament.commands import Conclude, Start, StartRound
from games.tournament.deal import game_at
from games.tournament.decide import decide
from games.tournament.rounds import has_next_round
from games.tournament.state import Tournament
from projections.models import tournaments
from projections.tournament.season import Season
from service.database import DATABASE_AWAY
from service.ids import derived_id
from service.parallel import in_parallel
from service.site import Site
from service.tournaments.desk import Desk
from service.tournaments.pairer import decide_round
from service.tournaments.progress import season_in_log

POLL_SECONDS = 1
TOURNAMENTS_AT_ONCE = 4

log = logging.getLogger(__name__)


class Director:
    """Every server has one. Each step is read off the log, so any of them can take up another's work.

    Compare-and-set stores each round once, and a game's id follows from its table, so it is created once.
    """

    def __init__(self, site: Site, desk: Desk) -> None:
        self._site = site
        self._desk = desk
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._reported: set[str] = set()

    async def poll(self) -> None:
        awake = await tournaments.awake(self._site.pool, self._site.clock())
        await in_parallel(map(self._attend, awake), TOURNAMENTS_AT_ONCE)

    async def advance(self, stream: str) -> None:
        """Take every step that is due."""
        async with self._turns.setdefault(stream, asyncio.Lock()):
            while await self._step(stream):
                pass

    async def _attend(self, stream: str) -> None:
        try:
            await self.advance(stream)
        except DATABASE_AWAY as error:
            log.debug("Tournament %s waits for the database: %r", stream, error)
        except Exception:
            if stream not in self._reported:
                self._reported.add(stream)
                log.exception("Tournament %s cannot go on; it will be tried again", stream)

    async def _step(self, stream: str) -> bool:
        now = self._site.clock()  # before the results are read, so that none misses an earlier ruling
        tournament = (await self._desk.journal.current(stream)).state
        season = await season_in_log(self._site.pool, tournament)
        if tournament.status == "open" and tournament.starts and tournament.starts <= now:
            await self._store(stream, tournament, decide(tournament, Start(None), now), now)
        elif season.can_move_on:
            await self._store(stream, tournament, await _next_events(stream, season, now), now)
        elif not all(map(season.is_seated, tournament.rounds)):
            await self._seat(stream, season)
        elif forfeits := season.forfeits:
            await in_parallel(self._surrender(game, player) for game, player in forfeits)
        else:
            return False
        return True

    async def _store(self, stream: str, seen: Tournament, events: Sequence[Event], now: Instant) -> None:
        def if_unchanged(tournament: Tournament, at: Instant) -> Sequence[Event]:
            if tournament != seen:
                raise Overtaken
            return events

        with suppress(Overtaken):
            await self._desk.journal.change(stream, if_unchanged, now)

    async def _seat(self, stream: str, season: Season) -> None:
        tournament = season.tournament
        await in_parallel(
            self._site.referee.create(
                game.stream, game_at(tournament, Table(stream, played.number, game.table), game)
            )
            for played in tournament.rounds
            for game in played.games
            if game.stream not in season.games
        )

    async def _surrender(self, game: str, player: PlayerId) -> None:
        with suppress(WrongMoment):
            await self._site.referee.act(game, player, SurrenderAction())


async def _next_events(stream: str, season: Season, now: Instant) -> list[Event]:
    tournament = season.tournament
    if not has_next_round(tournament):
        return decide(tournament, Conclude(season.results), now)
    number, tables = len(tournament.rounds) + 1, range(1, len(tournament.active) // 2 + 1)
    streams = tuple(derived_id("tournament game", stream, number, table) for table in tables)
    results = () if tournament.terms.together else season.results
    return await decide_round(tournament, StartRound(results, streams), now)
