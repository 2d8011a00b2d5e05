"""Holds what a server shows of each season against its league's record, and its divisions' own pages."""

from itertools import zip_longest
from urllib.parse import quote

from events.league import FinalTable
from games.league.evolve import fold
from games.league.ladder import step_into
from games.league.state import League, LeagueSeason
from games.tournament.standings import SENT_AWAY
from projections.league.seasons import DivisionView, SeasonView, went, zones_in
from projections.tournament.tables import StandingView
from projections.tournament.view import TournamentView
from projections.verify.record_file import LARGEST_RECORD
from projections.verify.verdict import Faulty
from service.audit.judging import Sound
from service.audit.server import Server
from service.audit.streams import Streams
from service.client.remote import BadAnswer


async def require_seasons_shown(sound: Sound, streams: Streams) -> None:
    """Play goes on during an audit, so each page is held against what was read just before and after it."""
    stream, server = sound.links[0].envelope.stream, streams.server
    league = fold(link.event for link in sound.links)
    for season, following in zip_longest(league.seasons, league.seasons[1:]):
        if following and streams.are_unchanged(it.stream for it in (*season.divisions, *following.divisions)):
            continue
        try:
            before = await _division_pages(server, season)
            path = f"/leagues/{quote(stream, safe='')}/seasons/{season.number}"
            shown = await server.json(path, SeasonView, LARGEST_RECORD)
            after = await _division_pages(server, season)
        except BadAnswer as error:
            raise Faulty(
                "withheld", None, f"Season {season.number} cannot be checked: {error.why}."
            ) from None
        streams_shown = [it.tournament for it in shown.divisions]
        if (shown.season, streams_shown) != (season.number, [it.stream for it in season.divisions]):
            raise _misshown(season, "divisions")
        for division in shown.divisions:
            own = before.get(division.tournament)
            if own and _table(own) == _table(after.get(division.tournament, own)) != _table(division):
                raise _misshown(season, "standings")
        if not _moves_fit(shown, league):
            newer = await streams.afresh(stream)
            if not _moves_fit(shown, fold(link.event for link in newer.links)):
                raise _misshown(season, "promotions and relegations")


async def _division_pages(server: Server, season: LeagueSeason) -> dict[str, TournamentView]:
    """A division is created a moment after its season starts. Each page is audited with its tournament."""
    pages = {}
    for division in season.divisions:
        try:
            path = f"/tournaments/{quote(division.stream, safe='')}"
            pages[division.stream] = await server.json(path, TournamentView, LARGEST_RECORD)
        except BadAnswer:
            if season.tables is not None:
                raise
    return pages


def _table(shown: TournamentView | DivisionView) -> object:
    figures = [name for name in StandingView.__struct_fields__ if name != "player"]
    rows = [(row.player.id, *(getattr(row, name) for name in figures)) for row in shown.standings]
    return shown.status, rows, [winner.id for winner in shown.winners]


def _moves_fit(shown: SeasonView, league: League) -> bool:
    season = league.season(shown.season)
    if season is None or shown.fixed != (season.tables is not None):
        return False
    tables = season.tables or [
        FinalTable(
            lineup.stream,
            0,
            (),
            tuple(row.player.id for row in division.standings) or lineup.players,
            tuple(row.player.id for row in division.standings if row.status in SENT_AWAY),
        )
        for lineup, division in zip(season.divisions, shown.divisions, strict=False)
    ]
    zone_of = zones_in(league, season, tables)
    return all(
        (row.zone, row.came, row.went)
        == (
            zone_of.get(player := row.player.id),
            step_into(league, season.number, player),
            went(league, season, player),
        )
        for division in shown.divisions
        for row in division.standings
    )


def _misshown(season: LeagueSeason, what: str) -> Faulty:
    return Faulty("rule", None, f"The server does not show the {what} of season {season.number} as they are.")
