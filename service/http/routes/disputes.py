"""Disputing a finished game, ruling on it, and the outages and extensions that bear on it."""

from functools import partial
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from events.game import DisputeKind, Outcome, Seat
from events.instant import HOUR, MINUTE
from projections.disputes import Dispute, Extension
from projections.record import Stamp
from projections.verify.stamped_moves import SignedMove
from projections.view import Person
from service.analysis import Analyst
from service.disputes.feature import Arbitration, ChangedDispute, DisputeWithEvidence, OpenedDispute
from service.disputes.stamps import MOST_STAMPS
from service.http.routing import Routes, address_of
from service.limits import Rate
from service.log.texts import LONGEST

ROUTES = Routes("Disputes")

SUBMISSIONS = Rate("disputes, statements and rulings", 300, HOUR)
READINGS = Rate("readings of disputes", 600, MINUTE)
GATHERINGS = Rate("requests for evidence", 120, MINUTE)


class NewStamp(Struct, frozen=True, forbid_unknown_fields=True):
    of: Annotated[SignedMove | str, Meta(description="What was hashed: a signed move, or a receipt")]
    stamp: Annotated[str, Meta(description="The witness's note")]


class NewStatement(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    statement: Annotated[str, Meta(description=f"Up to {LONGEST['statement']} characters; not public")]
    stamps: Annotated[
        tuple[NewStamp, ...], Meta(description=f"Up to {MOST_STAMPS} in a dispute; public")
    ] = ()

    def record_stamps(self) -> list[Stamp]:
        return msgspec.json.decode(msgspec.json.encode(self.stamps), type=list[Stamp])


class NewDispute(NewStatement, frozen=True):
    kind: DisputeKind
    seq: Annotated[int | None, Meta(description="The disputed event; by default, the whole game")] = None


class NewRuling(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Outcome
    reason: Annotated[str, Meta(description=f"Up to {LONGEST['reason']} characters; public")]
    winners: tuple[Seat, ...] | None = None
    ranks: tuple[int, ...] | None = None


class Disputes(Struct, frozen=True):
    disputes: list[Dispute]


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
    return Disputes(await arbitration.disputes(game, player.id if player else None))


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
    """Add to a dispute about your game. After a ruling, this asks another arbiter to look again."""
    return await arbitration.add_statement(game, dispute, player.id, body.statement, body.record_stamps())


@ROUTES.post("/games/{game}/disputes/{dispute}/ruling", status=201, rate=SUBMISSIONS)
async def rule(
    arbitration: Arbitration, player: Person, game: str, dispute: int, body: NewRuling
) -> ChangedDispute:
    """For an arbiter who did not play in the game. A changed result names `winners` or `ranks`."""
    return await arbitration.rule(
        game, dispute, player.id, body.outcome, body.reason, body.winners, body.ranks
    )


@ROUTES.get("/games/{game}/extensions", rate=READINGS)
async def list_extensions(arbitration: Arbitration, game: str) -> Extensions:
    """Each time that a deadline of this game was moved, with the public reason."""
    return Extensions(await arbitration.extensions(game))
