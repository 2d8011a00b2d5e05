"""Does what a tournament needs with nobody at the keyboard: starts it, seats its rounds and concludes it."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from events.event import Event, PlayerId
from events.game import Table
from events.instant import Instant
from events.store.database import Database
from events.tournament import DealOpened
from games.actions import SurrenderAction
from games.commands import GiveTime
from games.refusals import Overtaken, WrongMoment
from games.state import Game
from games.tournament.commands import Adjudicate, Conclude, GiveBack, Remove, Start, StartRound
from games.tournament.deal import game_at
from games.tournament.decide import decide
from games.tournament.rounds import has_next_round, waits_for_results
from games.tournament.state import Tournament
from games.tournament.stepping_in import adjudicated
from projections.models import tournaments
from projections.tournament.decisions import scores_before
from projections.tournament.season import Season
from service.clock import Clock
from service.fair_queues import FairQueues
from service.ids import derived_id
from service.log.forgiveness import Forgiveness
from service.log.journal import Journal
from service.log.referee import Referee, seat_in
from service.parallel import Bulk, in_parallel
from service.refusals import DamagedRecord
from service.tournaments.outages import counted_from, owed
from service.tournaments.pairing import RoundDecider
from service.tournaments.progress import first_damaged_result, history_of, season_in_log
from service.tournaments.stalls import Stalls
from service.tournaments.suspensions import first_suspended

POLL_SECONDS = 1
TOURNAMENTS_AT_ONCE = 4

log = logging.getLogger(__name__)


class Director:
    """Every server has one. Each step is read off the log, so any of them can take up another's work.

    Compare-and-set stores each round once, and a game's id follows from its table, so it is created once.
    """

    def __init__(
        self,
        journal: Journal[Tournament],
        games: Journal[Game],
        db: Database,
        referee: Referee,
        forgiveness: Forgiveness,
        decider: RoundDecider,
        bulk: Bulk,
        clock: Clock,
    ) -> None:
        self._journal = journal
        self._games = games
        self._db = db
        self._referee = referee
        self._forgiveness = forgiveness
        self._decider = decider
        self._bulk = bulk
        self._clock = clock
        self._queues = FairQueues()
        self._stalls = Stalls(log, "Tournament", self.advance)

    async def poll(self) -> None:
        awake = await tournaments.awake(self._db, self._clock())
        await in_parallel(map(self._stalls.advance_or_report, awake), TOURNAMENTS_AT_ONCE)

    async def advance(self, stream: str) -> None:
        """Take every step that is due."""
        async with self._queues.turn_of(stream):
            tried: set[tuple[str, int]] = set()
            while await self._step(stream, tried):
                pass

    async def _step(self, stream: str, tried: set[tuple[str, int]]) -> bool:
        """`tried` has the grants that were sent to games. One that was refused waits for the next poll."""
        began = self._clock()  # before the results are read, so that none misses an earlier ruling
        folded = await self._journal.current(stream)
        tournament, now = folded.state, max(began, folded.head.at)  # the time that an append would bear
        season = await season_in_log(self._db, tournament)
        is_due = tournament.status == "open" and tournament.starts is not None and tournament.starts <= now
        moves_on = season.can_move_on_at(now)
        lost = await self._lost_to_outages(stream, season, now)
        if self._clock() < began:  # It was ahead, and has been put right.
            return True
        if lost:
            now = max(now, lost.down.until)  # This step may have waited an outage out.
            await self._store(stream, tournament, decide(tournament, lost, now), now)
        elif (is_due or (moves_on and has_next_round(tournament, now))) and (
            suspended := await first_suspended(self._db, tournament)
        ):
            await self._store(stream, tournament, decide(tournament, Remove(None, suspended), now), now)
        elif is_due:
            await self._store(stream, tournament, decide(tournament, Start(None), now), now)
        elif moves_on:
            # Otherwise the server would sign an altered result, and no repair could take that back.
            if game := await first_damaged_result(self._db, season):
                raise self._games.damaged(game)
            events = await _next_events(self._decider, stream, season, now)
            if isinstance(events[-1], DealOpened):
                # Otherwise a clock that was ahead would make it seem that the secret was out during a game.
                now = max(now, season.last_ending or now)
            await self._store(stream, tournament, events, now)
        elif not all(map(season.is_seated, tournament.rounds)):
            await self._seat(stream, season)
        elif grants := [due for due in season.grants_due if due not in tried]:
            tried.update(grants)
            await self._bulk.work_through(lambda due: self._grant(tournament, *due), grants)
        elif (decision := season.next_decision) and decision <= now:
            await self._adjudicate(stream, season, now)
        elif forfeits := season.forfeits:
            await self._bulk.work_through(lambda forfeit: self._surrender(*forfeit), forfeits)
        else:
            return False
        return True

    async def _lost_to_outages(self, stream: str, season: Season, now: Instant) -> GiveBack | None:
        """None until a time limit is about to decide a game, or to keep a round from starting."""
        tournament, due = season.tournament, season.next_to_decide
        limit = due.until if due else tournament.ends if has_next_round(tournament) else None
        if limit is None or now < limit:
            return None
        if not (down := await self._forgiveness.outages(min(now, self._clock()))):
            return None
        begun = counted_from(tournament, await self._journal.entries(stream), due)
        return owed(down, begun, limit, tournament.terms.games.move_seconds)

    async def _store(self, stream: str, seen: Tournament, events: Sequence[Event], now: Instant) -> None:
        def if_unchanged(tournament: Tournament, at: Instant) -> Sequence[Event]:
            if tournament != seen:
                raise Overtaken
            return events

        with suppress(Overtaken):
            await self._journal.change(stream, if_unchanged, now)

    async def _seat(self, stream: str, season: Season) -> None:
        tournament = season.tournament
        unseated = {
            game.stream: (Table(stream, played.number, game.table), game)
            for played in tournament.rounds
            for game in played.games
            if game.stream not in season.games
        }
        await self._bulk.work_through(
            lambda game: self._referee.create(game, game_at(tournament, *unseated[game])), list(unseated)
        )

    async def _grant(self, tournament: Tournament, stream: str, seq: int) -> None:
        grant = tournament.grants[seq]

        def gift(game: Game, at: Instant) -> GiveTime:
            return GiveTime(seat_in(game, grant.player), grant.seconds, grant.by, "organiser", seq)

        with suppress(WrongMoment, DamagedRecord):  # A damaged game is no reason to hold up the others.
            await self._referee.submit(stream, gift)

    async def _adjudicate(self, stream: str, season: Season, now: Instant) -> None:
        tournament, results = season.tournament, []
        for played, game in season.unfinished:
            if played.until and played.is_overdue(now):
                history = await history_of(self._games, game.stream)
                results.append(adjudicated(game.stream, *scores_before(history, played.until)))
        await self._store(stream, tournament, decide(tournament, Adjudicate(tuple(results)), now), now)

    async def _surrender(self, game: str, player: PlayerId) -> None:
        with suppress(WrongMoment):
            await self._referee.act(game, player, SurrenderAction())


async def _next_events(decider: RoundDecider, stream: str, season: Season, now: Instant) -> list[Event]:
    tournament = season.tournament
    if not has_next_round(tournament, now):
        return decide(tournament, Conclude(season.results, season.games_run_on), now)
    number, tables = len(tournament.rounds) + 1, range(1, len(tournament.active) // 2 + 1)
    streams = tuple(derived_id("tournament game", stream, number, table) for table in tables)
    results = season.results if waits_for_results(tournament) else ()
    return await decider.decide_round(tournament, StartRound(results, streams), now)
