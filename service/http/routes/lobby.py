"""Lists of games."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.listing import ListedGame
from projections.view import Person
from service.http.routing import Routes
from service.play.feature import Gameplay
from service.play.lists import OrderedFilter

ROUTES = Routes("Games")


class GamePage(Struct, frozen=True):
    games: list[ListedGame]
    next: str | None


class Me(Struct, frozen=True):
    player: Person
    games: Annotated[list[ListedGame], Meta(description="Those that wait for my move, most urgent first")]
    invitations: Annotated[list[ListedGame], Meta(description="Open games that keep a seat for me")]


@ROUTES.get("/games")
async def list_games(play: Gameplay, query: OrderedFilter) -> GamePage:
    """Games, newest first. An open game that is joined by link is left out."""
    return GamePage(*await play.lists.page(query))


@ROUTES.get("/me/lobby")
async def my_lobby(play: Gameplay, player: Person, query: OrderedFilter) -> GamePage:
    """Like `/games`, but with my own games that it leaves out, and with what I may do about each open one."""
    return GamePage(*await play.lists.page(query, player.id))


@ROUTES.get("/me")
async def me(play: Gameplay, player: Person) -> Me:
    """Who I am, and what waits for me."""
    return Me(player, *await play.lists.waiting_for(player.id))
