"""Lists of games."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from games.state import Status
from projections.listing import ListedGame, Listing, listed, named_in
from projections.models import lobby
from projections.view import Person
from service.http.paging import After, cut
from service.http.requests import BadQuery
from service.http.routing import Routes
from service.site import Site

ROUTES = Routes("Games")


class GameFilter(Struct, frozen=True):
    status: Status | None = None
    player: Annotated[str | None, Meta(description="A name or an id")] = None
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50

    async def player_id(self, site: Site) -> PlayerId | None:
        if self.player is None:
            return None
        if found := await site.directory.find(self.player):
            return found.id
        raise BadQuery(why=f"there is no player called {self.player[:200]}")


class GamePage(Struct, frozen=True):
    games: list[ListedGame]
    next: str | None


class Me(Struct, frozen=True):
    player: Person
    games: Annotated[list[ListedGame], Meta(description="Those that wait for my move, most urgent first")]
    invitations: Annotated[list[ListedGame], Meta(description="Open games that keep a seat for me")]


@ROUTES.get("/games")
async def list_games(site: Site, query: GameFilter) -> GamePage:
    """Games, newest first."""
    player = await query.player_id(site)
    await site.follower.settle()
    rows = await lobby.page(
        site.pool, status=query.status, player=player, before=query.after, limit=query.limit + 1
    )
    shown, following = cut(rows, query.limit, lambda row: row.position)
    return GamePage(await with_names(site, [row.listing for row in shown]), following)


@ROUTES.get("/me")
async def me(site: Site, player: Person) -> Me:
    """Who I am, and what waits for me."""
    await site.follower.settle()
    games = await lobby.unfinished(site.pool, player.id)
    waiting = sorted((game for game in games if game.mover == player.id), key=lambda game: str(game.deadline))
    invitations = [game for game in games if player.id in game.invited and player.id not in game.players]
    return Me(player, await with_names(site, waiting), await with_names(site, invitations))


async def with_names(site: Site, listings: Sequence[Listing]) -> list[ListedGame]:
    names = await site.directory.names({player for listing in listings for player in named_in(listing)})
    return [listed(listing, names) for listing in listings]
