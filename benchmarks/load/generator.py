"""Sends requests, using as little of the processor as Python can."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import TypeAlias, cast

CONNECTIONS = 64
LONGEST_RUN_SECONDS = 120

# Written beforehand, or else from the answer to the request before it.
Request: TypeAlias = bytes | Callable[[bytes], bytes]


def request(method: str, path: str, token: str = "", body: bytes = b"", headers: str = "") -> bytes:
    headers += f"Authorization: Bearer {token}\r\n" if token else ""
    head = f"{method} /api/v1{path} HTTP/1.1\r\nHost: bench\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


class Caller(asyncio.Protocol):
    """One connection, which sends each request once the one before has been answered with 200."""

    def __init__(self, requests: Sequence[Request]) -> None:
        self.done = asyncio.get_running_loop().create_future()
        self.latencies: list[float] = []
        self._requests = iter(requests)
        self._received = b""
        self._sent_at = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def send_next(self, answer: bytes = b"") -> None:
        if following := next(self._requests, None):
            written = following if isinstance(following, bytes) else following(answer)
            self._sent_at = time.perf_counter()
            self._transport.write(written)
        else:
            self.done.set_result(None)
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        data = self._received = self._received + data
        if (body := data.find(b"\r\n\r\n") + 4) < 4:
            return
        length = data.index(b"Content-Length: ") + 16
        if len(data) < body + int(data[length : data.index(b"\r", length)]):
            return
        if not data.startswith(b"HTTP/1.1 200"):
            self.done.set_exception(RuntimeError(f"A request was not accepted: {data!r}"))
            return
        self.latencies.append(time.perf_counter() - self._sent_at)
        self._received = b""
        self.send_next(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.done.done():
            self.done.set_exception(RuntimeError(f"The server closed a connection: {exc}"))


async def send_all(port: int, lanes: Sequence[Sequence[Request]], source: str | None = None) -> list[float]:
    """Each lane has a connection of its own. Gives every request's latency, in seconds."""
    callers = [Caller(lane) for lane in lanes]
    for caller in callers:
        await connect(port, caller, source)
    for caller in callers:
        caller.send_next()
    await asyncio.wait_for(asyncio.gather(*(caller.done for caller in callers)), LONGEST_RUN_SECONDS)
    return [latency for caller in callers for latency in caller.latencies]


def in_lanes(requests: Sequence[bytes]) -> list[Sequence[bytes]]:
    return [requests[lane::CONNECTIONS] for lane in range(CONNECTIONS)]


async def connect(port: int, protocol: asyncio.Protocol, source: str | None = None) -> None:
    local = (source, 0) if source else None
    await asyncio.get_running_loop().create_connection(lambda: protocol, "127.0.0.1", port, local_addr=local)
