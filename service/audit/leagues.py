"""Derives a league's promotions from its divisions' games, and holds each division against its league."""

from collections.abc import Sequence
from typing import cast
from urllib.parse import quote

from msgspec.structs import replace

from events.game import DisputeRuled
from events.instant import Instant, later
from events.league import FinalTable, SeasonStarted
from events.tournament import EntrantDisqualified, EntrantRemoved, TournamentCreated
from games.league.divisions import commitment, division_at
from games.league.evolve import fold
from games.league.ladder import step_into
from games.league.state import League, LeagueSeason
from games.tournament.evolve import fold as fold_tournament
from games.tournament.organising import create
from projections.league.seasons import SeasonView, went
from projections.league.tables import final_table
from projections.tournament.season import Season, progress_after
from projections.verify.links import Link
from projections.verify.record_file import LARGEST_RECORD
from projections.verify.verdict import Faulty
from service.audit.stepping_in import SLACK_SECONDS
from service.audit.streams import Sound, Streams
from service.audit.tournaments import history, telling
from service.client.remote import BadAnswer


async def require_formed(division: Sound, streams: Streams) -> None:
    """A division must have the members, terms and secret that its league gave it."""
    first = division.links[0]
    terms = cast("TournamentCreated", first.event)
    if (place := terms.league) is None:
        return
    sound = await streams.consult(place.stream)
    league = fold(link.event for link in sound.links) if sound and sound.verdict.kind == "league" else None
    season = league.season(place.season) if league else None
    listed = {number: it.stream for number, it in enumerate(season.divisions if season else (), 1)}
    if league is None or season is None or listed.get(place.division) != first.envelope.stream:
        raise Faulty("rule", 1, "No sound record of its league lists this tournament as that division.")
    draw = fold_tournament(link.event for link in division.links).draw
    right = create(replace(division_at(league, place), seed=draw and draw.seed), first.envelope.at)
    if [replace(terms, opened=None), *(link.event for link in division.links[1 : len(right)])] != right:
        raise Faulty("rule", 1, "This division does not have the members and terms that its league gives it.")
    if terms.opened and commitment(terms.opened.secret) != season.commitments[place.division - 1]:
        raise Faulty("rule", 1, "Its secret is not the one that its league fixed before anyone signed up.")


async def require_promotions(sound: Sound, streams: Streams) -> None:
    for _, link in sound.logged():
        for cited in link.event.tables if isinstance(link.event, SeasonStarted) else ():
            right = await _table_behind(cited, link, streams)
            if right != cited:
                detail = f"The games of division {cited.stream} do not give the table that is cited here."
                raise Faulty(
                    "rule",
                    link.seq,
                    detail,
                    " ".join(cited.order),
                    " ".join(right.order) if right else "no final table",
                )
    league = fold(link.event for link in sound.links)
    for season in league.seasons:
        path = f"/leagues/{quote(sound.links[0].envelope.stream, safe='')}/seasons/{season.number}"
        try:
            _require_shown(await streams.server.json(path, SeasonView, LARGEST_RECORD), league, season)
        except BadAnswer as error:
            raise Faulty(
                "withheld", None, f"Season {season.number} cannot be checked: {error.why}."
            ) from None


async def _table_behind(cited: FinalTable, start: Link, streams: Streams) -> FinalTable | None:
    """As the records had it at the next season's start. What was being stored then may count or not."""
    division = await streams.consult(cited.stream)
    if division is None or division.verdict.kind != "tournament" or cited.seq < 1:
        return None
    early, late = (later(start.envelope.at, seconds) for seconds in (-SLACK_SECONDS, SLACK_SECONDS))
    counted = _as_cited(division.links, cited.seq, (EntrantDisqualified, EntrantRemoved), early, late)
    tournament = fold_tournament(link.event for link in counted or division.links[:1])
    ruled, games = {ruling.game: ruling.seq for ruling in cited.rulings}, {}
    for pairing in tournament.counted_games:
        if game := await streams.consult(pairing.stream):
            told = [link for link in telling(game.links) if link.envelope.at <= late]
            rulings = [link for link in told if isinstance(link.event, DisputeRuled)]
            kept = _as_cited(rulings, ruled.get(pairing.stream, 0), (DisputeRuled,), early, late)
            games[pairing.stream] = progress_after(
                history(it for it in told if it in kept or it not in rulings)
            )
    return final_table(cited.stream, Season(tournament, games))


def _as_cited(
    links: Sequence[Link], seq: int, weighty: tuple[type, ...], early: Instant, late: Instant
) -> list[Link]:
    """Those up to `seq`, or up to a weighty one from well before the start. None is from well after it."""
    overlooked = [link.seq for link in links if isinstance(link.event, weighty) and link.envelope.at < early]
    return [link for link in links if link.seq <= max([seq, *overlooked]) and link.envelope.at <= late]


def _require_shown(shown: SeasonView, league: League, season: LeagueSeason) -> None:
    """A division's standings are compared as its tournament's. A later season may have started since."""
    if [division.tournament for division in shown.divisions] != [it.stream for it in season.divisions]:
        raise Faulty("rule", None, f"The server does not show the divisions of season {season.number}.")
    for division, lineup in zip(shown.divisions, season.divisions, strict=True):
        for row in division.standings:
            player = row.player.id
            right = step_into(league, season.number, player), went(league, season, player) or row.went
            if player not in lineup.players or (row.came, row.went) != right:
                detail = f"The server does not show how {player} moved in season {season.number}."
                raise Faulty(
                    "rule", None, detail, f"{row.came}, then {row.went}", ", then ".join(map(str, right))
                )
