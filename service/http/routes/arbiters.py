"""Who the arbiters are, the proof of it, and their queue."""

from msgspec import Struct

from projections.record import Record
from projections.view import Person
from service.disputes.feature import Arbitration
from service.disputes.queue import Queue, QueueFilter
from service.http.routing import Routes

ROUTES = Routes("Disputes")


class ArbiterList(Struct, frozen=True):
    arbiters: list[Person]


@ROUTES.get("/arbiters")
async def list_arbiters(arbitration: Arbitration) -> ArbiterList:
    """Who may rule on disputes now."""
    return ArbiterList(await arbitration.arbiters.by_name())


@ROUTES.get("/arbiters/record")
async def arbiters_record(arbitration: Arbitration) -> Record:
    """Every grant and revocation, as a record file. There is none before the first grant."""
    return await arbitration.arbiters.record()


@ROUTES.get("/disputes")
async def dispute_queue(arbitration: Arbitration, player: Person, query: QueueFilter) -> Queue:
    """For arbiters: the disputes that wait for a ruling, oldest first."""
    return await arbitration.queue(player.id, query)
