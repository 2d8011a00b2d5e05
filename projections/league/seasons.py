"""One season of a league as readers get it: its divisions, their zones, and who moved."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.instant import Instant
from events.league import FinalTable
from games.league.ladder import Step, Zone, step_into, zones
from games.league.state import League, LeagueSeason
from games.state import Status
from games.tournament.standings import Standing, standings
from projections.league.tables import table_so_far
from projections.tournament.season import Season
from projections.tournament.tables import StandingView, standing_views
from projections.tournament.view import winners_shown
from projections.view import Names, Person

Divisions = Mapping[str, Season]  # by stream. A division is absent for a moment after its season starts.


class MemberRow(StandingView, frozen=True, kw_only=True):
    zone: Annotated[Zone | None, Meta(description="By the table as it stands, or as it was fixed")]
    came: Annotated[Step, Meta(description="How they came into this season")]
    went: Annotated[Step | None, Meta(description="What the next season's start made of them")]


class DivisionView(Struct, frozen=True, kw_only=True):
    division: int
    tournament: str
    status: Annotated[Status, Meta(description="`open` for the moment before its tournament is created")]
    ends: Annotated[Instant, Meta(description="The season's end, unless this division's was postponed")]
    games: Annotated[int, Meta(description="That count in the standings")]
    unfinished: int
    open_disputes: Annotated[int, Meta(description="The games in which a dispute waits for a ruling")]
    changed: Annotated[bool, Meta(description="Whether its order is no longer the one that was fixed")]
    winners: list[Person]
    standings: list[MemberRow]


class SeasonView(Struct, frozen=True, kw_only=True):
    season: int
    ends: Instant
    fixed: Annotated[bool, Meta(description="Whether the next season has started, and fixed the promotions")]
    divisions: list[DivisionView]


class PlayedSeason(Struct, frozen=True, kw_only=True):
    """One line of a player's profile."""

    league: str
    name: str
    ruleset: str
    season: int
    ends: Instant
    division: int
    tournament: str
    status: Annotated[Status, Meta(description="Of the division")]
    place: int
    members: Annotated[int, Meta(description="In the division")]
    went: Step | None


def tables_of(season: LeagueSeason, divisions: Divisions) -> Sequence[FinalTable]:
    """As the next season fixed them, or else as they stand."""
    return season.tables or [
        table_so_far(it.stream, divisions[it.stream])
        if it.stream in divisions
        else FinalTable(it.stream, 0, (), it.players)
        for it in season.divisions
    ]


def end_of(season: LeagueSeason, divisions: Divisions) -> Instant:
    """That of its last division, since an outage or an organiser can postpone each."""
    return max([season.ends, *(it.tournament.ends or season.ends for it in divisions.values())])


def zones_in(league: League, season: LeagueSeason, tables: Sequence[FinalTable]) -> dict[PlayerId, Zone]:
    """A closed league's last season has none."""
    return zones(tables, league.terms.promoted) if season.tables or league.coming else {}


def went(league: League, season: LeagueSeason, player: PlayerId) -> Step | None:
    return None if season.tables is None else step_into(league, season.number + 1, player)


def season_view(league: League, season: LeagueSeason, divisions: Divisions, names: Names) -> SeasonView:
    tables = tables_of(season, divisions)
    zone_of = zones_in(league, season, tables)

    def rows(shown: Sequence[StandingView]) -> list[MemberRow]:
        return [
            MemberRow(
                **asdict(row),
                zone=zone_of.get(row.player.id),
                came=step_into(league, season.number, row.player.id),
                went=went(league, season, row.player.id),
            )
            for row in shown
        ]

    views = []
    for number, lineup in enumerate(season.divisions, 1):
        played = divisions.get(lineup.stream)
        table = _table(played) if played else []
        views.append(
            DivisionView(
                division=number,
                tournament=lineup.stream,
                status=played.tournament.status if played else "open",
                ends=(played.tournament.ends if played else None) or season.ends,
                games=len(played.tournament.counted_games) if played else 0,
                unfinished=len(played.tournament.counted_games) - len(played.results) if played else 0,
                open_disputes=sum(bool(it.open_disputes) for it in played.games.values()) if played else 0,
                changed=bool(played) and [row.player for row in table] != list(tables[number - 1].order),
                winners=winners_shown(played.tournament, table, names) if played else [],
                standings=rows(standing_views(played.tournament, table, names)) if played else [],
            )
        )
    return SeasonView(
        season=season.number, ends=season.ends, fixed=season.tables is not None, divisions=views
    )


def _table(division: Season) -> list[Standing]:
    return standings(division.tournament, division.results)
