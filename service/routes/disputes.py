"""Disputing a finished game, ruling on it, and the outages and extensions that bear on it."""

from collections.abc import AsyncIterator
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.game import DisputeKind, Outcome, Seat
from events.instant import HOUR, MINUTE
from games.arbiters import require_arbiter
from games.commands import OpenDispute, Rule
from games.state import Game
from projections.disputes import Dispute, Extension, disputes, extensions
from projections.view import Person
from service.disputes import arbiters, uptime
from service.disputes.evidence import Evidence, gather_evidence
from service.disputes.papers import read_papers
from service.disputes.statements import add_once
from service.disputes.texts import LONGEST, kept
from service.http.limits import Rate
from service.http.problems import NotFound
from service.http.routing import SITE, Routes
from service.play.referee import seat_in
from service.routes.analysis import analysis_of
from service.site import Site

ROUTES = Routes("Disputes")

SUBMISSIONS = Rate("disputes, statements and rulings", 300, HOUR)
READINGS = Rate("readings of disputes", 600, MINUTE)
GATHERINGS = Rate("requests for evidence", 120, MINUTE)


class NewStatement(Struct, frozen=True, forbid_unknown_fields=True):
    statement: Annotated[str, Meta(description=f"Up to {LONGEST['statement']} characters; not public")]


class NewDispute(NewStatement, frozen=True):
    kind: DisputeKind
    seq: Annotated[int | None, Meta(description="The disputed event; by default, the whole game")] = None


class NewRuling(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Outcome
    reason: Annotated[str, Meta(description=f"Up to {LONGEST['reason']} characters; public")]
    winners: tuple[Seat, ...] | None = None
    ranks: tuple[int, ...] | None = None


class DisputeWithEvidence(Dispute, frozen=True, kw_only=True):
    evidence: Evidence


class OpenedDispute(DisputeWithEvidence, frozen=True, kw_only=True):
    receipt: str


class ChangedDispute(Dispute, frozen=True, kw_only=True):
    receipt: str


class Disputes(Struct, frozen=True):
    disputes: list[Dispute]


class Extensions(Struct, frozen=True):
    extensions: list[Extension]


@ROUTES.lifespan
async def note_uptime(app: web.Application) -> AsyncIterator[None]:
    site = app[SITE]
    site.jobs.every(uptime.NOTE_SECONDS, lambda: uptime.note_up(site.pool, site.clock()), timeout=5)
    yield


@ROUTES.post("/games/{game}/disputes", status=201, rate=SUBMISSIONS)
async def open_dispute(
    site: Site, request: web.Request, player: Person, game: str, body: NewDispute
) -> OpenedDispute:
    """Dispute a finished game in which you played: once, and within 14 days."""
    seat = seat_in((await site.games.current(game)).state, player.id)
    async with kept(site.pool, "statement", body.statement, player.id) as statement:
        command = OpenDispute(seat, body.kind, body.seq, statement)
        stored = await site.referee.submit(game, lambda state, at: command)
    opened = await read_dispute(site, request, player, game, len(stored.folded.state.disputes))
    return OpenedDispute(**asdict(opened), receipt=stored.receipt)


@ROUTES.get("/games/{game}/disputes", rate=READINGS)
async def list_disputes(site: Site, player: Person | None, game: str) -> Disputes:
    """A game's disputes and their rulings. Only its players and the arbiters get the statements."""
    return Disputes(disputes(await read_papers(site, game), player.id if player else None))


@ROUTES.get("/games/{game}/disputes/{dispute}", rate=GATHERINGS)
async def read_dispute(
    site: Site, request: web.Request, player: Person | None, game: str, dispute: int
) -> DisputeWithEvidence:
    """One dispute, with the evidence for its kind."""
    await _require_dispute(site, game, dispute)
    papers = await read_papers(site, game)
    found = disputes(papers, player.id if player else None)[dispute - 1]
    evidence = await gather_evidence(site, papers, found, lambda: analysis_of(request, game))
    return DisputeWithEvidence(**asdict(found), evidence=evidence)


@ROUTES.post("/games/{game}/disputes/{dispute}/statements", status=201, rate=SUBMISSIONS)
async def add_statement(
    site: Site, player: Person, game: str, dispute: int, body: NewStatement
) -> ChangedDispute:
    """Add to a dispute about your game. After a ruling, this asks another arbiter to look again."""
    seat = seat_in(await _require_dispute(site, game, dispute), player.id)
    receipt = await add_once(site, game, dispute, seat, player.id, body.statement)
    return await _changed(site, player, game, dispute, receipt)


@ROUTES.post("/games/{game}/disputes/{dispute}/ruling", status=201, rate=SUBMISSIONS)
async def rule(site: Site, player: Person, game: str, dispute: int, body: NewRuling) -> ChangedDispute:
    """For an arbiter who did not play in the game. A changed result names `winners` or `ranks`."""
    await _require_dispute(site, game, dispute)
    # It is checked again under the lock; this keeps everyone else from queueing for that.
    require_arbiter(await arbiters.appointed(site), player.id)
    async with kept(site.pool, "reason", body.reason, player.id) as reason:
        command = Rule(dispute, player.id, body.outcome, reason, body.winners, body.ranks)
        stored = await arbiters.submit_ruling(site, game, command)
    return await _changed(site, player, game, dispute, stored.receipt)


@ROUTES.get("/games/{game}/extensions", rate=READINGS)
async def list_extensions(site: Site, game: str) -> Extensions:
    """Each time that a deadline of this game was moved, with the public reason."""
    papers = await read_papers(site, game)
    return Extensions(extensions(papers.history, papers.texts))


async def _require_dispute(site: Site, game: str, dispute: int) -> Game:
    state = (await site.games.current(game)).state
    if not 1 <= dispute <= len(state.disputes):
        raise NotFound(what="dispute")
    return state


async def _changed(site: Site, player: Person, game: str, dispute: int, receipt: str) -> ChangedDispute:
    found = (await list_disputes(site, player, game)).disputes[dispute - 1]
    return ChangedDispute(**asdict(found), receipt=receipt)
