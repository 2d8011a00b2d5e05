"""Finds who reads and who writes the messages of a game, a tournament or a league."""

from collections.abc import Collection
from typing import Literal, TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.instant import Instant
from games.league.refusals import NotLeagueOrganiser
from games.league.state import League
from games.refusals import GameOver, NotSeated, NotStarted, Refusal
from games.state import Game
from games.tournament.refusals import NotOrganiser
from games.tournament.state import Tournament
from projections.news.telling import about_tournament
from projections.notices import Notice
from service.clock import Clock
from service.log.journal import Journal

Place: TypeAlias = Literal["game", "tournament", "league"]


class Circle(Struct, frozen=True):
    place: Place
    stream: str
    members: Collection[PlayerId]  # who read. Some may have no account.
    writers: Collection[PlayerId]
    refusal: type[Refusal]  # for anyone else who writes
    notice: Notice  # of a message that is written now, but for its id


class Circles:
    def __init__(
        self, games: Journal[Game], tournaments: Journal[Tournament], leagues: Journal[League], clock: Clock
    ) -> None:
        self._games = games
        self._tournaments = tournaments
        self._leagues = leagues
        self._clock = clock

    async def find(self, place: Place, stream: str) -> Circle:
        match place:
            case "game":
                return _of_game(stream, (await self._games.current(stream)).state, self._clock())
            case "tournament":
                return _of_tournament(stream, (await self._tournaments.current(stream)).state, self._clock())
            case "league":
                return _of_league(stream, (await self._leagues.current(stream)).state, self._clock())
            case _:
                assert_never(place)


def _of_game(stream: str, game: Game, now: Instant) -> Circle:
    """Nobody writes before the start, since a stranger could take a seat and read it."""
    players = tuple(joined.player for joined in game.players)
    notice = Notice("", "message", now, stream, game.terms.ruleset, players)
    if table := game.terms.tournament:
        notice = replace(notice, tournament=table.stream, round=table.round)
    match game.status:
        case "playing" | "ended":
            return Circle("game", stream, players, players, NotSeated, notice)
        case "open":
            return Circle("game", stream, players, (), NotStarted, notice)
        case "cancelled":
            return Circle("game", stream, players, (), GameOver, notice)
        case _:
            assert_never(game.status)


def _of_tournament(stream: str, tournament: Tournament, now: Instant) -> Circle:
    notice = replace(about_tournament(stream, tournament.terms, now), kind="announcement")
    organisers = tournament.organisers
    return Circle("tournament", stream, {*organisers, *tournament.active}, organisers, NotOrganiser, notice)


def _of_league(stream: str, league: League, now: Instant) -> Circle:
    terms, organisers = league.terms, league.organisers
    notice = Notice("", "announcement", now, stream, terms.games.ruleset, (), title=terms.name, league=stream)
    return Circle("league", stream, {*organisers, *league.players}, organisers, NotLeagueOrganiser, notice)
