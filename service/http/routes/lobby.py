"""Lists of games."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from games.state import Status
from projections.listing import ListedGame
from projections.view import Person
from service.http.requests import BadQuery
from service.http.routing import Routes
from service.paging import After
from service.people.directory import Directory
from service.play.feature import Gameplay
from service.site import Site

ROUTES = Routes("Games")


class GameFilter(Struct, frozen=True):
    status: Status | None = None
    player: Annotated[str | None, Meta(description="A name or an id")] = None
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50

    async def player_id(self, directory: Directory) -> PlayerId | None:
        if self.player is None:
            return None
        if found := await directory.find(self.player):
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
async def list_games(site: Site, play: Gameplay, query: GameFilter) -> GamePage:
    """Games, newest first."""
    player = await query.player_id(site.directory)
    return GamePage(*await play.lists.page(query.status, player, query.after, query.limit))


@ROUTES.get("/me")
async def me(play: Gameplay, player: Person) -> Me:
    """Who I am, and what waits for me."""
    return Me(player, *await play.lists.waiting_for(player.id))
