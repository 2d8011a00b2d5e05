"""The terminal's client in this process, behind a proxy that can treat it as an operator might."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer as Listening

from service.client import account
from service.client.connection import Connection
from service.client.keyring import Keyring
from service.client.saved_files import SavedFiles
from service.client.table import Table
from tests.support.api import PASSWORD
from tests.support.signing import Key, SignedTable


@asynccontextmanager
async def proxy_to(server):
    """Its hooks get each POST's path and body, and `posts` lists those.

    `meddle` gives the body to pass on. `instead` may give a response of its own. `drops` says whether the
    request is lost, and `loses` whether its answer is. `reads` gets each GET's path, and may give a response.
    """

    async def relay(request):
        path, body, is_post = request.path, await request.read(), request.method == "POST"
        if is_post:
            proxy.posts.append((path, body))
            if (response := await proxy.instead(path, body)) is not None:
                return response
            if proxy.drops(path, body):
                request.transport.abort()
                return web.Response()
            body = proxy.meddle(path, body)
        elif (response := await proxy.reads(path)) is not None:
            return response
        names = "Authorization", "Idempotency-Key"
        headers = {name: request.headers[name] for name in names if name in request.headers}
        answer = await server.send(request.method, request.path_qs, root="", data=body, headers=headers)
        if is_post and proxy.loses(path, body):
            request.transport.abort()
        return web.Response(status=answer.status, body=answer.body)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", relay)
    async with Listening(app) as proxy:
        proxy.posts, proxy.url = [], str(proxy.make_url(""))
        proxy.meddle, proxy.instead = lambda path, body: body, lambda path, body: asyncio.sleep(0)
        proxy.drops = proxy.loses = lambda path, body: False
        proxy.reads = lambda path: asyncio.sleep(0)
        yield proxy


def refusing(status, code, detail="No."):
    async def instead(path, body):
        return web.json_response({"code": code, "detail": detail}, status=status)

    return instead


def failing(status, ending=""):
    """A hook for `reads` or `instead` that answers as a bare proxy does."""

    async def hook(path, body=None):
        return web.Response(status=status) if path.endswith(ending) else None

    return hook


class Device:
    """One machine on which Ana is signed in. `told` has all that its tables have said."""

    @classmethod
    async def at(cls, url, folder):
        device = cls()
        device.told, device.saved = [], SavedFiles(folder)
        device.connection = Connection(url, lambda note: None)
        await asyncio.to_thread(device.connection.get, "/rulesets", dict)
        signing_in = device.connection, device.saved, "Ana", PASSWORD, lambda: True
        device.player = (await asyncio.to_thread(account.sign_in, *signing_in)).id
        device.keyring = Keyring(device.saved, device.player)
        return device

    async def sit(self, game):
        """As after a restart: the table knows only what is on disk."""
        table = Table(self.connection, self.saved, game, self.player, self.told.append)
        await asyncio.to_thread(table.sit)
        return table

    async def facing(self, rival, key=None, **terms):
        """A signed game in which it is Ana's move: her table, and the rival's, who has seat 0."""
        view = await rival.post("/games", {"ruleset": "classic", "format": 2, **terms})
        other = SignedTable(view["id"], [rival, rival], [key or Key(), None])
        await rival.post(f"{other.path}/join", other.keys[0].joining(view, rival.id))
        table = await self.sit(other.id)
        if table.checked.game.to_move == 0:
            await other.act(type="pass")
            await asyncio.to_thread(table.refresh)
        return table, other

    def heard(self, words):
        return [news for news in self.told if words in news]
