"""The pool runs any task that can be pickled. These are from the standard library, which workers have."""

import os
from functools import partial
from types import SimpleNamespace

import pytest

from service.worker_pool.pool import WorkerFailed, WorkerPool
from service.worker_pool.tasks import Preparation


def task(function, *arguments):
    return SimpleNamespace(run=partial(function, *arguments))


@pytest.fixture
async def pool():
    workers = WorkerPool(size=1, seconds=60)
    yield workers
    await workers.close()
    assert workers.is_empty


async def test_a_worker_is_another_process_and_is_kept_for_the_next_task(pool):
    pid = await pool.run(task(os.getpid))
    assert pid != os.getpid()
    assert await pool.run(task(print, "stray")) is None
    assert await pool.run(task(os.getpid)) == pid


async def test_each_worker_prepares_once_and_one_that_fails_is_replaced(pool, tmp_path):
    made = []
    needs = Preparation("folder", lambda: made.append(1) or task(os.chdir, tmp_path))
    assert [await pool.run(task(os.getcwd), needs) for _ in range(2)] == [str(tmp_path)] * 2
    assert len(made) == 1

    with pytest.raises(WorkerFailed, match="ended without an answer"):
        await pool.run(task(int, "no number"))
    assert await pool.run(task(os.getcwd), needs) == str(tmp_path)
    assert len(made) == 2
