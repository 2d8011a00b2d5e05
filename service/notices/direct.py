"""Notices that no event causes. `db` may be a connection in the transaction of the act that is told of."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.notices import URGENT_ACTS, AccountAct, ModeratorAct, Notice
from projections.reports import ReportOutcome, Subject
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


async def tell_of_decline(
    db: Database, at: Instant, host: PlayerId, guest: PlayerId, stream: str, ruleset: str, title: str | None
) -> None:
    """`title` is the hash of a tournament's name, and None for a game."""
    notice = Notice(new_id(), "invitation_declined", at, stream, ruleset, (guest,), news="game_declined")
    if title is not None:
        notice = replace(notice, news="tournament_declined", title=title, in_tournament=True)
    await _tell(db, host, notice)


async def tell_of_stall(db: Database, organisers: Collection[PlayerId], notice: Notice) -> None:
    """Whoever has had a notice with this id is not told again."""
    for organiser in organisers:
        await _tell(db, organiser, notice)


async def tell_of_moderation(
    db: Database, at: Instant, player: PlayerId, act: AccountAct, reason: str, name: str | None = None
) -> None:
    """`reason` is plain text, and `name` is the player's new name."""
    await _tell(db, player, _moderation(at, act, reason, name))


async def tell_of_removal(db: Database, at: Instant, text: Subject, reason: str) -> None:
    await _tell(db, text.player, _concerning(text, _moderation(at, "text_removed", reason)))


async def tell_of_report(
    db: Database, at: Instant, reporter: PlayerId, subject: Subject, outcome: ReportOutcome
) -> None:
    """The reported player is kept by id, so that an erasure takes their name out of this inbox too."""
    notice = _moderation(at, "report_acted" if outcome == "acted" else "report_dismissed")
    await _tell(db, reporter, replace(_concerning(subject, notice), people=(subject.player,)))


def _concerning(subject: Subject, notice: Notice) -> Notice:
    return replace(
        notice,
        about=subject.about,
        stream=subject.game or subject.tournament or subject.league or "",
        league=subject.league,
        in_tournament=subject.tournament is not None,
        dispute=subject.dispute,
    )


def _moderation(at: Instant, act: ModeratorAct, reason: str | None = None, name: str | None = None) -> Notice:
    return Notice(new_id(), "moderation", at, "", "", (), act=act, plain_reason=reason, name=name)


async def _tell(db: Database, player: PlayerId, notice: Notice) -> None:
    await tell_each(db, [(player, notice)])


async def tell_each(db: Database, notices: Sequence[tuple[PlayerId, Notice]]) -> None:
    """Bots and the erased have no account, and so no inbox. The lock waits for an erasure under way."""
    await db.executemany(
        """INSERT INTO direct_notices (player, id, position, number, kind, at, notice, urgent)
           SELECT id, $2, next.position,
                  (SELECT count(*) FROM direct_notices WHERE player = $1 AND position = next.position),
                  $3, $4, $5, $6
           FROM players, (SELECT coalesce(max(position) + 1, 0) + (SELECT count(*) FROM outbox) AS position
                          FROM ledger) AS next
           WHERE id = $1 FOR KEY SHARE OF players ON CONFLICT DO NOTHING""",
        [
            (player, it.id, it.kind, it.at, msgspec.json.encode(it), it.act in URGENT_ACTS)
            for player, it in notices
        ],
    )
