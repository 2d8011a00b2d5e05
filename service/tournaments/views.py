"""Shows tournaments: one, a page of them, or the record of one."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from events.event import PlayerId
from events.store.database import Pool
from events.store.streams import StoredStream
from games.state import Status
from games.tournament.evolve import fold
from games.tournament.standings import Standing, standings
from games.tournament.state import Tournament
from projections.as_stored import genuine_events, shown_entries
from projections.models import leagues, lobby, tournaments
from projections.record import Record
from projections.stream_kinds import TOURNAMENT
from projections.texts import texts_to_show
from projections.tournament.rights import OwnPart, own_part
from projections.tournament.season import Season
from projections.tournament.tables import cross_table, round_views, standing_views
from projections.tournament.view import (
    FoundTournament,
    ListedTournament,
    TournamentView,
    entrants,
    listed,
    named_in,
    part_in,
    texts_in,
    winners_shown,
)
from projections.view import person
from service.clock import Clock
from service.declines import declined_guests, declined_tournaments
from service.log.follower import Follower
from service.log.journal import Folded, Journal
from service.log.records import Records
from service.paging import cut
from service.people.directory import Directory
from service.tournaments.progress import season_in_log


class TournamentViews:
    def __init__(
        self,
        journal: Journal[Tournament],
        pool: Pool,
        follower: Follower,
        directory: Directory,
        records: Records,
        clock: Clock,
    ) -> None:
        self._journal = journal
        self._pool = pool
        self._follower = follower
        self._directory = directory
        self._records = records
        self._clock = clock

    async def view(self, stream: str) -> TournamentView:
        folded = await self._journal.current(stream)
        season, table = await self._season_and_standings(folded)
        tournament = season.tournament
        names = await self._directory.names(named_in(tournament))
        running = [game for game, progress in season.games.items() if progress.ending is None]
        live = {game: row.listing for game, row in (await lobby.find(self._pool, running)).items()}
        texts = await texts_to_show(self._pool, texts_in(tournament))
        [heading] = await self._listings([(stream, tournament)])
        return TournamentView(
            **asdict(heading),
            created=folded.created,
            entrants=entrants(tournament, texts, names),
            invited=[person(guest, names) for guest in tournament.invited],
            rounds=round_views(season, live, names),
            standings=standing_views(tournament, table, names),
            cross_table=cross_table(season, table, names),
            provisional=season.is_provisional(self._clock()),
            disputes_until=season.disputes_until,
            head=folded.head.hash,
            description=tournament.description and texts[tournament.description],
            winners=winners_shown(tournament, table, names),
            late_guests=[person(it, names) for it in tournament.late_guests if part_in(tournament, it)],
            declined=[person(it, names) for it in await declined_guests(self._pool, stream, tournament)],
            rounds_asked=tournament.terms.rounds,
        )

    async def own_part(self, stream: str, player: PlayerId) -> OwnPart:
        season, _ = await self._season_and_standings(await self._journal.current(stream))
        awaits = await leagues.awaits_promotions(self._pool, season.tournament.terms.league)
        own = own_part(season, player, self._clock(), awaits_promotions=awaits)
        declined = await declined_tournaments(self._pool, player, {stream: season.tournament})
        return replace(own, part=None) if declined else own

    async def page(
        self,
        status: Status | None,
        player: PlayerId | None,
        before: int | None,
        limit: int,
        *,
        tournament: str | None = None,
        ruleset: str | None = None,
    ) -> tuple[list[FoundTournament], str | None]:
        """Newest first, with the `next` of the page."""
        await self._follower.settle("tournaments")
        rows = await tournaments.page(
            self._pool,
            status=status,
            player=player,
            before=before,
            limit=limit + 1,
            only=tournament,
            ruleset=ruleset,
        )
        shown, following = cut(rows, limit, lambda row: row[0])
        declined = await declined_tournaments(self._pool, player, {row[1]: row[2] for row in shown})
        found = [(stream, it) for _, stream, it in shown if stream not in declined or player in it.organisers]
        return [
            FoundTournament(**asdict(heading), part=None if stream in declined else part_in(state, player))
            for heading, (stream, state) in zip(await self._listings(found), found, strict=True)
        ], following

    async def record(self, stream: str, *, witnessed: bool = False) -> Record:
        stored = await self._journal.stored(stream)
        names = await self._records.names(_named_in_record(stored))
        shown = shown_entries(stored, TOURNAMENT, None)
        return await self._records.record(stored, shown, names, witnessed=witnessed)

    async def _listings(self, found: Sequence[tuple[str, Tournament]]) -> list[ListedTournament]:
        titles = await texts_to_show(self._pool, [tournament.terms.name for _, tournament in found])
        names = await self._directory.names({who for _, tournament in found for who in tournament.organisers})
        return [listed(stream, state, titles[state.terms.name], names) for stream, state in found]

    async def _season_and_standings(self, folded: Folded[Tournament]) -> tuple[Season, list[Standing]]:
        await self._follower.settle("tournaments", "lobby", "leagues")
        async with self._pool.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
            season = await tournaments.read_season(db, folded.head.stream)
            if season and season.tournament.seq == folded.head.seq and await tournaments.keeps_up(db):
                return season, await tournaments.read_standings(db, folded.head.stream)
        # The read model stands still while it is being rebuilt, and may have moved past `folded`.
        season = await season_in_log(self._pool, folded.state)
        return season, standings(folded.state, season.results)


def _named_in_record(stored: StoredStream) -> list[PlayerId]:
    """As far as the genuine events tell."""
    events = genuine_events(stored, TOURNAMENT.event_types)
    if 1 not in events:
        return []
    tournament = fold(events.values())
    return list(dict.fromkeys((tournament.terms.organiser, *tournament.organisers, *tournament.entrants)))
