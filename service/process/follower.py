"""The follower in a process of its own. It takes no requests from outside, and has no private key."""

import asyncio
import os
import socket
from collections.abc import Sequence
from contextlib import suppress

from events.store.keys import public_keys
from service.database import DATABASE_AWAY, open_database
from service.errors import Unusable
from service.log.follower import Follower
from service.log.follower_line import answer_lines
from service.process.logs import LogFormat, start_logging
from service.process.signals import run_until_signal

BEAT_SECONDS = 1
RETRY_SECONDS = 1


def main(reports: int, url: str, log_format: LogFormat, lines: Sequence[int]) -> None:
    start_logging(log_format)
    run_until_signal(_run(reports, url, [socket.socket(fileno=line) for line in lines]))


async def _run(reports: int, url: str, lines: Sequence[socket.socket]) -> None:
    async with asyncio.TaskGroup() as beside:
        beside.create_task(_keep_beating(reports))
        while True:
            with suppress(Unusable, *DATABASE_AWAY):  # The workers say what is wrong with the database.
                await _follow(url, lines)
            await asyncio.sleep(RETRY_SECONDS)


async def _keep_beating(reports: int) -> None:
    """Shows the parent that the event loop turns. A parent that is frozen or gone must not stop it."""
    os.set_blocking(reports, False)
    while True:
        with suppress(BlockingIOError, BrokenPipeError):
            os.write(reports, b".")
        await asyncio.sleep(BEAT_SECONDS)


async def _follow(url: str, lines: Sequence[socket.socket]) -> None:
    async with open_database(url) as pool:
        origin = (await public_keys(pool))[-1].verifier.name
        follower = Follower(pool, url, origin)
        async with asyncio.TaskGroup() as beside:
            beside.create_task(answer_lines(lines, follower.settle_for_worker, follower.listeners))
            await follower.run()
