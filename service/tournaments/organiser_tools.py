"""Turns what organisers ask about entrants, time and the description into commands, and stores those."""

from events.canonical import canonical
from events.event import PlayerId, find_event
from events.formats import SIGNED_FORMAT
from events.notes import Signer
from events.store.database import Database
from events.store.texts import drop_text
from events.tournament import EntrantDisqualified
from games.refusals import WrongMoment, require_format
from games.state import Game
from games.tournament.commands import CountForfeits, Disqualify, GrantTime, Postpone, Remove
from games.tournament.organisers import require_organiser
from games.tournament.state import Tournament
from games.tournament.stepping_in import forfeited
from projections.models import leagues
from projections.tournament.decisions import scores_before
from projections.tournament.view import named_in
from service.clock import Clock
from service.log.journal import Journal, Stored
from service.log.texts import storing_text
from service.tournaments.commands import TournamentCommands
from service.tournaments.descriptions import describe
from service.tournaments.people import who_in
from service.tournaments.progress import history_of, season_in_log


class StandingsFinal(WrongMoment):
    message = "The standings are final. Only an arbiter's ruling can change them now."


class OrganiserTools:
    def __init__(
        self,
        commands: TournamentCommands,
        journal: Journal[Tournament],
        games: Journal[Game],
        db: Database,
        signer: Signer,
        clock: Clock,
    ) -> None:
        self._commands = commands
        self._journal = journal
        self._games = games
        self._db = db
        self._signer = signer
        self._clock = clock

    async def remove(self, stream: str, by: PlayerId, player: str) -> Stored[Tournament]:
        tournament = (await self._journal.current(stream)).state
        return await self._commands.submit(
            stream, Remove(by, await who_in(self._db, named_in(tournament), player))
        )

    async def give_time(
        self, stream: str, by: PlayerId, player: str, seconds: int, key: str | None
    ) -> Stored[Tournament]:
        who = await who_in(self._db, named_in(await self._run_by(stream, by)), player)
        request = self._request(by, key, who, str(seconds))
        return await self._commands.submit(stream, GrantTime(by, who, seconds, request))

    async def postpone(self, stream: str, by: PlayerId, seconds: int, key: str | None) -> Stored[Tournament]:
        return await self._commands.submit(
            stream, Postpone(by, seconds, self._request(by, key, str(seconds)))
        )

    async def disqualify(self, stream: str, by: PlayerId, player: str, reason: str) -> Stored[Tournament]:
        tournament = await self._run_by(stream, by)
        require_format("Disqualifying", tournament.terms.format, SIGNED_FORMAT)
        who = await who_in(self._db, named_in(tournament), player)
        is_final = not (await season_in_log(self._db, tournament)).is_provisional(self._clock())
        awaits = await leagues.awaits_promotions(self._db, tournament.terms.league)
        if is_final and not awaits and who not in tournament.disqualified:
            raise StandingsFinal
        async with storing_text(self._db, "reason", reason, by) as reason_hash:
            stored = await self._commands.submit(stream, Disqualify(by, who, reason_hash))
        if (done := find_event(stored.events, EntrantDisqualified)) and done.reason != reason_hash:
            await drop_text(self._db, reason_hash)
        return stored

    async def count_forfeits(self, stream: str, by: PlayerId, player: str) -> Stored[Tournament]:
        tournament = await self._run_by(stream, by)
        who, now = await who_in(self._db, named_in(tournament), player), self._clock()
        results = []
        for game in (await season_in_log(self._db, tournament)).unfinished_of(who):
            seq, scores = scores_before(await history_of(self._games, game.stream), now)
            results.append(forfeited(tournament, game, who, seq, scores))

        def counting(present: Tournament) -> CountForfeits:
            """Another request may have decided or annulled some of those games meanwhile."""
            undecided = {game.stream for game in present.counted_games} - present.decided.keys()
            return CountForfeits(by, who, tuple(it for it in results if it.stream in undecided))

        return await self._commands.submit_as_it_stands(stream, counting)

    async def describe(self, stream: str, by: PlayerId, typed: str) -> Stored[Tournament]:
        before = await self._run_by(stream, by)
        require_format("A description", before.terms.format, SIGNED_FORMAT)
        return await describe(self._db, self._commands, stream, before, by, typed)

    def _request(self, by: PlayerId, key: str | None, *asked: str) -> str | None:
        return self._signer.salt_for(canonical([by, ascii(key), *asked])) if key else None

    async def _run_by(self, stream: str, organiser: PlayerId) -> Tournament:
        tournament = (await self._journal.current(stream)).state
        require_organiser(tournament, organiser)
        return tournament
