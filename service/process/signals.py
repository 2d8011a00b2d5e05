"""Turns Ctrl-C, SIGTERM and a closed terminal into one orderly stop."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, NoReturn

import uvloop


def exit_on_signal() -> None:
    """Unwind the stack, so that workers and Postgres are stopped. That is brief, so it is not interrupted."""

    def leave(*_: object) -> NoReturn:
        _ignore_signals()
        raise SystemExit(0)

    for number in _stop_signals():
        signal.signal(number, leave)


def run_until_signal(work: Coroutine[Any, Any, None]) -> None:
    """Run the work on a new loop. The first signal cancels it, even while it is still starting."""

    async def stoppable() -> None:
        task = asyncio.create_task(work)
        for number in _stop_signals():
            task.get_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    try:
        uvloop.run(stoppable())
    finally:
        _ignore_signals()


def _stop_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


def _ignore_signals() -> None:
    for number in _stop_signals():
        signal.signal(number, signal.SIG_IGN)
