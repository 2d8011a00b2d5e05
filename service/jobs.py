"""Runs a server's recurring and long-lived work, and stops it promptly."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from service.database import DATABASE_AWAY

log = logging.getLogger(__name__)


class Jobs:
    """Every server runs every job. What is due lives in Postgres, never in a job store."""

    def __init__(self) -> None:
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._tasks: set[asyncio.Task[None]] = set()

    def every(self, seconds: float, job: Callable[[], Awaitable[object]], *, timeout: float = 60) -> None:
        """Run a job now and at intervals, one run at a time. A run that hangs is ended at the timeout."""
        running: asyncio.Task[None] | None = None

        async def launch() -> None:
            nonlocal running
            if running is None or running.done():
                running = self.spawn(_bounded(job, timeout))

        # By default APScheduler drops a run that is a second late, as it can be on a busy loop.
        self._scheduler.add_job(
            launch, "interval", seconds=seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None
        )

    def spawn(self, work: Coroutine[object, object, None]) -> "asyncio.Task[None]":
        """Run something in the background until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def start(self) -> None:
        self._scheduler.start()

    async def stop(self) -> None:
        if self._scheduler.running:
            self._scheduler.pause()
            await asyncio.sleep(0)  # A launch that is already on the loop goes first.
            self._scheduler.shutdown(wait=False)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)

    def _finished(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if task.cancelled():
            return
        if isinstance(error := task.exception(), DATABASE_AWAY):
            log.debug("Background work waits for the database: %r", error)
        elif error:
            log.error("Background work failed", exc_info=error)


async def _bounded(job: Callable[[], Awaitable[object]], seconds: float) -> None:
    async with asyncio.timeout(seconds):
        await job()
