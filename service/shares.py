"""Shares out the processor: a sender pays in waiting for the time that its requests took."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from msgspec import Struct

from service.fair_queues import FairQueues


class Share(Struct, frozen=True):
    """Up to `burst` seconds of the processor at once, earned back at `part` of a second each second."""

    part: float
    burst: float
    abreast: int  # requests to one route that are worked on together


class Shares:
    """One share for each holder."""

    def __init__(self, share: Share) -> None:
        self._share = share
        self._paid_off: OrderedDict[str, float] = OrderedDict()  # when each has its whole burst again
        self._refunds: dict[str, asyncio.Future[None]] = {}  # for which the first in a holder's line waits
        self._resting = FairQueues()
        self._lanes = FairQueues(share.abreast)

    def lane(self, holder: str, route: Hashable) -> asyncio.Semaphore:
        """Each route has its own, so a move does not wait behind all the reads that its sender asked for."""
        return self._lanes.turn_of((holder, route))

    def charge(self, holder: str, seconds: float) -> None:
        """Less than nothing is a refund."""
        paid_off, now = self._paid_off, time.monotonic()
        while paid_off and next(iter(paid_off.values())) < now:
            paid_off.popitem(last=False)
        paid_off[holder] = max(paid_off.get(holder, now), now) + seconds / self._share.part
        paid_off.move_to_end(holder)
        if seconds < 0 and (refund := self._refunds.pop(holder, None)):
            refund.set_result(None)

    @asynccontextmanager
    async def rested(self, holder: str) -> AsyncIterator[None]:
        """Waits until the holder is within its share. Those who wait go on one by one, as they came."""
        async with self._resting.turn_of(holder):
            while (seconds := self._seconds_to_rest(holder)) > 0:
                refund = self._refunds[holder] = asyncio.get_running_loop().create_future()
                try:
                    await asyncio.wait([refund], timeout=seconds)
                finally:
                    self._refunds.pop(holder, None)
            yield

    def has_left(self, holder: str) -> bool:
        return self._seconds_to_rest(holder) <= 0

    def _seconds_to_rest(self, holder: str) -> float:
        now = time.monotonic()
        return max(self._paid_off.get(holder, now) - now, 0) - self._share.burst / self._share.part
