"""The servers' two witnesses: a real Vortejo, and a key that cosigns anything. Each has a front of ours."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeAlias

import aiohttp
from aiohttp import web
from msgspec import Struct

from benchmarks.faults.client import NO_ANSWER
from benchmarks.faults.servers import Server, command
from events.cosignatures import Cosigner, WitnessKey
from events.notes import Note
from service.clock import system_clock
from service.http.server import address, listen
from service.postgres.cluster import private_cluster
from service.witness.submission import Submission


class Reply(Struct, frozen=True):
    status: int
    text: str = ""


Answering: TypeAlias = Callable[[str], Awaitable[Reply | None]]  # With no reply, the connection is cut.


class Witness:
    def __init__(
        self,
        key: WitnessKey,
        honestly: Answering,
        server: Server | None = None,
        cosigner: Cosigner | None = None,
    ) -> None:
        self.key = key
        self.server = server  # behind the real one
        self.cosigner = cosigner  # the private key of the other
        self.url = ""
        self.shown: set[str] = set()  # the text of each checkpoint that it was sent
        self.given: dict[bytes, str] = {}  # each honest cosignature, with the text that it is for
        self.refusals: list[str] = []  # of checkpoints, as inconsistent with what it had seen
        self.has_lied = False
        self._honestly = honestly
        self._trap: tuple[Answering, asyncio.Future[None]] | None = None
        self._one_trap = asyncio.Lock()

    @asynccontextmanager
    async def listening(self, host: str) -> AsyncIterator[None]:
        """The port stays ours even while the witness has vanished, so no checkpoint can reach a stranger."""
        app = web.Application()
        app.router.add_post("/add-checkpoint", self._handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            listener = listen(host, 0)
            self.url = address(listener)
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()

    async def add_log(self, key: str) -> None:
        if self.server:
            status, output = await command("witness", "add", key, *self.server.storage)
            if status:
                raise RuntimeError(f"The witness did not take the log's key:\n{output}")

    async def at_next(self, mishap: Answering) -> None:
        """Returns once a checkpoint has met this mishap, after any others that were waiting for one."""
        async with self._one_trap:
            over = asyncio.get_running_loop().create_future()
            self._trap = mishap, over
            try:
                await over
            finally:
                self._trap = None

    async def honest_reply(self, body: str) -> Reply | None:
        reply, text = await self._honestly(body), Submission.parse(body).note.text
        if reply and reply.status == HTTPStatus.OK:
            self.given.update((each.value, text) for each in Note.parse(f"{text}\n{reply.text}").signatures)
        elif reply and reply.status == HTTPStatus.UNPROCESSABLE_ENTITY:
            self.refusals.append(reply.text)
        return reply

    async def _handle(self, request: web.Request) -> web.Response:
        try:
            body = await request.text()
        except ConnectionError:  # Its server was killed.
            return web.Response()
        self.shown.add(Submission.parse(body).note.text)
        trap, self._trap = self._trap, None
        reply = await (trap[0] if trap else self.honest_reply)(body)
        if trap and not trap[1].done():
            trap[1].set_result(None)
        if reply is None and request.transport:
            request.transport.abort()
        return web.Response(status=reply.status, text=reply.text) if reply else web.Response()


@asynccontextmanager
async def witnesses(folder: Path, host: str, session: aiohttp.ClientSession) -> AsyncIterator[list[Witness]]:
    """The real one comes first. It has a Postgres of its own, which no fault touches."""
    async with AsyncExitStack() as stack:
        server = Server(
            "witness", folder, stack.enter_context(private_cluster(folder / "witness")), key="witness"
        )
        stack.push_async_callback(server.end)
        await server.start()
        async with session.get(f"{server.url}/witness/key", raise_for_status=True) as answer:
            real = Witness(WitnessKey.parse((await answer.text()).strip()), _relay(session, server), server)
        both = [real, _yes_man()]
        for witness in both:
            await stack.enter_async_context(witness.listening(host))
        yield both


def _relay(session: aiohttp.ClientSession, server: Server) -> Answering:
    async def answer(body: str) -> Reply | None:
        if server.url is None:
            return None
        try:
            async with session.post(f"{server.url}/witness/add-checkpoint", data=body) as response:
                return Reply(response.status, await response.text())
        except NO_ANSWER:
            return None

    return answer


def _yes_man() -> Witness:
    cosigner = Cosigner.generate("yes.example/witness")

    async def answer(body: str) -> Reply:
        return Reply(HTTPStatus.OK, cosigner.line(Submission.parse(body).note.text, system_clock()))

    return Witness(cosigner.key, answer, cosigner=cosigner)
