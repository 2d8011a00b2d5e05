"""Playing a turn, and trying one out."""

from aiohttp import web

from games.actions import Action, Placement
from projections.turns import Play
from projections.view import Person
from service.http.requests import MINIMAL, prefers_minimal
from service.http.routing import Routes, json_response
from service.limits import ACTIONS, PREVIEWS
from service.play.feature import Gameplay
from service.play.moves import Acted

ROUTES = Routes("Games")


@ROUTES.post(
    "/games/{game}/actions",
    rate=ACTIONS,
    answer=Acted,
    headers={"Prefer": f"With `{MINIMAL}`, the answer has only `events` and `receipt`"},
)
async def act(play: Gameplay, request: web.Request, player: Person, game: str, body: Action) -> web.Response:
    """Place, swap, pass or surrender.

    Sending the same action again is safe: it gives the same events and receipt, and stores nothing.
    """
    if prefers_minimal(request):
        answer = json_response(await play.moves.act_briefly(game, player.id, body))
        answer.headers["Preference-Applied"] = MINIMAL
    else:
        answer = json_response(await play.moves.act(game, player.id, body))
    play.spectators.charge_for_move(game)
    return answer


@ROUTES.post("/games/{game}/preview", rate=PREVIEWS)
async def preview(play: Gameplay, player: Person, game: str, body: Placement) -> Play:
    """The words and score of a play by the bonuses that you can see, in or out of turn. Stores nothing."""
    return await play.moves.preview(game, player.id, body)
