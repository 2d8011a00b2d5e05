"""Playing a turn, and trying one out."""

from games.actions import Action, Placement
from projections.turns import Play
from projections.view import Person
from service.http.routing import Routes
from service.limits import ACTIONS, PREVIEWS
from service.play.feature import Gameplay
from service.play.moves import Acted

ROUTES = Routes("Games")


@ROUTES.post("/games/{game}/actions", rate=ACTIONS)
async def act(play: Gameplay, player: Person, game: str, body: Action) -> Acted:
    """Place, swap, pass or surrender.

    Sending the same action again is safe: it gives the same events and receipt, and stores nothing.
    """
    acted = await play.moves.act(game, player.id, body)
    play.spectators.charge_for_move(game)
    return acted


@ROUTES.post("/games/{game}/preview", rate=PREVIEWS)
async def preview(play: Gameplay, player: Person, game: str, body: Placement) -> Play:
    """The words and score of a play by the bonuses that you can see, in or out of turn. Stores nothing."""
    return await play.moves.preview(game, player.id, body)
