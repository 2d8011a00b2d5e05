"""What an arbiter does: opening a case, asking the parties, and ruling."""

from typing import Annotated

from msgspec import Meta, Struct

from events.game import DisputeKind
from projections.dispute_shapes import Dispute
from projections.view import Person
from service.disputes.feature import Arbitration, ChangedDispute
from service.disputes.rulings import NewRuling, Reason
from service.disputes.together import NewRulings, Rulings
from service.http.routes.disputes import SUBMISSIONS, DisputedSeq
from service.http.routing import Routes
from service.log.texts import LONGEST

ROUTES = Routes("Disputes")


class NewCase(Struct, frozen=True, forbid_unknown_fields=True):
    player: Annotated[str, Meta(max_length=200, description="Whom it concerns: a name or an id")]
    reason: Reason
    kind: DisputeKind = "conduct"
    seq: DisputedSeq = None


class NewQuestion(Struct, frozen=True, forbid_unknown_fields=True):
    question: Annotated[str, Meta(description=f"Up to {LONGEST['question']} characters; not public")]


@ROUTES.post("/games/{game}/cases", status=201, rate=SUBMISSIONS)
async def open_case(arbitration: Arbitration, player: Person, game: str, body: NewCase) -> ChangedDispute:
    """For an arbiter who did not play in it: open a dispute about a finished game, at any time."""
    return await arbitration.open_case(game, player.id, body.player, body.kind, body.seq, body.reason)


@ROUTES.post("/games/{game}/disputes/{dispute}/questions", status=201, rate=SUBMISSIONS)
async def ask_parties(
    arbitration: Arbitration, player: Person, game: str, dispute: int, body: NewQuestion
) -> Dispute:
    """For an arbiter who can rule on the dispute: put a question to its players."""
    return await arbitration.ask(game, dispute, player.id, body.question)


@ROUTES.post("/games/{game}/disputes/{dispute}/ruling", status=201, rate=SUBMISSIONS)
async def rule(
    arbitration: Arbitration, player: Person, game: str, dispute: int, body: NewRuling
) -> ChangedDispute:
    """For an arbiter who did not play in the game. With `seen`, a stale or empty change is refused."""
    return await arbitration.rule(game, dispute, player.id, body)


@ROUTES.post("/players/{name}/rulings", status=201, rate=SUBMISSIONS, seconds=60)
async def rule_together(arbitration: Arbitration, player: Person, name: str, body: NewRulings) -> Rulings:
    """For an arbiter: rule on several finished games of one player, for one reason."""
    return await arbitration.rule_together(name, player.id, body)
