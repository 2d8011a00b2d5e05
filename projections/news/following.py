"""Follows tournaments and leagues through the ledger, so that each notice is true of its own moment."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from events.event import Event, PlayerId
from events.game import DisputeOpened, DisputeRuled, PlayerTimedOut, StatementAdded
from events.league import LeagueEvent
from events.store.database import Database
from events.tournament import (
    CitedResult,
    EntrantDisqualified,
    EntrantsInvited,
    RoundStarted,
    TournamentCancelled,
    TournamentCreated,
    TournamentEnded,
    TournamentEvent,
)
from games.league.evolve import evolve as evolve_league
from games.league.state import League
from games.tournament.evolve import evolve
from games.tournament.state import Tournament
from projections.finished import Finished
from projections.follow import Logged
from projections.news.disputes import dispute_notices
from projections.news.leagues import league_notices, sign_up_reminders
from projections.news.places import finishes, place_notices, results_at
from projections.news.rounds import more_start_at_once, round_notices
from projections.news.streams import KeptStates
from projections.news.telling import Teller, saying
from projections.news.tournaments import event_notices
from projections.notices import Addressed, Notice


class Followed(Struct, frozen=True):
    tournament: Tournament
    hosts: dict[PlayerId, PlayerId] = {}  # who last invited each guest
    invitations: dict[PlayerId, int] = {}  # the `seq` of that, if it came after the creation
    rounds_told: int = 0
    results: dict[str, CitedResult] | None = None  # by game, once it has ended and they have been read


async def competition_notices(
    db: Database, appends: Sequence[Logged], games: Mapping[int, Finished]
) -> list[Addressed]:
    """`games` has the finished game of each append that ends one or comes after its end, by position."""
    following = _Following(db)
    notices = []
    for append in appends:
        if isinstance(append.events[0].event, TournamentEvent):
            notices += await following.through_tournament(append)
        elif isinstance(append.events[0].event, LeagueEvent):
            notices += await following.through_league(append)
        elif (game := games.get(append.position)) and game.terms.tournament:
            notices += await following.after_game(append, game, game.terms.tournament.stream)
    await following.save()
    return notices


class _Following:
    """The tournaments and leagues of one batch."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tournaments = KeptStates(db, Followed, _advance)
        self._leagues = KeptStates(db, League, evolve_league)

    async def through_league(self, append: Logged) -> list[Addressed]:
        stream, notices = append.stream, []
        league = await self._leagues.before(stream, append.position) if append.events[0].seq > 1 else None
        for event in (it.event for it in append.events if isinstance(it.event, LeagueEvent)):
            after = evolve_league(league, event)
            before, league = league or after, after
            notices += league_notices(Teller.of_league(append, stream, before), before, event, after)
            self._leagues.keep(stream, league)
        return notices

    async def through_tournament(self, append: Logged) -> list[Addressed]:
        stream, notices = append.stream, []
        followed = (
            await self._tournaments.before(stream, append.position) if append.events[0].seq > 1 else None
        )
        for event in (it.event for it in append.events if isinstance(it.event, TournamentEvent)):
            before, followed = followed, _advance(followed, event)
            tournament = followed.tournament
            teller = Teller.of_tournament(append, stream, tournament.terms)
            notices += _invitations(append, followed, event)
            hosts = followed.hosts
            if isinstance(event, TournamentCancelled):
                hosts = await self._without_declined(stream, followed)
            notices += event_notices(teller, (before or followed).tournament, event, hosts)
            if before and followed.rounds_told > before.rounds_told:
                notices += round_notices(teller, tournament, tournament.rounds[before.rounds_told :])
            elif isinstance(event, TournamentEnded):
                results = await self._results(followed, append.position)
                followed = replace(followed, results=results)
                notices += place_notices(teller, tournament, finishes(tournament, results.values()), {})
                notices += await self._after_division(append, tournament)
            elif before and isinstance(event, EntrantDisqualified) and tournament.status == "ended":
                results = await self._results(before, append.position)
                followed = replace(followed, results=results)
                told, now = (finishes(it.tournament, results.values()) for it in (before, followed))
                notices += place_notices(teller, tournament, now, told)
            self._tournaments.keep(stream, followed)
        return notices

    async def after_game(self, append: Logged, game: Finished, stream: str) -> list[Addressed]:
        timeout = append.find(PlayerTimedOut)
        if not timeout and not append.find(DisputeOpened, StatementAdded, DisputeRuled):
            return []
        if (followed := await self._tournaments.before(stream, append.position)) is None:
            return []
        tournament = followed.tournament
        teller = Teller.of_tournament(append, stream, tournament.terms)
        if timeout:
            return _timeout_notices(teller, tournament, game.players[timeout.seat])
        notices = await dispute_notices(self._db, append, teller, tournament, game)
        if tournament.status != "ended" or not append.find(DisputeRuled):
            return notices
        earlier = await self._results(followed, append.position - 1)
        results = earlier | await results_at(self._db, tournament, [game.id], append.position)
        self._tournaments.keep(stream, replace(followed, results=results))
        told, now = (finishes(tournament, it.values()) for it in (earlier, results))
        return notices + place_notices(teller, tournament, now, told)

    async def save(self) -> None:
        await self._tournaments.save()
        await self._leagues.save()

    async def _without_declined(self, stream: str, followed: Followed) -> dict[PlayerId, PlayerId]:
        """Nobody can decline or be invited after a cancellation, so a rebuild finds the same."""
        rows = await self._db.fetch("SELECT player, invitation FROM declines WHERE stream = $1", stream)
        declined = {guest for guest, answered in rows if answered >= followed.invitations.get(guest, 1)}
        return {guest: host for guest, host in followed.hosts.items() if guest not in declined}

    async def _after_division(self, append: Logged, tournament: Tournament) -> list[Addressed]:
        part = tournament.terms.league
        if part is None or (league := await self._leagues.before(part.stream, append.position)) is None:
            return []
        return sign_up_reminders(Teller.of_league(append, part.stream, league), league, tournament)

    async def _results(self, followed: Followed, position: int) -> dict[str, CitedResult]:
        if followed.results is not None:
            return followed.results
        games = [game.stream for game in followed.tournament.games]
        return await results_at(self._db, followed.tournament, games, position)


