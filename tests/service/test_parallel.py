import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from service import parallel
from service.parallel import Bulk


async def test_all_bulk_work_takes_turns_in_batches_with_a_pause_after_each(monkeypatch):
    done, ticks = [], count()

    async def note(what):
        done.append(what)

    monkeypatch.setattr(parallel, "PAUSE", 1.5)
    monkeypatch.setattr(parallel, "time", SimpleNamespace(monotonic=lambda: next(ticks) * 0.04))
    monkeypatch.setattr(parallel, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": note}))
    bulk, pause = Bulk(lambda: note("settle"), paced=True), ["settle", pytest.approx(0.06)]
    await asyncio.gather(bulk.work_through(note, "a" * 17), bulk.work_through(note, "b" * 18))
    assert done == [*"a" * 16, *pause, *"b" * 16, *pause, "a", *pause, "b", "b", *pause]

    done.clear()
    await bulk.work_through(note, "c" * 16)
    assert done == ["c"] * 16
