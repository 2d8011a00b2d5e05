"""Does what a league needs with nobody at the keyboard: starts each season, and creates its divisions."""

import logging
from contextlib import suppress

from events.event import Event, PlayerId
from events.instant import Instant
from events.league import FinalTable
from events.store.database import Database
from events.store.streams import head_seqs
from events.tournament import Division
from games.league.commands import Command, StartSeason
from games.league.decide import decide
from games.league.divisions import MOST_DIVISIONS, division_at
from games.league.refusals import SeasonUnfinished, WrongSeason
from games.league.seasons import must_be_put_off
from games.league.state import League
from games.refusals import Overtaken
from games.state import Game
from games.tournament.commands import Remove
from games.tournament.organisers import require_organiser
from games.tournament.organising import create
from games.tournament.state import Tournament
from projections.league.tables import final_table
from projections.models import leagues
from service.clock import Clock
from service.fair_queues import FairQueues
from service.ids import derived_id
from service.lexicon import Lexicon
from service.log.journal import Journal, Stored, StreamExists
from service.tournaments.progress import first_damaged_result, season_in_log
from service.tournaments.stalls import Stalls

POLL_SECONDS = 1

log = logging.getLogger(__name__)


class LeagueDirector:
    """Every server has one. As with tournaments, each step is read off the log and is stored once."""

    def __init__(
        self,
        journal: Journal[League],
        tournaments: Journal[Tournament],
        games: Journal[Game],
        db: Database,
        lexicon: Lexicon,
        clock: Clock,
    ) -> None:
        self._journal = journal
        self._tournaments = tournaments
        self._games = games
        self._db = db
        self._lexicon = lexicon
        self._clock = clock
        self._queues = FairQueues()
        self._stalls = Stalls(log, "League", self.advance)

    async def poll(self) -> None:
        for stream in await leagues.awake(self._db, self._clock()):
            await self._stalls.advance_or_report(stream)

    async def advance(self, stream: str) -> None:
        """Take every step that is due."""
        async with self._queues.turn_of(stream):
            while True:
                league = (await self._journal.current(stream)).state
                await self._form_divisions(stream, league)
                starts = league.coming and league.coming.starts
                if not starts or self._clock() < starts:
                    return
                try:
                    await self._step_towards_start(stream, league, None)
                except Overtaken:
                    continue
                except SeasonUnfinished:
                    return

    async def start_now(self, stream: str, by: PlayerId, season: int) -> Stored[League]:
        while True:
            league = (await self._journal.current(stream)).state
            require_organiser(league, by)
            if league.coming and league.coming.number != season:
                raise WrongSeason(season=league.coming.number)
            with suppress(Overtaken):
                stored = await self._step_towards_start(stream, league, by)
                if len(stored.folded.state.seasons) == season:
                    return stored

    async def _step_towards_start(self, stream: str, league: League, by: PlayerId | None) -> Stored[League]:
        """Removes a member who cannot play, if there is one. Otherwise starts the season, or puts it off."""
        now = self._clock()  # before the tables are read, so that none misses an earlier ruling
        command: Command = StartSeason(by)
        if (coming := league.coming) and (by or not must_be_put_off(coming, now)):
            tables = await self._final_tables(league)
            numbers = range(1, MOST_DIVISIONS + 1)
            streams = tuple(derived_id("league division", stream, coming.number, it) for it in numbers)
            if absent := await self._first_absent(list(coming.members)):
                command = Remove(None, absent)
            else:
                command = StartSeason(by, tables, streams, words=await self._present_words(league))

        def if_unchanged(present: League, at: Instant) -> list[Event]:
            if present.seq != league.seq:
                raise Overtaken
            return decide(present, command, at)

        return await self._journal.change(stream, if_unchanged, now)

    async def _present_words(self, league: League) -> str | None:
        """None if the dictionary has been replaced by one that the league's tiles may not suit."""
        games = league.terms.games
        present = await self._lexicon.dictionary(games.dictionary.name)
        if present.alphabet != games.alphabet:
            return None
        await self._lexicon.keep(present.words)
        return present.hash

    async def _final_tables(self, league: League) -> tuple[FinalTable, ...]:
        streams = [division.stream for division in league.latest.divisions] if league.latest else []
        if len(await head_seqs(self._db, streams)) < len(streams):
            raise SeasonUnfinished
        tournaments = [(await self._tournaments.current(stream)).state for stream in streams]
        if not all(tournament.is_over for tournament in tournaments):
            raise SeasonUnfinished
        tables = []
        for stream, tournament in zip(streams, tournaments, strict=True):
            division = await season_in_log(self._db, tournament)
            if (table := final_table(stream, division)) is None:
                raise SeasonUnfinished
            # Otherwise the server would sign an altered result, and no repair could take that back.
            if game := await first_damaged_result(self._db, division):
                raise self._games.damaged(game)
            tables.append(table)
        return tuple(tables)

    async def _first_absent(self, members: list[PlayerId]) -> PlayerId | None:
        """A member whose account is suspended or erased."""
        absent: PlayerId | None = await self._db.fetchval(
            """SELECT id FROM unnest($1::text[]) AS members (id) LEFT JOIN players USING (id)
               WHERE suspended IS NOT FALSE LIMIT 1""",
            members,
        )
        return absent

    async def _form_divisions(self, stream: str, league: League) -> None:
        if (season := league.latest) is None:
            return
        formed = await head_seqs(self._db, [division.stream for division in season.divisions])
        for number, division in enumerate(season.divisions, 1):
            if division.stream not in formed:
                now, command = self._clock(), division_at(league, Division(stream, season.number, number))
                with suppress(StreamExists):
                    await self._tournaments.begin(division.stream, create(command, now), now)
