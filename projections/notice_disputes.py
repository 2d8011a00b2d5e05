"""Who is told of each step of a dispute, and as what kind of notice."""

from collections.abc import Set
from typing import assert_never

from msgspec import Struct

from events.arbiters import ARBITERS_STREAM
from events.event import PlayerId
from events.game import DisputeOpened, DisputeRuled, Outcome, StatementAdded
from events.store.database import Database
from games import arbiters
from projections.disputes import DisputeEvent, eligible
from projections.finished import Finished
from projections.follow import Logged
from projections.hearing import Hearing, read_hearings
from projections.news.streams import events_before
from projections.notices import NoticeKind


class News(Struct, frozen=True):
    kind: NoticeKind
    readers: Set[PlayerId]
    by: PlayerId | None = None
    outcome: Outcome | None = None


async def dispute_news(db: Database, append: Logged, game: Finished, step: DisputeEvent) -> News | None:
    """An opening comes with its first statement or with its ruling, and the two make one piece of news."""
    players = frozenset(game.players)
    match step:
        case DisputeOpened() if append.find(DisputeRuled):
            return None
        case DisputeOpened() if step.arbiter:
            return News("case_opened", players, step.arbiter)
        case DisputeOpened():
            concerned = players | await _arbiters(db, append.position)
            return News("dispute_opened", concerned - {game.players[step.seat]})
        case StatementAdded() if append.find(DisputeOpened):
            return None
        case StatementAdded():
            return await _statement_news(db, append, game, step)
        case DisputeRuled():
            return News("dispute_ruled", players, step.arbiter, step.outcome)
        case _:
            assert_never(step)


async def _statement_news(db: Database, append: Logged, game: Finished, said: StatementAdded) -> News:
    hearing = (await read_hearings(db, game.id, append.last_seq))[said.dispute]
    author = game.players[said.seat]
    others = set(game.players) - {author}
    may_rule = eligible(await _arbiters(db, append.position), game.players, hearing.ruled_by)
    match role := hearing.roles[max(hearing.roles)]:
        case "appeal" if not hearing.ruled_by:  # It was withdrawn, and is now open again.
            return News("dispute_opened", others | may_rule)
        case "appeal":
            return News("dispute_appealed", others | may_rule, author)
        case "statement" | "withdrawal":
            waiting = may_rule & await _inquirers(db, append, hearing)
            return News(
                "dispute_answered" if role == "statement" else "dispute_withdrawn", others | waiting, author
            )
        case _:
            assert_never(role)


async def _inquirers(db: Database, append: Logged, hearing: Hearing) -> set[PlayerId]:
    """The arbiters who have asked to hear the players, by opening the case or by a question."""
    rows = await db.fetch(
        "SELECT arbiter FROM dispute_questions WHERE game = $1 AND dispute = $2 AND after < $3",
        append.stream,
        hearing.opened.dispute,
        append.last_seq,
    )
    return {arbiter for arbiter in (hearing.opened.arbiter, *(row["arbiter"] for row in rows)) if arbiter}


async def _arbiters(db: Database, position: int) -> arbiters.Arbiters:
    """As they were at that point of the ledger, so that a rebuild tells nobody who was appointed later."""
    appointed = arbiters.NOBODY
    for event in await events_before(db, ARBITERS_STREAM, position):
        appointed = arbiters.evolve(appointed, event)
    return appointed
