"""Runs a server's recurring and long-lived work, and stops it promptly."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from service.database import DATABASE_AWAY

WATCH_SECONDS = 0.5
JUMP_SECONDS = 2  # A smaller step of the wall clock is not worth a line in the log.

log = logging.getLogger(__name__)


class _Every(BaseTrigger):  # type: ignore[misc]
    """Counts from the present. APScheduler's own interval would list every run that a step forward missed."""

    def __init__(self, seconds: float) -> None:
        self.interval = timedelta(seconds=seconds)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self.interval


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
            launch, _Every(seconds), next_run_time=datetime.now(UTC), misfire_grace_time=None
        )

    def spawn(self, work: Coroutine[object, object, None]) -> "asyncio.Task[None]":
        """Run something in the background until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def start(self) -> None:
        self._scheduler.start()
        self.spawn(self._watch_the_clock(time.time() - time.monotonic()))

    async def stop(self) -> None:
        if self._scheduler.running:
            self._scheduler.pause()
            await asyncio.sleep(0)  # A launch that is already on the loop goes first.
            self._scheduler.shutdown(wait=False)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)

    async def _watch_the_clock(self, offset: float) -> None:
        """APScheduler plans by the wall clock, so after a step back each job would wait out the step."""
        while self._scheduler.running:
            before, offset = offset, time.time() - time.monotonic()
            if abs(offset - before) > JUMP_SECONDS:
                log.warning("This machine's clock has jumped by %+.0f seconds", offset - before)
            now = datetime.now(UTC)
            for job in self._scheduler.get_jobs():
                if job.next_run_time > now + job.trigger.interval:
                    job.modify(next_run_time=now)
            self._scheduler.wakeup()  # Its timer may have been set during a step that is already undone.
            await asyncio.sleep(WATCH_SECONDS)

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
