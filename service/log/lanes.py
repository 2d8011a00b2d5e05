"""Brings the read models up to the ledger, so that one which is slow, stuck or broken holds up no other.

Models share a lane, in which a batch is read once and committed once. One that cannot keep the pace there
is set aside in a lane of its own, until it has gone well for a while.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from functools import partial

from events.store.database import Pool
from projections.follow import follow_together, read_models
from service.database import DATABASE_AWAY
from service.log.idle_time import idle_time, idle_timeout
from service.log.shared_runs import SharedRuns

SHARED_STATEMENT_SECONDS = 0.5
SHARED_PASS_SECONDS = 2  # of idle time
PASS_SECONDS = 60
ASIDE_SECONDS = 30
ASIDE_AT_ONCE = 3  # Each may sit on one of the pool's connections.
STUCK = "The read model %s got no further in %s s. Look for a lock on its tables, or run `vortejo rebuild`."

log = logging.getLogger(__name__)


class Lanes:
    def __init__(self, pool: Pool, on_catching_up: Callable[[], None]) -> None:
        self._pool = pool
        self._on_catching_up = on_catching_up
        self._models = {model.name: model for model in read_models()}
        self._shared = SharedRuns(self._follow_shared)
        self._own = {name: SharedRuns(partial(self._follow_alone, name)) for name in self._models}
        self._aside_until: dict[str, float] = {}
        self._room_aside = asyncio.Semaphore(ASIDE_AT_ONCE)
        self._failing: set[str] = set()

    def set_going(self) -> None:
        """Have every model catch up, and wait for none."""
        self._shared.ask()
        for name in self._aside_until:
            self._own[name].ask()

    async def catch_up(self, names: Collection[str]) -> None:
        """Return once these models hold what the ledger held at the call. One being rebuilt is left out."""
        lanes = {name: self._own[name] for name in names}
        done = await self._shared.join() if lanes.keys() - self._aside_until.keys() else set()
        for name in lanes.keys() - done:
            await lanes[name].join()

    def cancel(self) -> set[asyncio.Task[object]]:
        return {*self._shared.cancel(), *(run for lane in self._own.values() for run in lane.cancel())}

    async def _follow_shared(self) -> set[str]:
        """Names those that have caught up."""
        while names := self._models.keys() - self._aside_until.keys():
            behind = await self._shared_pass(names)
            if behind != names:
                self._set_aside(behind)  # A new model, say, has the whole ledger to get through.
                self._on_catching_up()
                return names - behind
        return set()

    async def _shared_pass(self, names: set[str]) -> set[str]:
        """Names those that are still behind. If the pass fails, each model is tried alone."""
        models = [self._models[name] for name in sorted(names)]
        async with self._pool.acquire(timeout=5) as connection:
            try:
                async with idle_timeout(SHARED_PASS_SECONDS):
                    return await follow_together(connection, models, SHARED_STATEMENT_SECONDS)
            except Exception as error:  # If it comes again in the model's own lane, it is reported there.
                log.debug("A pass of %s failed: %r", names, error)
        if len(names) == 1:
            self._set_aside(names)
            return names
        return {name for name in sorted(names) if await self._shared_pass({name})}

    async def _follow_alone(self, name: str) -> None:
        try:
            while await self._own_pass(name):
                pass
        except Exception as error:
            self._set_aside([name])
            if not isinstance(error, DATABASE_AWAY) and name not in self._failing:
                self._failing.add(name)
                log.exception("The read model %s cannot go on. The ledger and the other models do", name)
            raise
        self._failing.discard(name)
        if self._aside_until.get(name, 0) <= time.monotonic():
            self._aside_until.pop(name, None)
        self._on_catching_up()

    async def _own_pass(self, name: str) -> bool:
        """Says whether there may be more."""
        async with self._room_aside, self._pool.acquire(timeout=5) as connection:
            began, limit = idle_time(), asyncio.timeout(PASS_SECONDS)
            try:
                async with limit:
                    return bool(await follow_together(connection, [self._models[name]]))
            finally:
                if limit.expired():  # Otherwise it would pass for an outage, however often it came back.
                    log.warning(STUCK, name, PASS_SECONDS)
                if idle_time() - began > SHARED_STATEMENT_SECONDS:
                    self._set_aside([name])

    def _set_aside(self, names: Collection[str]) -> None:
        self._aside_until |= dict.fromkeys(names, time.monotonic() + ASIDE_SECONDS)
