"""Evidence of fair play across one player's games."""

from projections.view import Person
from service.fair_play.feature import FairPlay, FairPlayEvidence
from service.http.routing import Routes

ROUTES = Routes("Disputes")


@ROUTES.get("/players/{name}/fair-play")
async def get_fair_play(fair_play: FairPlay, player: Person, name: str) -> FairPlayEvidence:
    """For arbiters: a player's best plays, rare words and hidden bonuses, beside other players and the bots.

    The figures accuse nobody. Asking has the finished games counted in the background, this player's first.
    """
    return await fair_play.evidence(player.id, name)
