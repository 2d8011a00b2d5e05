"""Has pictures drawn by a worker, one at a time, and keeps the latest."""

import asyncio
import logging
from collections import OrderedDict

from service.bills import charge
from service.fair_queues import FairQueues
from service.jobs import Jobs
from service.limits import QUEUE_SECONDS, Limits, Quota
from service.refusals import Unavailable
from service.sharing.drawing.task import Draw
from service.sharing.pictures import Picture, tag_of
from service.worker_pool.pool import WorkerFailed, WorkerPool

KEPT = 100  # of about 100 KB each
QUEUED = Quota("pictures waiting to be drawn", 64)
DRAW_SECONDS = 30
NICENESS = 10  # behind play

log = logging.getLogger(__name__)


class DrawingFailed(Unavailable):
    message = "The picture could not be drawn. Try again."


class Studio:
    """A file is kept under all that it shows. So once a name has changed, nothing leads to the old file."""

    def __init__(self, jobs: Jobs, limits: Limits) -> None:
        self.workers = WorkerPool(size=1, seconds=DRAW_SECONDS, niceness=NICENESS)
        self._jobs = jobs
        self._limits = limits
        self._askers = FairQueues()
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._queued: dict[str, asyncio.Task[None]] = {}

    async def png(self, picture: Picture, asker: str) -> bytes:
        """Askers take turns. The work goes on if one gives up, since to stop it would end the worker."""
        tag = tag_of(picture)
        if tag not in self._kept:
            if tag not in self._queued:
                self._limits.require_room(QUEUED, len(self._queued), QUEUE_SECONDS)
                self._queued[tag] = self._jobs.spawn(self._draw(picture, tag, asker))
            await asyncio.wait([self._queued[tag]])
        if tag not in self._kept:
            raise DrawingFailed
        self._kept.move_to_end(tag)
        return self._kept[tag]

    async def _draw(self, picture: Picture, tag: str, asker: str) -> None:
        try:
            async with self._askers.turn_of(asker):
                self._kept[tag], seconds = await self.workers.run(Draw(picture))
            charge(seconds)
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)
        except WorkerFailed as error:
            log.warning("A picture could not be drawn: %s", error)
        finally:
            del self._queued[tag]
