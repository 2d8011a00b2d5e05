"""The previews and pictures of what is shown as a table: a player, a tournament, and a league's season."""

from collections.abc import Sequence

from msgspec import Struct

from events.event import PlayerId
from events.store.database import Pool
from games.league.state import League
from games.rulesets import RULESETS, ruleset
from games.tournament.standings import Standing, winners
from games.tournament.state import Tournament
from projections.models.tournaments import read_standings
from projections.players.profile import results_of
from projections.players.ratings_shown import ratings_of
from projections.texts import texts_to_show
from projections.tournament.view import listed
from projections.view import person
from service.log.follower import Follower
from service.log.journal import Journal
from service.notices.catalogues import Language
from service.people.directory import Directory
from service.refusals import NotFound
from service.sharing.pictures import MOST_ROWS, TablePicture, tag_of
from service.sharing.previews import Preview, sentences

MOST_LEADERS = 3  # in a description


class Table(Struct, frozen=True):
    preview: Preview
    picture: TablePicture


class Tables:
    def __init__(
        self,
        tournaments: Journal[Tournament],
        leagues: Journal[League],
        pool: Pool,
        follower: Follower,
        directory: Directory,
    ) -> None:
        self._tournaments = tournaments
        self._leagues = leagues
        self._pool = pool
        self._follower = follower
        self._directory = directory

    async def player(self, name_or_id: str, language: Language) -> Table:
        who = await self._directory.require(name_or_id)
        await self._follower.settle("ratings", "profiles")
        ratings, results = await ratings_of(self._pool, who.id), await results_of(self._pool, who.id, None)
        say, heading = language.phrases("sharing/previews"), language.phrases("players/record")
        rows, told = [], []
        for name, rules in RULESETS.items():
            title, rating = language.ruleset(rules.profile.name, rules.profile.title), ratings[name]
            figure = f"{rating.rating}{'?' if rating.provisional else ''}" if rating.games else "–"
            played, won = (results[name].played, results[name].won) if name in results else (0, 0)
            rows.append(["", title, figure, str(played), str(won)])
            if played:
                key = "ratedRecord" if rating.games else "record"
                told.append(say(key, ruleset=title, rating=figure, played=played, won=won))
        columns = ["", "", say("rating"), heading("played"), heading("won")]
        picture = TablePicture(heading=language.name(who), caption=say("player"), columns=columns, rows=rows)
        return _table(picture, told or [say("newcomer")], f"/players/{who.id}", "ratings.png")

    async def tournament(self, stream: str, language: Language) -> Table:
        tournament = (await self._tournaments.current(stream)).state
        table = await self._standings(stream) if tournament.rounds else []
        terms = language.phrases("tournaments/wording")
        facts = [
            _ruleset_of(tournament, language),
            terms(tournament.terms.system),
            terms("entrants", count=len(tournament.entrants)),
            _stage(stream, tournament, language),
        ]
        title = await self._title(tournament, language)
        if division := tournament.terms.league:
            title += " · " + terms("division", season=division.season, division=division.division)
        entered = table or [Standing(player=player) for player in tournament.entrants]
        picture = await self._ranking(title, facts, entered, language)
        told = [picture.caption, _leaders(picture)]
        first = winners(tournament, table) if tournament.status == "ended" else ()
        if 0 < len(first) <= MOST_LEADERS:
            names = language.list_of(await self._names(first, language))
            told[1] = language.phrases("leagues/division")("won", names=names, count=len(first))
        return _table(picture, told, f"/tournaments/{stream}", "standings.png")

    async def league(self, stream: str, number: int | None, language: Language) -> Table:
        """The top division of that season, or else of the latest. Before the first, those who signed up."""
        league = (await self._leagues.current(stream)).state
        season = league.latest if number is None else league.season(number)
        if number is not None and season is None:
            raise NotFound(what="season")
        say, facts = language.phrases("sharing/previews"), [_ruleset_of(league, language)]
        if season:
            top = season.divisions[0]
            facts.append(say("season", season=season.number, count=len(season.divisions)))
            table = await self._standings(top.stream) or [Standing(player=player) for player in top.players]
        else:
            table = [Standing(player=player) for player in (league.coming.members if league.coming else ())]
            facts.append(say("signUps", count=len(table)) if league.coming else say("closed"))
        picture = await self._ranking(await self._title(league, language), facts, table, language)
        told = [picture.caption, _leaders(picture)]
        return _table(picture, told, f"/leagues/{stream}" + (f"/{number}" if number else ""), "standings.png")

    async def _standings(self, tournament: str) -> list[Standing]:
        await self._follower.settle("tournaments")
        return await read_standings(self._pool, tournament)

    async def _names(self, players: Sequence[PlayerId], language: Language) -> list[str]:
        known = await self._directory.names(players)
        return [language.name(person(player, known)) for player in players]

    async def _title(self, named: Tournament | League, language: Language) -> str:
        return language.quoted((await texts_to_show(self._pool, [named.terms.name]))[named.terms.name])

    async def _ranking(
        self, title: str, facts: Sequence[str], table: Sequence[Standing], language: Language
    ) -> TablePicture:
        """Until a game has counted, nobody has a place."""
        shown, hidden = table[:MOST_ROWS], len(table) - MOST_ROWS
        names = await self._names([row.player for row in shown], language)
        heading = language.phrases("tournaments/standings")
        columns, rows = ["", heading("player")], [["", name] for name in names]
        if any(_games(row) or row.walkovers for row in table):
            columns = ["#", *map(heading, ("player", "wins", "spread", "games"))]
            rows = [_cells(row, name) for row, name in zip(shown, names, strict=True)]
        more = language.phrases("sharing/previews")("more", count=hidden) if hidden > 0 else ""
        return TablePicture(
            heading=title, caption=" · ".join(facts), columns=columns, rows=rows, footnote=more
        )


def _table(picture: TablePicture, told: Sequence[str], path: str, file: str) -> Table:
    preview = Preview(
        title=picture.heading,
        description=sentences(*told),
        path=path,
        picture_path=f"{path}/{file}",
        shows=tag_of(picture),
    )
    return Table(preview, picture)


def _ruleset_of(played: Tournament | League, language: Language) -> str:
    profile = ruleset(played.terms.games.ruleset).profile
    return language.ruleset(profile.name, profile.title)


def _stage(stream: str, tournament: Tournament, language: Language) -> str:
    say, heading = language.phrases("tournaments/wording"), listed(stream, tournament, None, {})
    if heading.status == "open" and heading.invitation_only:
        return say("guests")
    if heading.status == "playing" and heading.round and not heading.together:
        return say("round", round=heading.round, planned_rounds=heading.planned_rounds)
    return say(heading.status)


def _leaders(picture: TablePicture) -> str:
    return ", ".join(f"{place}. {name}" for place, name, *_ in picture.rows[:MOST_LEADERS] if place)


def _games(row: Standing) -> int:
    return row.won + row.drawn + row.lost


def _cells(row: Standing, name: str) -> list[str]:
    whole, half = divmod(row.half_wins, 2)
    wins = f"{whole or ''}½" if half else str(whole)
    spread = f"{row.spread:+}".replace("-", "−") if row.spread else "0"
    return [str(row.place), name, wins, spread, str(_games(row))]
