"""The other players, who move and ask for `/me` at a steady pace, and time each answer."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from msgspec import Struct

from benchmarks.load.generator import send_all

PACE_SECONDS = 0.08  # between two moves, with a `/me` half-way


class Timings(Struct, frozen=True):
    moves: list[float]
    mes: list[float]


class Others:
    """They keep their pace however slow the answers are, so a pause of the server counts for its length."""

    def __init__(self, port: int, games: Sequence[Sequence[bytes]], mes: Sequence[bytes]) -> None:
        self._port = port
        self._tables = len(games)
        self._games = cycle([(iter(moves), asyncio.Lock()) for moves in games])
        self._mes = cycle(mes)
        self._addresses = cycle(f"127.0.1.{number + 1}" for number in range(len(mes)))

    async def arrive(self) -> None:
        """Has the server take every game and token into memory."""
        await asyncio.gather(*(self._move(*next(self._games)) for _ in range(self._tables)))
        await asyncio.gather(*(self._timed(next(self._mes)) for _ in range(2 * self._tables)))

    async def play(self, seconds: float) -> Timings:
        moves, mes, began = [], [], time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            for step in range(2 * round(seconds / PACE_SECONDS)):
                await asyncio.sleep(began + step * PACE_SECONDS / 2 - time.monotonic())
                if step % 2:
                    mes.append(tasks.create_task(self._timed(next(self._mes))))
                else:
                    moves.append(tasks.create_task(self._move(*next(self._games))))
        return Timings([task.result() for task in moves], [task.result() for task in mes])

    async def _move(self, moves: Iterator[bytes], in_order: asyncio.Lock) -> float:
        async with in_order:
            return await self._timed(next(moves))

    async def _timed(self, request: bytes) -> float:
        [seconds] = await send_all(self._port, [[request]], next(self._addresses))
        return seconds
