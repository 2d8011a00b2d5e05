"""Queues in which each holder's work goes a few pieces at a time, so that nobody crowds out the rest."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class FairQueues:
    def __init__(self, abreast: int = 1) -> None:
        self._abreast = abreast
        self._gates: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def turn_of(self, holder: Hashable) -> asyncio.Semaphore:
        """First come, first served. It is forgotten once nobody holds it or waits for it."""
        return self._gates.get(holder) or self._gates.setdefault(holder, asyncio.Semaphore(self._abreast))
