"""Watching a game over a WebSocket."""

from contextlib import suppress

from aiohttp import web

from games.refusals import Malformed
from service.bills import end_turn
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
    last = await play.spectators.last_seq(game)
    query.require_within(last)
    # Compression would cost 260 KB a socket, and frames could not be shared.
    socket = web.WebSocketResponse(compress=False, heartbeat=30, autoping=False, max_msg_size=1024)
    if not socket.can_prepare(request) or request.transport is None:
        raise WebSocketNeeded
    watcher = Watcher(socket, request.transport, query.after)
    with play.spectators.admitted(address_of(request)):
        missed = await play.spectators.missed(game, query.after) if query.after < last else (b"", last)
        await socket.prepare(request)
        with suppress(ConnectionError):
            watcher.send(*missed)
            del missed  # The socket may stay open for days.
            await request.writer.drain()
            end_turn()
            await play.spectators.watch(game, watcher)
    return socket
