"""Queues in which each holder's work goes one piece at a time, so that nobody crowds out the rest."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class FairQueues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def turn_of(self, holder: Hashable) -> asyncio.Lock:
        """First come, first served. It is forgotten once nobody holds it or waits for it."""
        return self._locks.setdefault(holder, asyncio.Lock())
