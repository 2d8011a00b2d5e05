import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from service.log import idle_time
from service.log.idle_time import idle_timeout


async def test_waiting_runs_it_out():
    with pytest.raises(TimeoutError):
        async with idle_timeout(0.01):
            await asyncio.Future()


async def test_computing_does_not(monkeypatch):
    clocks = SimpleNamespace(monotonic=count().__next__, thread_time=count().__next__)  # It never rests.
    monkeypatch.setattr(idle_time, "time", clocks)
    async with idle_timeout(0.01):
        assert await asyncio.sleep(0.1, "done") == "done"
