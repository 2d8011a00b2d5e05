"""Works through many games at once, but not so many that play has to wait."""

import asyncio
from collections.abc import Awaitable, Iterable

AT_ONCE = 16  # enough to share commits, and few enough to leave the pool to games in play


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
