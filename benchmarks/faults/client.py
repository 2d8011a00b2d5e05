"""Talks to either server as a careful client does: it sends again until it has an answer."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from random import Random

import aiohttp
import msgspec
from msgspec import Struct

from benchmarks.faults.evidence import Evidence, Frame, Request
from benchmarks.faults.servers import Server

API = "/api/v1"
PATIENCE_SECONDS = 2
RETRY_SECONDS = 0.1
SENT_TWICE = 0.15  # the share of requests that go out twice at once
NO_ANSWER = (aiohttp.ClientError, OSError)
AWAY = 503
REFUSED = (409, 422)


class Answer(Struct, frozen=True):
    server: Server
    status: int
    body: bytes


class Outcome(Struct, frozen=True):
    receipt: str = ""
    code: str = ""


class Client:
    def __init__(
        self, session: aiohttp.ClientSession, servers: Sequence[Server], evidence: Evidence, chance: Random
    ) -> None:
        self.evidence = evidence
        self._session = session
        self._servers = servers
        self._chance = chance

    async def ask(
        self,
        path: str,
        headers: Mapping[str, str] | None = None,
        body: object = None,
        *also_refused: int,
        patience: float = PATIENCE_SECONDS,
    ) -> Answer:
        """A GET, or a POST if there is a body."""
        method, data = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
        while True:
            server, url = await self._some_server()
            try:
                async with self._session.request(
                    method, url + path, data=data, headers=headers, timeout=aiohttp.ClientTimeout(patience)
                ) as response:
                    answer = Answer(server, response.status, await response.read())
            except NO_ANSWER:
                self.evidence.counts["answers lost"] += 1
            else:
                if answer.status != AWAY:
                    break
                self.evidence.counts["answers of 503"] += 1
            await asyncio.sleep(RETRY_SECONDS)
        if answer.status >= 400 and (body is None or answer.status not in REFUSED + also_refused):
            self.evidence.wrong_answers.append(f"{method} {path}: {answer.status} {answer.body[:200]!r}")
        return answer

    async def change(self, path: str, headers: Mapping[str, str], body: object, *also_refused: int) -> Answer:
        """Ask for something that earns a receipt, and keep it."""
        request = Request(f"{path} {msgspec.json.encode(body).decode()}")
        self.evidence.requests.append(request)

        async def send() -> Answer:
            answer = await self.ask(path, headers, body, *also_refused)
            outcome = msgspec.json.decode(answer.body, type=Outcome)
            if outcome.receipt:
                request.receipts.add(outcome.receipt)
                answer.server.receipts += 1
            else:
                request.refusals.add(outcome.code)
            return answer

        copies = 2 if self._chance.random() < SENT_TWICE else 1
        return (await asyncio.gather(*(send() for _ in range(copies))))[0]

    async def watch(self, game: str) -> None:
        """Until the game is over. A silent socket is kept, so that an entry which is never sent is missed."""
        frames = self.evidence.frames[game] = []
        while True:
            _, url = await self._some_server()
            try:
                async with self._session.ws_connect(f"{url}/games/{game}/live?after={len(frames)}") as socket:
                    self.evidence.counts["sockets opened"] += 1
                    async for message in socket:
                        if message.type is not aiohttp.WSMsgType.TEXT:
                            break
                        frames.append(Frame(message.data.encode(), time.time()))
                        if msgspec.json.decode(message.data)["event"]["type"] in (
                            "GameEnded",
                            "GameCancelled",
                        ):
                            return
                        if self._chance.random() < 0.02:
                            break
            except aiohttp.WSServerHandshakeError as refusal:
                if refusal.status != AWAY:
                    self.evidence.wrong_answers.append(f"Watching {game}: {refusal.status}")
                    return
            except NO_ANSWER:
                pass
            await asyncio.sleep(RETRY_SECONDS)

    async def _some_server(self) -> tuple[Server, str]:
        while not (up := [(server, server.url + API) for server in self._servers if server.url]):  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        return self._chance.choice(up)
