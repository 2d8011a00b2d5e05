"""Real processes are killed while rival checkpoints of one log race to be cosigned."""

import asyncio
import random
import signal
from contextlib import suppress
from itertools import pairwise

import aiohttp
import pytest

from tests.support.api import eventually
from tests.support.outside_log import OutsideLog, submit, time_of
from tests.support.processes import Processes
from tests.support.witnesses import witness_process


@pytest.mark.slow
async def test_the_witness_never_goes_back(tmp_path):
    log, dice, cosigned, backwards = OutsideLog(), random.Random(1), [], []

    async def keep_submitting(number):
        old = 0
        while True:
            witness, size = witnesses[number % 2], old + dice.randint(1, 3)
            highest = max((new for _, new in cosigned), default=0)
            await asyncio.sleep(0.01)
            with suppress(aiohttp.ClientError):
                answer = await submit(witness, log.request(old, size))
                assert answer.status in (200, 409, 503), answer.body
                if answer.status == 503:
                    continue
                if answer.status == 200:
                    assert time_of(answer.ok(), log.text(size), key)
                    cosigned.append((old, size))
                held = old if answer.status == 200 else int(answer.body)
                backwards.extend([(held, highest)] if held < highest else [])
                old = size if answer.status == 200 else held

    async def some_more():
        wanted = len(cosigned) + 15
        await eventually(lambda: len(cosigned) >= wanted, 60)

    async with Processes(tmp_path) as run, asyncio.TaskGroup() as group:
        cluster = await run.cluster()
        await cluster.configure(synchronous_commit="off", wal_writer_delay="10s")  # We must overrule this.
        witnesses = [await witness_process(run, cluster.url, log.key, "--limits", "off") for _ in range(2)]
        key = witnesses[0].key
        rivals = [group.create_task(keep_submitting(number)) for number in range(8)]
        for victim in 0, 1, 0:
            await some_more()
            await witnesses[victim].end(signal.SIGKILL)
            await cluster.kill()
            await cluster.start()
            witnesses[victim] = await witness_process(run, cluster.url, log.key, "--limits", "off")
        await some_more()
        for rival in rivals:
            rival.cancel()

    assert backwards == []
    # An answer can be lost in a crash, so there may be gaps. But no two steps overlap.
    assert [(one, later) for one, later in pairwise(sorted(cosigned)) if later[0] < one[1]] == []
