"""A clock that stands still while this thread computes, so that load never passes for a slow query."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LEAST_WAIT_SECONDS = 0.05


def idle_time() -> float:
    return time.monotonic() - time.thread_time()


@asynccontextmanager
async def idle_timeout(seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, by that clock."""
    due = idle_time() + seconds

    async def expire() -> None:
        while (left := due - idle_time()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(max(left, LEAST_WAIT_SECONDS))
        limit.reschedule(0)

    async with asyncio.timeout(None) as limit:
        expiring = asyncio.create_task(expire())
        try:
            yield
        finally:
            expiring.cancel()
