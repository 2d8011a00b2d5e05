"""Cheats as an operator can, with the server's own key and database."""

from events.game import Seat
from games.leaving import surrender
from service.settings import Settings
from service.site import open_site


async def forge_surrender(settings: Settings, game: str, seat: Seat) -> int:
    """Goes round `decide`, and so round the seat's lock. Gives the number of the forged event."""
    async with open_site(settings) as site:
        stored = await site.games.change(game, lambda state, at: surrender(state, seat, at), site.clock())
        await site.follower.settle_ledger()
        return stored.entries[0].seq
