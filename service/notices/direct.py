"""Notices that no event causes. `db` may be a connection in the transaction of the act that is told of."""

from collections.abc import Collection
from typing import Literal

import msgspec

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.notices import URGENT_ACTS, AccountAct, ModeratorAct, Notice
from service.ids import new_id


async def tell_of_question(
    db: Database, at: Instant, players: Collection[PlayerId], game: str, ruleset: str, dispute: int
) -> None:
    """`players` are all those of the game."""
    for player in players:
        others = tuple(other for other in players if other != player)
        await _tell(
            db, player, Notice(new_id(), "question_asked", at, game, ruleset, others, dispute=dispute)
        )


async def tell_of_moderation(
    db: Database, at: Instant, player: PlayerId, act: AccountAct, reason: str, name: str | None = None
) -> None:
    """`reason` is plain text, and `name` is the player's new name."""
    await _tell(db, player, _moderation(at, act, reason, name))


async def tell_of_report(
    db: Database, at: Instant, reporter: PlayerId, outcome: Literal["acted", "dismissed"]
) -> None:
    await _tell(db, reporter, _moderation(at, "report_acted" if outcome == "acted" else "report_dismissed"))


def _moderation(at: Instant, act: ModeratorAct, reason: str | None = None, name: str | None = None) -> Notice:
    return Notice(new_id(), "moderation", at, "", "", (), act=act, plain_reason=reason, name=name)


async def _tell(db: Database, player: PlayerId, notice: Notice) -> None:
    """Bots and the erased have no account, and so no inbox. The lock waits for an erasure under way."""
    await db.execute(
        """INSERT INTO direct_notices (player, id, position, number, kind, at, notice, urgent)
           SELECT id, $2, next.position,
                  (SELECT count(*) FROM direct_notices WHERE player = $1 AND position = next.position),
                  $3, $4, $5, $6
           FROM players, (SELECT coalesce(max(position) + 1, 0) + (SELECT count(*) FROM outbox) AS position
                          FROM ledger) AS next
           WHERE id = $1 FOR KEY SHARE OF players""",
        player,
        notice.id,
        notice.kind,
        notice.at,
        msgspec.json.encode(notice),
        notice.act in URGENT_ACTS,
    )
