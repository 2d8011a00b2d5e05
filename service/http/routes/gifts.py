"""Giving a player more time in a game."""

from aiohttp import web

from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routing import Routes
from service.limits import ACTIONS
from service.play.feature import Gameplay
from service.play.gifts import GivenTime, NewGift
from service.play.moves import Acted

ROUTES = Routes("Games")


@ROUTES.post(
    "/games/{game}/time",
    rate=ACTIONS,
    headers={"Idempotency-Key": "Sending the same request and key again gives no time twice"},
)
async def give_time(
    play: Gameplay, arbitration: Arbitration, request: web.Request, player: Person, game: str, body: NewGift
) -> Acted:
    """As an opponent, an organiser or an arbiter, add to a seat's bank for the rest of the game."""
    key = request.headers.get("Idempotency-Key")
    acted = await play.gifts.give(game, player.id, body, key, arbitration.arbiters)
    play.spectators.charge_for_move(game)
    return acted


@ROUTES.get("/games/{game}/time")
async def given_time(play: Gameplay, arbitration: Arbitration, player: Person | None, game: str) -> GivenTime:
    """The time that has been given in a game, and how much you can give."""
    return await play.gifts.given(game, player.id if player else None, arbitration.arbiters)
