"""Lets any number of callers share the runs of one piece of work."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class SharedRuns(Generic[Result]):
    """One run is under way at a time, and one more may wait. A caller who gives up does not end a run."""

    def __init__(self, work: Callable[[], Awaitable[Result]]) -> None:
        self._work = work
        self._turn = asyncio.Lock()
        self._next: asyncio.Task[Result] | None = None
        self._runs: set[asyncio.Task[Result]] = set()

    def ask(self) -> asyncio.Task[Result]:
        """A run that has yet to begin. Only those who wait for it hear of its failure."""
        if self._next is None or self._next.done():
            self._next = asyncio.create_task(self._run())
            self._runs.add(self._next)
            self._next.add_done_callback(self._forget)
        return self._next

    async def join(self) -> Result:
        """The result of a run that began after this call."""
        await asyncio.wait([run := self.ask()])
        return run.result()

    def cancel(self) -> set[asyncio.Task[Result]]:
        """Gives the runs, which have yet to unwind."""
        for run in self._runs:
            run.cancel()
        return set(self._runs)

    async def _run(self) -> Result:
        async with self._turn:
            self._next = None
            return await self._work()

    def _forget(self, run: asyncio.Task[Result]) -> None:
        self._runs.discard(run)
        if not run.cancelled():
            run.exception()
