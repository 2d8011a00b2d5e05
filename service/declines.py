"""Keeps which invitations their guests have declined. A decline changes no rule: the guest can still join."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from events.entry import read_event
from events.event import PlayerId
from events.instant import Instant
from events.store.by_type import TO_THE_END, entries_of_types
from events.store.database import Database
from events.tournament import EntrantsInvited
from games.places import Places
from games.refusals import WrongMoment
from games.state import Game
from games.tournament.state import Tournament
from projections.stream_kinds import TOURNAMENT
from projections.tournament.view import part_in
from projections.view import Person, person
from service.bills import charge
from service.feature import Caller, Feature
from service.notices.direct import tell_of_decline
from service.people.blocks import has_blocked
from service.site import Site

AT_CREATION = 1  # the `seq` of an invitation that is one of the terms
SCAN_SECONDS = 2e-6  # for each event among which Postgres looks for invitations


class NoInvitation(WrongMoment):
    message = "No invitation to this is waiting for your answer."


class Declined(Struct, frozen=True):
    declined: Annotated[
        list[Person], Meta(description="Who has declined and not joined since, earliest first")
    ]


class DeclinedGame(Declined, frozen=True):
    cannot_fill: Annotated[
        bool, Meta(description="It is open, and starts only if one of them joins after all")
    ]


class Decline(Struct, frozen=True):
    game: str | None
    tournament: str | None
    at: Instant


class DeclinesExport(Struct, frozen=True):
    declines: list[Decline]


class Declines(Feature):
    export_type = DeclinesExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._directory = site.directory
        self._games = site.games
        self._tournaments = site.journal(TOURNAMENT)

    async def decline_game(self, stream: str, guest: PlayerId) -> None:
        game = (await self._games.current(stream)).state
        terms = game.terms
        if game.status == "open" and guest in Places.of(game).awaited_guests:
            await self._keep(stream, guest, AT_CREATION, terms.creator, terms.ruleset, None)
        elif guest not in await self._absent_from(stream, game):
            raise NoInvitation

    async def decline_tournament(self, stream: str, guest: PlayerId) -> None:
        tournament = (await self._tournaments.current(stream)).state
        if part_in(tournament, guest) != "invited":
            raise NoInvitation
        invitation = (await _invitations(self._pool, {stream: tournament}))[stream].get(guest, AT_CREATION)
        terms = tournament.terms
        await self._keep(stream, guest, invitation, tournament.organiser, terms.games.ruleset, terms.name)

    async def of_game(self, stream: str) -> DeclinedGame:
        game = (await self._games.current(stream)).state
        absent = await self._absent_from(stream, game)
        cannot_fill = game.status == "open" and _needs_any(Places.of(game), absent)
        return DeclinedGame(await self._people(absent), cannot_fill)

    async def of_tournament(self, stream: str) -> Declined:
        tournament = (await self._tournaments.current(stream)).state
        return Declined(await self._people(await declined_guests(self._pool, stream, tournament)))

    async def export(self, caller: Caller) -> DeclinesExport:
        rows = await self._pool.fetch(
            "SELECT stream, in_tournament, at FROM declines WHERE player = $1 ORDER BY at, stream",
            caller.player.id,
        )
        return DeclinesExport(
            [
                Decline(None, stream, at) if in_tournament else Decline(stream, None, at)
                for stream, in_tournament, at in rows
            ]
        )

    async def _keep(
        self, stream: str, guest: PlayerId, invitation: int, host: PlayerId, ruleset: str, title: str | None
    ) -> None:
        """The host is told once for each invitation. `title` is None for a game."""
        now = self._clock()
        async with self._pool.acquire() as db, db.transaction():
            is_new = await db.fetchval(
                """INSERT INTO declines SELECT $1, id, $3, $4, $5 FROM players WHERE id = $2 FOR KEY SHARE
                   ON CONFLICT (stream, player) DO UPDATE SET invitation = $4, at = $5
                   WHERE declines.invitation < $4 RETURNING true""",
                stream,
                guest,
                title is not None,
                invitation,
                now,
            )
            if is_new and host != guest and not await has_blocked(db, host, guest):
                await tell_of_decline(db, now, host, guest, stream, ruleset, title)

    async def _absent_from(self, stream: str, game: Game) -> list[PlayerId]:
        rows = await self._pool.fetch(
            "SELECT player FROM declines WHERE stream = $1 ORDER BY at, player", stream
        )
        return [guest for (guest,) in rows if game.seat_of(guest) is None]

    async def _people(self, guests: list[PlayerId]) -> list[Person]:
        names = await self._directory.names(guests)
        return [person(guest, names) for guest in guests]


async def declined_games(db: Database, player: PlayerId, games: Collection[str]) -> set[str]:
    """Those of these games whose invitation the player has declined, whether or not they joined later."""
    rows = await db.fetch(
        "SELECT stream FROM declines WHERE player = $1 AND stream = ANY($2::text[])", player, list(games)
    )
    return {stream for (stream,) in rows}


async def declined_open_games(db: Database, player: PlayerId) -> list[str]:
    """As `declined_games`, among all that the lobby has as open."""
    rows = await db.fetch(
        "SELECT game FROM declines JOIN lobby ON game = stream WHERE player = $1 AND status = 'open'", player
    )
    return [game for (game,) in rows]


async def declined_guests(db: Database, stream: str, tournament: Tournament) -> list[PlayerId]:
    """Those whom the tournament awaits on an invitation that they have declined, earliest first."""
    if tournament.is_over or not tournament.invited:
        return []
    rows = await db.fetch(
        "SELECT player, invitation FROM declines WHERE stream = $1 ORDER BY at, player", stream
    )
    awaited = {guest: invitation for guest, invitation in rows if part_in(tournament, guest) == "invited"}
    latest = (await _invitations(db, {stream: tournament}))[stream] if awaited else {}
    return [guest for guest in awaited if awaited[guest] >= latest.get(guest, AT_CREATION)]


async def declined_tournaments(
    db: Database, player: PlayerId | None, tournaments: Mapping[str, Tournament]
) -> set[str]:
    """Those of these tournaments that await the player, on an invitation that the player has declined."""
    inviting = [stream for stream, state in tournaments.items() if part_in(state, player) == "invited"]
    if player is None or not inviting:
        return set()
    rows = await db.fetch(
        "SELECT stream, invitation FROM declines WHERE player = $1 AND stream = ANY($2::text[])",
        player,
        inviting,
    )
    latest = await _invitations(db, {stream: tournaments[stream] for stream, _ in rows})
    return {stream for stream, invitation in rows if invitation >= latest[stream].get(player, AT_CREATION)}


async def ask_again(db: Database, tournament: str, guests: Collection[PlayerId]) -> None:
    """For an organiser who invites guests that are still awaited: the log takes no second invitation."""
    await db.execute(
        "DELETE FROM declines WHERE stream = $1 AND player = ANY($2::text[])", tournament, guests
    )


async def _invitations(db: Database, tournaments: Mapping[str, Tournament]) -> dict[str, dict[PlayerId, int]]:
    """For each tournament, the `seq` at which each guest was last invited, if that was after its creation."""
    charge(SCAN_SECONDS * sum(tournament.seq for tournament in tournaments.values()))
    found = await entries_of_types(db, [EntrantsInvited], [(stream, TO_THE_END) for stream in tournaments])
    return {
        stream: {
            guest: entry.seq
            for entry in entries
            if isinstance(event := read_event(entry), EntrantsInvited)
            for guest in event.players
        }
        for stream, entries in zip(tournaments, found, strict=True)
    }


def _needs_any(places: Places, absent: Collection[PlayerId]) -> bool:
    """Strangers get only the seats beyond those that are kept, and there may be more guests than seats."""
    awaited = set(places.awaited)
    return len(awaited.difference(absent)) < min(len(awaited), places.empty)
