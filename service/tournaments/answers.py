"""Shows tournaments: one, a page of them, or the record of one."""

from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import asdict

from events.entry import entry_json
from events.event import PlayerId
from events.store.texts import read_texts
from games.tournament.standings import Standing, standings
from games.tournament.state import Tournament
from projections.models import lobby, tournaments
from projections.record import Record
from projections.tournament.season import Season
from projections.tournament.tables import cross_table, presence, round_views, standing_views
from projections.tournament.view import (
    Entrant,
    FoundTournament,
    ListedTournament,
    TournamentView,
    listed,
    named_in,
    part_in,
)
from projections.view import person
from service.log.journal import Folded, Journal
from service.log.records import record
from service.site import Site
from service.tournaments.progress import season_in_log


async def tournament_view(site: Site, folded: Folded[Tournament]) -> TournamentView:
    stream = folded.head.stream
    season, table = await _season_and_standings(site, folded)
    tournament = season.tournament
    names = await site.directory.names(named_in(tournament))
    running = [game for game, progress in season.games.items() if progress.ending is None]
    live = {game: row.listing for game, row in (await lobby.find(site.pool, running)).items()}
    [heading] = await _listings(site, [(stream, tournament)])
    return TournamentView(
        **asdict(heading),
        created=folded.created,
        entrants=[Entrant(person(who, names), presence(tournament, who)) for who in tournament.entrants],
        invited=[person(guest, names) for guest in tournament.invited],
        rounds=round_views(season, live, names),
        standings=standing_views(tournament, table, names),
        cross_table=cross_table(season, table, names),
        provisional=season.is_provisional(site.clock()),
        disputes_until=season.disputes_until,
    )


async def tournament_list(
    site: Site, found: Sequence[tuple[str, Tournament]], player: PlayerId | None
) -> list[FoundTournament]:
    return [
        FoundTournament(**asdict(heading), part=part_in(tournament, player))
        for heading, (_, tournament) in zip(await _listings(site, found), found, strict=True)
    ]


async def _listings(site: Site, found: Sequence[tuple[str, Tournament]]) -> list[ListedTournament]:
    texts = await read_texts(site.pool, [tournament.terms.name for _, tournament in found])
    titles = {text_hash: free.text for text_hash, free in texts.items()}
    names = await site.directory.names({tournament.terms.organiser for _, tournament in found})
    return [listed(stream, state, titles.get(state.terms.name), names) for stream, state in found]


async def tournament_record(site: Site, journal: Journal[Tournament], stream: str) -> Record:
    entries = await journal.entries(stream)
    tournament = journal.fold(stream, entries).state
    shown = [Raw(entry_json(entry, opened=tournament.deal_opened)) for entry in entries]
    people = [tournament.terms.organiser, *tournament.entrants]
    known = await site.directory.names(people)
    names = {str(player): person(player, known).name for player in people}
    return await record(site.pool, site.signer, stream, entries[-1], shown, names)


async def _season_and_standings(site: Site, folded: Folded[Tournament]) -> tuple[Season, list[Standing]]:
    await site.follower.settle()
    async with site.pool.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
        season = await tournaments.read_season(db, folded.head.stream)
        if season and season.tournament.seq >= folded.head.seq and await tournaments.keeps_up(db):
            return season, await tournaments.read_standings(db, folded.head.stream)
    # The read model stands still while it is being rebuilt.
    season = await season_in_log(site.pool, folded.state)
    return season, standings(folded.state, season.results)
