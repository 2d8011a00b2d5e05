"""Has this server's ledger cosigned by its witnesses."""

from service.cosigning import kept
from service.cosigning.sender import Sender
from service.feature import Feature
from service.jobs import Jobs
from service.site import Site


class Cosigning(Feature):
    def __init__(self, site: Site) -> None:
        self.witnesses = site.settings.witnesses
        self._pool = site.pool
        self._senders = [Sender(witness, site.pool, site.records, site.clock) for witness in self.witnesses]

    def start(self, jobs: Jobs) -> None:
        for sender in self._senders:
            jobs.spawn(sender.run())

    async def states(self) -> list[kept.WitnessState]:
        return await kept.states(self._pool, self.witnesses)
