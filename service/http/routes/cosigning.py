"""How far the witnesses have cosigned this server's ledger."""

from msgspec import Struct

from service.cosigning.feature import Cosigning
from service.cosigning.kept import WitnessState
from service.http.routing import Routes

ROUTES = Routes("Ledger")


class Witnesses(Struct, frozen=True):
    witnesses: list[WitnessState]


@ROUTES.get("/ledger/witnesses")
async def ledger_witnesses(cosigning: Cosigning) -> Witnesses:
    """The witnesses that this server sends its ledger to, and how far each has cosigned it."""
    return Witnesses(await cosigning.states())
