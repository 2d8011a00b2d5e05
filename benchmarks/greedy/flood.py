"""The greedy sender: many connections that send prepared requests for a fixed time, on loopback."""

import asyncio
import re
import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import Literal, TypeAlias

import uvloop
from msgspec import Struct

# What a connection does with an answer: reads it and asks again, leaves it unread, or hangs up on its head.
Manner: TypeAlias = Literal["reads", "stalls", "hangs up"]

PIECE_BYTES = 1 << 20

_LENGTH = re.compile(rb"Content-Length: (\d+)")


class Line(Struct, frozen=True):
    """One connection, which goes round and round its requests."""

    requests: Sequence[bytes]
    manner: Manner = "reads"


def flood(port: int, source: str, lines: Sequence[Line], seconds: float) -> Counter[int]:
    """How many answers had each status. It runs in a process of its own, away from the stopwatch."""
    statuses: Counter[int] = Counter()

    async def run() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as tasks:
                for line in lines:
                    tasks.create_task(_keep_asking(port, source, line, statuses))

    uvloop.run(run())
    return statuses


async def _keep_asking(port: int, source: str, line: Line, statuses: Counter[int]) -> None:
    requests = cycle(line.requests)
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0))
        try:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                if line.manner == "stalls":
                    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                for request in requests:
                    writer.write(request)
                    head = await reader.readuntil(b"\r\n\r\n")
                    statuses[int(head[9:12])] += 1
                    if line.manner == "hangs up":
                        break
                    if line.manner == "stalls":
                        await asyncio.Future()
                    await _skip_body(reader, head)
        finally:
            writer.transport.abort()


async def _skip_body(reader: asyncio.StreamReader, head: bytes) -> None:
    """A feed or a WebSocket is read until it ends."""
    if head.startswith(b"HTTP/1.1 101") or b"chunked" in head:
        while await reader.read(PIECE_BYTES):
            pass
        raise ConnectionError
    left = int(length[1]) if (length := _LENGTH.search(head)) else 0
    while left:
        if not (piece := await reader.read(min(left, PIECE_BYTES))):
            raise ConnectionError
        left -= len(piece)
