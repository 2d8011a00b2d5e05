"""Watching a game over a WebSocket."""

from aiohttp import web

from games.refusals import Malformed
from service.http.routes.history import AfterEvent
from service.http.routing import Routes, address_of
from service.log.watchers import Watcher
from service.play.feature import Gameplay

ROUTES = Routes("Games")


class WebSocketNeeded(Malformed):
    message = "This address is a WebSocket."


@ROUTES.get("/games/{game}/live", status=101, seconds=None)
async def watch(play: Gameplay, request: web.Request, game: str, query: AfterEvent) -> web.StreamResponse:
    """A WebSocket of entries, one a text frame: those after `after`, then each new one.

    Everyone gets the same bytes, never with `opened`. After a break, come back with the last `seq` seen.
    """
    query.require_within(await play.spectators.last_seq(game))
    # Compression would cost 260 KB a socket, and frames could not be shared.
    socket = web.WebSocketResponse(compress=False, heartbeat=30, max_msg_size=1024)
    if not socket.can_prepare(request) or request.transport is None:
        raise WebSocketNeeded
    watcher = Watcher(socket, request.transport, query.after)
    with play.spectators.admitted(address_of(request)):
        await socket.prepare(request)
        with play.spectators.watching(game, watcher):
            async for _ in socket:
                pass
    return socket
