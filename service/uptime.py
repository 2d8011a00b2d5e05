"""Keeps noting that the site is up, and tells whether this server is."""

from service.feature import Feature
from service.jobs import Jobs
from service.log.outages import NOTE_SECONDS, note_if_up
from service.refusals import Unavailable
from service.site import Site

STOPPED_SECONDS = 10  # A sweep that has got nowhere for this long has stopped.


class SweepStopped(Unavailable):
    message = "This server has not acted on deadlines for {idle} seconds."


class Uptime(Feature):
    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._sweep = site.sweep

    def start(self, jobs: Jobs) -> None:
        jobs.every(NOTE_SECONDS, lambda: note_if_up(self._pool, self._clock), timeout=5)

    async def require_up(self) -> None:
        """Raises unless this server can reach a database that takes writes, and acts on deadlines."""
        if await self._pool.fetchval("SELECT current_setting('transaction_read_only')::boolean"):
            raise Unavailable
        if (idle := self._sweep.idle_seconds) > STOPPED_SECONDS:
            raise SweepStopped(idle=round(idle))
