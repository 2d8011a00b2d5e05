"""Lists games from the lobby, with their players' names."""

from collections.abc import Sequence

from events.event import PlayerId
from events.store.database import Database
from games.state import Status
from projections.listing import ListedGame, Listing, listed, named_in
from projections.models import lobby
from service.blocks.asking import blocked_by, blockers_among
from service.declines import declined_games, declined_open_games
from service.log.follower import Follower
from service.paging import cut
from service.people.directory import Directory
from service.refusals import BadQuery

GAMES_AT_ONCE = 500


class GameLists:
    """A list first waits for the lobby to catch up, so it shows the asker's last action."""

    def __init__(self, db: Database, follower: Follower, directory: Directory) -> None:
        self._db = db
        self._follower = follower
        self._directory = directory

    async def player_called(self, name_or_id: str | None) -> PlayerId | None:
        """The player by whom a list is filtered, if any."""
        if name_or_id is None:
            return None
        if found := await self._directory.find(name_or_id):
            return found.id
        raise BadQuery(why=f"there is no player called {name_or_id[:200]}")

    async def page(
        self,
        status: Status | None,
        player: PlayerId | None,
        before: int | None,
        limit: int,
        *,
        tournament: str | None = None,
        ruleset: str | None = None,
    ) -> tuple[list[ListedGame], str | None]:
        """Newest first, with the `next` of the page."""
        await self._follower.settle()
        hidden = await self._declined_by(player) if player and status in (None, "open") else []
        rows = await lobby.page(
            self._db,
            status=status,
            player=player,
            before=before,
            limit=limit + 1,
            tournament=tournament,
            ruleset=ruleset,
            hidden=hidden,
        )
        shown, following = cut(rows, limit, lambda row: row.position)
        return await with_names(self._directory, [row.listing for row in shown]), following

    async def all_of(self, player: PlayerId) -> list[ListedGame]:
        """For an export, which has already waited for the lobby."""
        games: list[ListedGame] = []
        before = None
        while rows := await lobby.page(
            self._db, status=None, player=player, before=before, limit=GAMES_AT_ONCE
        ):
            games += await with_names(self._directory, [row.listing for row in rows])
            before = rows[-1].position
        return games

    async def unfinished(self, player: PlayerId) -> list[Listing]:
        await self._follower.settle()
        return await lobby.unfinished(self._db, player)

    async def waiting_for(self, player: PlayerId) -> tuple[list[ListedGame], list[ListedGame]]:
        """The games in which it is their turn, most urgent first, and those to which they are invited."""
        games = await self.unfinished(player)
        turns = sorted((game for game in games if game.mover == player), key=lambda game: str(game.deadline))
        invitations = await unblocked(self._db, player, [game for game in games if is_guest(game, player)])
        return await with_names(self._directory, turns), await with_names(self._directory, invitations)

    async def _declined_by(self, player: PlayerId) -> list[int]:
        """The positions of the open games that keep a seat for them in vain."""
        rows = await lobby.find(self._db, await declined_open_games(self._db, player))
        return [row.position for row in rows.values() if is_guest(row.listing, player)]


def is_guest(game: Listing, player: PlayerId) -> bool:
    return player in game.invited and player not in game.players


async def unblocked(db: Database, player: PlayerId, games: Sequence[Listing]) -> list[Listing]:
    """Without the invitations that the player has declined, or where guest or host has blocked the other."""
    hosts = {game.id: game.creator for game in games if is_guest(game, player)}
    if not hosts:
        return list(games)
    blocked = await blocked_by(db, player) | await blockers_among(db, hosts.values(), player)
    declined = await declined_games(db, player, hosts)
    return [game for game in games if hosts.get(game.id) not in blocked and game.id not in declined]


async def with_names(directory: Directory, listings: Sequence[Listing]) -> list[ListedGame]:
    names = await directory.names({player for listing in listings for player in named_in(listing)})
    return [listed(listing, names) for listing in listings]
