"""Lists of games."""

from typing import Annotated

from msgspec import Meta, Struct

from games.state import Status
from projections.listing import ListedGame
from projections.view import Person
from service.http.routing import Routes
from service.paging import After
from service.play.feature import Gameplay

ROUTES = Routes("Games")


class GameFilter(Struct, frozen=True):
    status: Status | None = None
    player: Annotated[str | None, Meta(description="A name or an id")] = None
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50
    tournament: Annotated[str | None, Meta(description="An id. An unknown one gives an empty list")] = None
    ruleset: Annotated[str | None, Meta(description="A name. An unknown one gives an empty list")] = None


class GamePage(Struct, frozen=True):
    games: list[ListedGame]
    next: str | None


class Me(Struct, frozen=True):
    player: Person
    games: Annotated[list[ListedGame], Meta(description="Those that wait for my move, most urgent first")]
    invitations: Annotated[list[ListedGame], Meta(description="Open games that keep a seat for me")]


@ROUTES.get("/games")
async def list_games(play: Gameplay, query: GameFilter) -> GamePage:
    """Games, newest first."""
    player = await play.lists.player_called(query.player)
    page = await play.lists.page(
        query.status, player, query.after, query.limit, tournament=query.tournament, ruleset=query.ruleset
    )
    return GamePage(*page)


@ROUTES.get("/me")
async def me(play: Gameplay, player: Person) -> Me:
    """Who I am, and what waits for me."""
    return Me(player, *await play.lists.waiting_for(player.id))