def _advance(followed: Followed | None, event: Event) -> Followed:
    tournament = evolve(followed.tournament if followed else None, event)
    if followed is None:
        return Followed(tournament, dict.fromkeys(tournament.invited, tournament.organiser))
    followed = replace(followed, tournament=tournament)
    if isinstance(event, EntrantsInvited):
        hosts = dict.fromkeys(event.players, event.by or tournament.organiser)
        invitations = followed.invitations | dict.fromkeys(event.players, tournament.seq)
        return replace(followed, hosts=followed.hosts | hosts, invitations=invitations)
    if isinstance(event, RoundStarted) and not more_start_at_once(tournament):
        return replace(followed, rounds_told=len(tournament.rounds))
    return followed


def _invitations(append: Logged, followed: Followed, event: Event) -> list[Addressed]:
    if not isinstance(event, TournamentCreated | EntrantsInvited):
        return []
    guests = event.invited if isinstance(event, TournamentCreated) else event.players
    terms = followed.tournament.terms
    notice = Notice(
        f"{append.stream}-{append.last_seq}",
        "tournament_invited",
        append.at,
        append.stream,
        terms.games.ruleset,
        (),
        late=followed.tournament.draw is not None,
    )
    return [
        (guest, append.position, replace(notice, people=(host,), title=terms.name))
        for guest in guests
        if (host := followed.hosts[guest]) != guest
    ]


def _timeout_notices(teller: Teller, tournament: Tournament, player: PlayerId) -> list[Addressed]:
    """The id is the same for each of a player's timeouts, so only the first is kept."""
    if tournament.status != "playing" or player in tournament.left:
        return []
    notice = saying(teller.blank, f"{teller.blank.stream}-timed_out-{player}", "timed_out", people=(player,))
    return [
        (organiser, teller.position, notice) for organiser in tournament.organisers if organiser != player
    ]
