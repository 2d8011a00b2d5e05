"""Works through many games at once, but not so many that play has to wait."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from service.bills import free_of_charge

AT_ONCE = 16  # enough to share commits, and few enough to leave the pool to games in play
PAUSE = 1.5  # after a batch of `Bulk`, as a multiple of the time that it took
LONGEST_PAUSE_SECONDS = 0.15  # A batch that took far longer was waiting for the database.

Item = TypeVar("Item")


async def in_parallel(steps: Iterable[Awaitable[object]], at_once: int = AT_ONCE) -> None:
    """`steps` is lazy, and the tasks share it. The first failure stops them all."""
    waiting = iter(steps)

    async def work_through() -> None:
        for step in waiting:
            await step

    tasks = [asyncio.create_task(work_through()) for _ in range(at_once)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


class Bulk:
    """Appends to games by the hundred, in batches with pauses that leave others most of the time.

    A request's share cannot hold this back, since one request asks for all of it, or none does.
    """

    def __init__(self, settle: Callable[[], Awaitable[None]], *, paced: bool) -> None:
        self._settle = settle
        self._paced = paced
        self._turn = asyncio.Lock()

    async def work_through(self, work: Callable[[Item], Awaitable[object]], items: Sequence[Item]) -> None:
        if not self._paced or len(items) <= AT_ONCE:
            await in_parallel(map(work, items))
            return
        for start in range(0, len(items), AT_ONCE):
            await free_of_charge(self._batch(map(work, items[start : start + AT_ONCE])))

    async def _batch(self, steps: Iterable[Awaitable[object]]) -> None:
        async with self._turn:
            began = time.monotonic()
            await in_parallel(steps)
            await self._settle()  # Or whoever next asks for a list would wait for all the batches.
            await asyncio.sleep(min(PAUSE * (time.monotonic() - began), LONGEST_PAUSE_SECONDS))
