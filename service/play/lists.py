"""Lists games from the lobby, with their players' names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from games.state import Status
from projections.deferred_invitations import deferred_among
from projections.listing import ListedGame, Listing, listed, named_in
from projections.models import lobby
from projections.view import SeatRights
from service.declines import declined_games, declined_open_games
from service.log.follower import Follower
from service.paging import After, cut
from service.people.blocks import blocked_by, blockers_among
from service.people.directory import Directory
from service.play.admission import Admission
from service.play.holds import Holds
from service.refusals import BadQuery

GAMES_AT_ONCE = 500


class GameFilter(Struct, frozen=True):
    status: Status | None = None
    player: Annotated[str | None, Meta(description="A name or an id")] = None
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50
    tournament: Annotated[str | None, Meta(description="An id. An unknown one gives an empty list")] = None
    ruleset: Annotated[str | None, Meta(description="A name. An unknown one gives an empty list")] = None


class OrderedFilter(GameFilter, frozen=True):
    order: Annotated[
        Literal["created", "ended"], Meta(description="`ended` needs `status=ended`, and can have `player`")
    ] = "created"


class GameLists:
    """A list first waits for the lobby to catch up, so it shows the asker's last action."""

    def __init__(
        self, db: Database, follower: Follower, directory: Directory, admission: Admission, holds: Holds
    ) -> None:
        self._db = db
        self._follower = follower
        self._directory = directory
        self._admission = admission
        self._holds = holds

    async def player_called(self, name_or_id: str | None) -> PlayerId | None:
        """The player by whom a list is filtered, if any."""
        if name_or_id is None:
            return None
        if found := await self._directory.find(name_or_id):
            return found.id
        raise BadQuery(why=f"there is no player called {name_or_id[:200]}")

    async def page(
        self, wanted: OrderedFilter, viewer: PlayerId | None = None
    ) -> tuple[list[ListedGame], str | None]:
        """With the `next` of the page. Without a viewer, it is what anyone may see."""
        player = await self.player_called(wanted.player)
        await self._follower.settle("lobby")
        rows = await self._rows(wanted, player, viewer)
        shown, following = cut(rows, wanted.limit, lambda row: row.position)
        games = [row.listing for row in shown]
        if viewer and viewer == player:
            games = await unblocked(self._db, viewer, games)
        rights = await self._admission.rights_in(games, viewer)
        return await with_names(self._directory, games, rights), following

    async def all_of(self, player: PlayerId) -> list[ListedGame]:
        """For an export, which has already waited for the lobby."""
        games: list[ListedGame] = []
        before = None
        while rows := await lobby.page(
            self._db, status=None, player=player, before=before, limit=GAMES_AT_ONCE, viewer=player
        ):
            games += await with_names(self._directory, [row.listing for row in rows])
            before = rows[-1].position
        return games

    async def unfinished(self, player: PlayerId) -> list[Listing]:
        await self._follower.settle("lobby")
        return await lobby.unfinished(self._db, player)

    async def waiting_for(self, player: PlayerId) -> tuple[list[ListedGame], list[ListedGame]]:
        await self._follower.settle("lobby")
        turns, invitations = await turns_and_invitations(self._db, player)
        return await with_names(self._directory, turns), await with_names(self._directory, invitations)

    async def _rows(
        self, wanted: OrderedFilter, player: PlayerId | None, viewer: PlayerId | None
    ) -> list[lobby.Row]:
        if wanted.order == "ended":
            if wanted.status != "ended" or wanted.tournament or wanted.ruleset:
                raise BadQuery(why="`order=ended` needs `status=ended`, and no other filter but `player`")
            return await lobby.page_by_ending(
                self._db, player=player, before=wanted.after, limit=wanted.limit + 1
            )
        hidden = []
        if wanted.status in (None, "open"):
            hidden = await self._held_from(viewer) + (await self._declined_by(player) if player else [])
        return await lobby.page(
            self._db,
            status=wanted.status,
            player=player,
            before=wanted.after,
            limit=wanted.limit + 1,
            tournament=wanted.tournament,
            ruleset=wanted.ruleset,
            hidden=hidden,
            viewer=viewer,
        )

    async def _held_from(self, viewer: PlayerId | None) -> list[int]:
        """The positions of other people's games that wait for their creators."""
        held = await self._holds.all()
        return [
            row.position
            for row in ((await lobby.find(self._db, held)).values() if held else ())
            if row.listing.status == "open"
            and row.listing.creator not in row.listing.players
            and viewer not in (row.listing.creator, *row.listing.players)
        ]

    async def _declined_by(self, player: PlayerId) -> list[int]:
        """The positions of the open games that keep a seat for them in vain."""
        rows = await lobby.find(self._db, await declined_open_games(self._db, player))
        return [row.position for row in rows.values() if is_guest(row.listing, player)]


async def turns_and_invitations(db: Database, player: PlayerId) -> tuple[list[Listing], list[Listing]]:
    """The games in which it is their turn, most urgent first, and those to which they are invited."""
    games = await lobby.unfinished(db, player)
    turns = sorted((game for game in games if game.mover == player), key=lambda game: str(game.deadline))
    return turns, await unblocked(db, player, [game for game in games if is_guest(game, player)])


def is_guest(game: Listing, player: PlayerId) -> bool:
    return player in game.invited and player not in game.players


async def unblocked(db: Database, player: PlayerId, games: Sequence[Listing]) -> list[Listing]:
    """Without the invitations that are unsent or declined, or where guest or host has blocked the other."""
    hosts = {game.id: game.creator for game in games if is_guest(game, player)}
    if not hosts:
        return list(games)
    blocked = await blocked_by(db, player) | await blockers_among(db, hosts.values(), player)
    unsent = await unsent_invitations(db, [game for game in games if game.id in hosts])
    void = unsent | await declined_games(db, player, hosts)
    return [game for game in games if hosts.get(game.id) not in blocked and game.id not in void]


async def unsent_invitations(db: Database, games: Iterable[Listing]) -> set[str]:
    """Those of these games whose guests are not to be told, since the creator has not joined."""
    return await deferred_among(db, [it.id for it in games if it.invited and it.creator not in it.players])


async def with_names(
    directory: Directory, listings: Sequence[Listing], rights: Mapping[str, SeatRights] = {}
) -> list[ListedGame]:
    names = await directory.names({player for listing in listings for player in named_in(listing)})
    return [listed(listing, names, rights.get(listing.id)) for listing in listings]
