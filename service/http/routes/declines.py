"""Declining an invitation to a game or a tournament."""

from events.instant import HOUR, MINUTE
from projections.view import Person
from service.declines import Declined, DeclinedGame, Declines
from service.http.routing import Routes
from service.limits import Rate

ROUTES = Routes("Players")

DECLINES = Rate("declined invitations", 600, HOUR)
READINGS = Rate("readings of declines", 3000, MINUTE)


@ROUTES.post("/games/{game}/decline", status=204, rate=DECLINES)
async def decline_game(declines: Declines, player: Person, game: str) -> None:
    """Decline my invitation to a game. Its creator is told, and I can still join."""
    await declines.decline_game(game, player.id)


@ROUTES.get("/games/{game}/declines", rate=READINGS)
async def game_declines(declines: Declines, game: str) -> DeclinedGame:
    """The guests who have declined their invitation to a game."""
    return await declines.of_game(game)


@ROUTES.post("/tournaments/{tournament}/decline", status=204, rate=DECLINES)
async def decline_tournament(declines: Declines, player: Person, tournament: str) -> None:
    """Decline my invitation to a tournament. Its organiser is told, and I can still enter."""
    await declines.decline_tournament(tournament, player.id)


@ROUTES.get("/tournaments/{tournament}/declines", rate=READINGS)
async def tournament_declines(declines: Declines, tournament: str) -> Declined:
    """The guests who could still enter a tournament, but have declined."""
    return await declines.of_tournament(tournament)
