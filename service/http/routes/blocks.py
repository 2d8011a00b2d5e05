"""Blocking and unblocking a player."""

from events.instant import HOUR, MINUTE
from projections.view import Person
from service.blocks.feature import BlockList, Blocks
from service.http.routing import Routes
from service.limits import Rate

ROUTES = Routes("Players")

CHANGES = Rate("changes to blocks", 300, HOUR)
READINGS = Rate("readings of blocks", 600, MINUTE)


@ROUTES.get("/me/blocks", rate=READINGS)
async def list_blocks(blocks: Blocks, player: Person) -> BlockList:
    """The players whom I have blocked, latest first."""
    return await blocks.list_of(player.id)


@ROUTES.post("/me/blocks/{name}", status=204, rate=CHANGES)
async def block_player(blocks: Blocks, player: Person, name: str) -> None:
    """Stop a player's invitations and messages, and keep them out of my open games. An id will do too."""
    await blocks.block(player.id, name)


@ROUTES.route("DELETE", "/me/blocks/{name}", status=204, rate=CHANGES)
async def unblock_player(blocks: Blocks, player: Person, name: str) -> None:
    """Lift my block on a player. An id will do for the name."""
    await blocks.unblock(player.id, name)
