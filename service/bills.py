"""Charges the time of a request's work to its sender: its own, its tasks' and its threads'.

Only time that is worked counts, so nobody pays for waiting on the database or on other senders.
Where no request is being billed, as in a job or a command, the work is done for nothing.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor  # noqa: TID251
from contextlib import AsyncExitStack, suppress
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

from service.shares import Shares

MOST_DRAWN_OUT = 5  # so that nobody pays for a process that was frozen in the middle of their request
THREAD_PRICE = 2  # The loop waits for the interpreter after each system call while a thread runs Python.

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


class Bill:
    """One request's. Each of its payers is charged all of it."""

    def __init__(self, payers: Sequence[tuple[Shares, str]], end_turn: Callable[[], None]) -> None:
        self.end_turn = end_turn
        self.is_open = True
        self.total = 0.0
        self._payers = payers

    async def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        """A task that goes on after the request's own work has ended works for everyone, and is free."""
        before = _BILL.set(self)
        try:
            return await _Billed(work, self)
        finally:
            self.is_open = False
            _BILL.reset(before)

    def charge(self, seconds: float) -> None:
        self.total += seconds
        for shares, holder in self._payers:
            shares.charge(holder, seconds)

    async def rest(self) -> None:
        """A sender's line is held meanwhile, so the senders at one address wait for its share by turns."""
        async with AsyncExitStack() as lines:
            for shares, holder in self._payers:
                await lines.enter_async_context(shares.rested(holder))


_BILL: ContextVar[Bill | None] = ContextVar("bill", default=None)


class _Billed(Coroutine[Any, Any, Result], Generator[Any, Any, Result]):
    """Does what its coroutine does, and charges for each stretch between two waits."""

    def __init__(self, work: Coroutine[Any, Any, Result], bill: Bill) -> None:
        self._work = work
        self._bill = bill

    def __await__(self) -> Generator[Any, Any, Result]:
        return self

    def send(self, value: Any) -> Any:
        return self._timed(self._work.send, value)

    def throw(self, *error: Any) -> Any:
        return self._timed(self._work.throw, *error)

    def close(self) -> None:
        self._work.close()

    def _timed(self, resume: Callable[..., Any], *given: Any) -> Any:
        if not self._bill.is_open:
            return resume(*given)
        began, computing = time.perf_counter(), time.thread_time()
        try:
            return resume(*given)
        finally:
            # On a busy machine, a stretch holds the loop for longer than it computes.
            held, computed = time.perf_counter() - began, time.thread_time() - computing
            self._bill.charge(min(held, MOST_DRAWN_OUT * computed))


class BilledThreads(ThreadPoolExecutor):
    """Each second that one of these threads works for a request costs its sender `price` seconds."""

    def __init__(self, most: int | None, name: str, price: float) -> None:
        super().__init__(most, name)
        self._price = price

    def submit(
        self, work: Callable[Arguments, Result], /, *given: Arguments.args, **named: Arguments.kwargs
    ) -> Future[Result]:
        if (bill := _open_bill()) is None:
            return super().submit(work, *given, **named)
        loop = asyncio.get_running_loop()

        def timed() -> Result:
            began = time.thread_time()
            try:
                return work(*given, **named)
            finally:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(bill.charge, self._price * (time.thread_time() - began))

        return super().submit(timed)


def bill_tasks_and_threads() -> None:
    """From now on, whatever a request starts on this loop is billed too, with no word from its code."""
    loop = asyncio.get_running_loop()
    if loop.get_task_factory() is not _new_task:
        loop.set_task_factory(_new_task)
        loop.set_default_executor(BilledThreads(None, "asyncio", THREAD_PRICE))


def charge(seconds: float) -> None:
    """For work that a request causes, but that is done along with that of others."""
    if bill := _open_bill():
        bill.charge(seconds)


async def rest() -> None:
    """Wait until the sender is within its share. Hold nothing meanwhile that others may need."""
    if bill := _open_bill():
        await bill.rest()


def end_turn() -> None:
    """For an answer that may go on for long: the sender's next request need not wait for its end."""
    if bill := _open_bill():
        bill.end_turn()


def free_of_charge(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
    """For work that is held back in another way."""
    before = _BILL.set(None)
    try:
        return asyncio.create_task(work)
    finally:
        _BILL.reset(before)


def _open_bill() -> Bill | None:
    bill = _BILL.get()
    return bill if bill and bill.is_open else None


def _new_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    bill = _open_bill()
    return asyncio.Task(_Billed(work, bill) if bill else work, loop=loop, **options)
