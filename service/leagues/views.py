"""Shows leagues: one, a page of them, one season, a player's seasons, or the record of one."""

from collections.abc import Sequence

from msgspec.structs import asdict

from events.event import PlayerId
from events.league import MemberSignedUp
from events.store.database import Pool
from events.store.streams import head_seqs
from games.league.state import League, LeagueSeason
from games.tournament.state import Tournament
from projections.as_stored import genuine_events, shown_entries
from projections.league.seasons import (
    Divisions,
    PlayedSeason,
    SeasonView,
    end_of,
    season_view,
    tables_of,
    went,
)
from projections.league.tables import final_table
from projections.league.view import (
    FoundLeague,
    LeaguePart,
    LeagueView,
    ListedLeague,
    listed,
    own_part,
    prospect,
    sign_ups,
)
from projections.models import leagues, tournaments
from projections.record import Record
from projections.stream_kinds import LEAGUE
from projections.texts import texts_to_show
from projections.view import person
from service.clock import Clock
from service.log.follower import Follower
from service.log.journal import Journal
from service.log.records import Records
from service.paging import cut
from service.people.directory import Directory
from service.refusals import NotFound
from service.tournaments.progress import season_in_log

MOST_SEASONS = 100  # in one player's list, from as many leagues at most


class LeagueViews:
    def __init__(
        self,
        journal: Journal[League],
        divisions: Journal[Tournament],
        pool: Pool,
        follower: Follower,
        directory: Directory,
        records: Records,
        clock: Clock,
    ) -> None:
        self._journal = journal
        self._tournaments = divisions
        self._pool = pool
        self._follower = follower
        self._directory = directory
        self._records = records
        self._clock = clock

    async def view(self, stream: str) -> LeagueView:
        folded = await self._journal.current(stream)
        league = folded.state
        members = league.coming.members if league.coming else {}
        names = await self._directory.names({*members, *league.invited, *league.barred})
        texts = await texts_to_show(self._pool, [league.description] if league.description else [])
        latest, divisions = league.latest, await self._divisions(league.latest)
        tables = tables_of(latest, divisions) if latest else []
        await self._follower.settle("ratings")
        ratings = await leagues.ratings(self._pool, members, league.terms.games.ruleset)
        [heading] = await self._listings([(stream, league)])
        return LeagueView(
            **asdict(heading),
            created=folded.created,
            head=folded.head.hash,
            description=league.description and texts[league.description],
            season_ends=end_of(latest, divisions) if latest else None,
            invited=[person(guest, names) for guest in league.invited],
            barred=[person(who, names) for who in league.barred],
            sign_ups=sign_ups(league, tables, names, ratings),
        )

    async def season(self, stream: str, number: int) -> SeasonView:
        league = (await self._journal.current(stream)).state
        if (season := league.season(number)) is None:
            raise NotFound(what="season")
        names = await self._directory.names(season.members)
        return season_view(league, season, await self._divisions(season), names)

    async def own_part(self, stream: str, player: PlayerId) -> LeaguePart:
        league = (await self._journal.current(stream)).state
        are_final = player in league.organisers and await self.tables_are_final(league)
        return own_part(league, player, self._clock(), tables_are_final=are_final)

    async def tables_are_final(self, league: League) -> bool:
        divisions = await self._divisions(league.latest)
        final = [stream for stream, division in divisions.items() if final_table(stream, division)]
        return len(final) == len(league.latest.divisions if league.latest else ())

    async def page(
        self, player: PlayerId | None, before: int | None, limit: int
    ) -> tuple[list[FoundLeague], str | None]:
        """Newest first, with the `next` of the page."""
        await self._follower.settle("leagues")
        rows = await leagues.page(self._pool, player=player, before=before, limit=limit + 1)
        shown, following = cut(rows, limit, lambda row: row[0])
        found = [(stream, league) for _, stream, league in shown]
        return [
            FoundLeague(**asdict(heading), part=prospect(league, player))
            for heading, (_, league) in zip(await self._listings(found), found, strict=True)
        ], following

    async def seasons_of_named(self, name_or_id: str) -> list[PlayedSeason]:
        player = await self._directory.require(name_or_id)
        return await self.seasons_of(player.id)

    async def seasons_of(self, player: PlayerId) -> list[PlayedSeason]:
        """The latest to end comes first."""
        await self._follower.settle("leagues", "tournaments")
        found = await leagues.page(self._pool, player=player, before=None, limit=MOST_SEASONS)
        played = [
            (stream, league, season, number, season.divisions[number - 1])
            for _, stream, league in found
            for season in league.seasons
            if (number := season.division_of(player))
        ]
        played = sorted(played, key=lambda it: it[2].ends, reverse=True)[:MOST_SEASONS]
        titles = await texts_to_show(self._pool, [league.terms.name for _, _, league in found])
        places = await leagues.places(self._pool, player, [division.stream for *_, division in played])
        return [
            PlayedSeason(
                league=stream,
                name=titles[league.terms.name],
                ruleset=league.terms.games.ruleset,
                season=season.number,
                ends=season.ends,
                division=number,
                tournament=division.stream,
                status=places[division.stream][0],
                place=places[division.stream][1],
                members=len(division.players),
                went=went(league, season, player),
            )
            for stream, league, season, number, division in played
            if division.stream in places
        ]

    async def record(self, stream: str, *, witnessed: bool) -> Record:
        stored = await self._journal.stored(stream)
        members = {joined.player for joined in genuine_events(stored, [MemberSignedUp]).values()}
        names = await self._records.names(sorted(members))
        return await self._records.record(
            stored, shown_entries(stored, LEAGUE, None), names, witnessed=witnessed
        )

    async def _listings(self, found: Sequence[tuple[str, League]]) -> list[ListedLeague]:
        titles = await texts_to_show(self._pool, [league.terms.name for _, league in found])
        names = await self._directory.names({who for _, league in found for who in league.organisers})
        return [listed(stream, league, titles[league.terms.name], names) for stream, league in found]

    async def _divisions(self, season: LeagueSeason | None) -> Divisions:
        if season is None:
            return {}
        await self._follower.settle("tournaments")
        async with self._pool.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
            if await tournaments.keeps_up(db):
                found = {it.stream: await tournaments.read_season(db, it.stream) for it in season.divisions}
                return {stream: division for stream, division in found.items() if division}
        # The read model stands still while it is being rebuilt.
        return {
            stream: await season_in_log(self._pool, (await self._tournaments.current(stream)).state)
            for stream in await head_seqs(self._pool, [it.stream for it in season.divisions])
        }
