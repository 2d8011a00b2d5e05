"""Disputing a finished game, and reading its disputes and the extensions that bear on them."""

from functools import partial
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from events.game import DisputeKind
from events.instant import HOUR, MINUTE
from projections.dispute_shapes import Extension
from projections.record import Stamp
from projections.verify.stamped_moves import SignedMove
from projections.view import Person
from service.analysis import Analyst
from service.disputes.feature import Arbitration, ChangedDispute, Disputes, DisputeWithEvidence, OpenedDispute
from service.disputes.stamps import MOST_STAMPS
from service.disputes.statements import Statement
from service.http.routing import Routes, address_of
from service.limits import Rate
from service.log.texts import LONGEST

ROUTES = Routes("Disputes")

SUBMISSIONS = Rate("disputes, statements and rulings", 300, HOUR)
READINGS = Rate("readings of disputes", 600, MINUTE)
GATHERINGS = Rate("requests for evidence", 120, MINUTE)


StatementText = Annotated[str, Meta(description=f"Up to {LONGEST['statement']} characters; not public")]
DisputedSeq = Annotated[int | None, Meta(description="The disputed event; by default, the whole game")]


class NewStamp(Struct, frozen=True, forbid_unknown_fields=True):
    of: Annotated[SignedMove | str, Meta(description="What was hashed: a signed move, or a receipt")]
    stamp: Annotated[str, Meta(description="The witness's note")]


class StampedText(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    statement: StatementText
    stamps: Annotated[
        tuple[NewStamp, ...], Meta(description=f"Up to {MOST_STAMPS} in a dispute; public")
    ] = ()

    def record_stamps(self) -> list[Stamp]:
        return msgspec.json.decode(msgspec.json.encode(self.stamps), type=list[Stamp])


class NewDispute(StampedText, frozen=True):
    kind: DisputeKind
    seq: DisputedSeq = None


class NewStatement(StampedText, frozen=True):
    appeal: Annotated[bool, Meta(description="If false, it never asks for a new ruling")] = True


class Withdrawal(Struct, frozen=True, forbid_unknown_fields=True):
    statement: StatementText = "Withdrawn."


class Extensions(Struct, frozen=True):
    extensions: list[Extension]


@ROUTES.post("/games/{game}/disputes", status=201, rate=SUBMISSIONS)
async def open_dispute(
    arbitration: Arbitration,
    analyst: Analyst,
    request: web.Request,
    player: Person,
    game: str,
    body: NewDispute,
) -> OpenedDispute:
    """Dispute a finished game in which you played: once, and within 14 days."""
    analyse = partial(analyst.analysis, game, address_of(request))
    return await arbitration.open(
        game, player.id, body.kind, body.seq, body.statement, body.record_stamps(), analyse
    )


@ROUTES.get("/games/{game}/disputes", rate=READINGS)
async def list_disputes(arbitration: Arbitration, player: Person | None, game: str) -> Disputes:
    """A game's disputes and their rulings. Only its players and the arbiters get the statements."""
    return await arbitration.disputes(game, player.id if player else None)


@ROUTES.get("/games/{game}/disputes/{dispute}", rate=GATHERINGS)
async def read_dispute(
    arbitration: Arbitration,
    analyst: Analyst,
    request: web.Request,
    player: Person | None,
    game: str,
    dispute: int,
) -> DisputeWithEvidence:
    """One dispute, with the evidence for its kind."""
    analyse = partial(analyst.analysis, game, address_of(request))
    return await arbitration.with_evidence(game, dispute, player.id if player else None, analyse)


@ROUTES.post("/games/{game}/disputes/{dispute}/statements", status=201, rate=SUBMISSIONS)
async def add_statement(
    arbitration: Arbitration, player: Person, game: str, dispute: int, body: NewStatement
) -> ChangedDispute:
    """Add to a dispute about your game. After a ruling this is an appeal, unless `appeal` is false."""
    sent = Statement(player.id, body.statement, None if body.appeal else "remark", body.record_stamps())
    return await arbitration.add_statement(game, dispute, sent)


@ROUTES.post("/games/{game}/disputes/{dispute}/withdraw", status=201, rate=SUBMISSIONS)
async def withdraw_dispute(
    arbitration: Arbitration, player: Person, game: str, dispute: int, body: Withdrawal
) -> ChangedDispute:
    """Take back your dispute or your appeal, before it is ruled on."""
    return await arbitration.add_statement(game, dispute, Statement(player.id, body.statement, "withdrawal"))


@ROUTES.get("/games/{game}/extensions", rate=READINGS)
async def list_extensions(arbitration: Arbitration, game: str) -> Extensions:
    """Each time that a deadline of this game was moved, with the public reason."""
    return Extensions(await arbitration.extensions(game))
