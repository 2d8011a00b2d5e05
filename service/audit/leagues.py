"""Derives a league's promotions from its divisions' games, and holds each division against its league."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from events.game import DisputeRuled
from events.instant import Instant, later
from events.league import FinalTable, SeasonStarted
from events.tournament import Division, EntrantDisqualified, EntrantRemoved, TournamentCreated
from games.league.divisions import commitment, division_at
from games.league.evolve import fold
from games.tournament.evolve import fold as fold_tournament
from games.tournament.organising import create
from projections.league.tables import final_table
from projections.tournament.season import Season, progress_after
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from service.audit.judging import Sound
from service.audit.stepping_in import SLACK_SECONDS
from service.audit.streams import Streams
from service.audit.tournaments import history, telling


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
    for index, link in sound.logged():
        if isinstance(started := link.event, SeasonStarted):
            named = [*(it.stream for it in started.divisions), *(it.stream for it in started.tables)]
            if streams.had_checked(index) and streams.are_unchanged(named):
                continue
            for number, lineup in enumerate(started.divisions, 1):
                place = Division(link.envelope.stream, started.season, number)
                division = await streams.follow(lineup.stream)
                if division and getattr(division.links[0].event, "league", None) != place:
                    raise Faulty(
                        "rule", link.seq, f"Stream {lineup.stream} was not created as this division."
                    )
            for cited in started.tables:
                if cited != (right := await _table_behind(cited, link, index, streams)):
                    detail = f"The games of division {cited.stream} do not give the table that is cited here."
                    raise Faulty("rule", link.seq, detail, cited, right or "no final table")


async def _table_behind(cited: FinalTable, start: Link, index: int, streams: Streams) -> FinalTable | None:
    """As the records had it at the next season's start. What was being stored then may count or not."""
    division = await streams.follow(cited.stream)
    if division is None or division.verdict.kind != "tournament" or cited.seq < 1:
        return None
    early, late = (later(start.envelope.at, seconds) for seconds in (-SLACK_SECONDS, SLACK_SECONDS))
    links = _dated_by_ledger(division, start, index)
    counted = _as_cited(links, cited.seq, (EntrantDisqualified, EntrantRemoved), early, late)
    tournament = fold_tournament(link.event for link in counted or division.links[:1])
    ruled, games = {ruling.game: ruling.seq for ruling in cited.rulings}, {}
    await streams.read_ahead(pairing.stream for pairing in tournament.counted_games)
    for pairing in tournament.counted_games:
        if game := await streams.follow(pairing.stream):
            told = [
                link for link in telling(_dated_by_ledger(game, start, index)) if link.envelope.at <= late
            ]
            rulings = [link for link in told if isinstance(link.event, DisputeRuled)]
            kept = _as_cited(rulings, ruled.get(pairing.stream, 0), (DisputeRuled,), early, late)
            games[pairing.stream] = progress_after(
                history(it for it in told if it in kept or it not in rulings)
            )
    return final_table(cited.stream, Season(tournament, games))


def _dated_by_ledger(sound: Sound, start: Link, index: int) -> list[Link]:
    """A clock may have been wrong, so a date counts only on the side of `start` where the ledger has it."""
    before = sum(logged < index for logged in sound.indexes)
    return [
        replace(link, envelope=replace(link.envelope, at=bound(link.envelope.at, start.envelope.at)))
        for bound, links in ((min, sound.links[:before]), (max, sound.links[before:]))
        for link in links
    ]


def _as_cited(
    links: Sequence[Link], seq: int, weighty: tuple[type, ...], early: Instant, late: Instant
) -> list[Link]:
    """The events up to `seq`, corrected so that a false `seq` gives another table.

    One of a `weighty` type from before `early` is put in, and any from after `late` is left out.
    """
    overlooked = [link.seq for link in links if isinstance(link.event, weighty) and link.envelope.at < early]
    return [link for link in links if link.seq <= max([seq, *overlooked]) and link.envelope.at <= late]
