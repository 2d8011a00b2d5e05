"""Which events cause a notice, and who gets it."""

import logging
from collections.abc import Collection, Sequence
from typing import TypeAlias, assert_never

from msgspec.structs import replace

from events.arbiters import ArbiterEvent, ArbiterGranted, ArbiterRevoked
from events.entry import Entry, read_entry
from events.event import Event, PlayerId
from events.game import (
    OPERATOR,
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    is_game_event,
)
from events.store.by_type import entries_of_types
from events.store.database import Database
from events.tournament import (
    DealOpened,
    EntrantDisqualified,
    EntrantGivenTime,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    GamesDecided,
    OrganisersChanged,
    RoundStarted,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentDescribed,
    TournamentEnded,
    TournamentEvent,
    TournamentStarted,
)
from games.evolve import fold
from projections.disputes import DisputeEvent
from projections.finished import Finished, best_rival, outcome, read_finished
from projections.follow import Logged
from projections.notice_disputes import dispute_news
from projections.notices import Notice, NoticeKind

Cause: TypeAlias = (
    GameCreated | DeadlineExtended | GameEnded | DisputeEvent | TournamentCreated | EntrantsInvited
)
Addressed: TypeAlias = tuple[PlayerId, int, Notice]  # with its cause's position in the ledger

_AFTER_PLAY = (GameEnded, DisputeOpened, StatementAdded, DisputeRuled)
_SEATING = (GameCreated, PlayerJoined, PlayerSurrendered, PlayerTimedOut)

log = logging.getLogger(__name__)


async def notices_from(db: Database, appends: Sequence[Logged]) -> list[Addressed]:
    """An append gives each player one notice at most: that of the first event that has one for them."""
    caused = [
        (append, cause)
        for append in appends
        for recorded in append.events
        if (cause := _as_cause(recorded.event))
    ]
    after_play = [append for append, cause in caused if isinstance(cause, _AFTER_PLAY)]
    results = {append.position: game for append, game in await read_finished(db, after_play)}
    since = await _first_positions(db) if caused else {}
    notices: dict[tuple[PlayerId, int], Addressed] = {}
    for append, cause in caused:
        for player, position, notice in await _notices(db, append, cause, results.get(append.position)):
            if position >= since.get(notice.kind, 0):
                notices.setdefault((player, position), (player, position, notice))
    return list(notices.values())


async def _first_positions(db: Database) -> dict[NoticeKind, int]:
    """A kind that came with an upgrade is made only for what has happened since."""
    return {row["kind"]: row["since"] for row in await db.fetch("SELECT kind, since FROM notice_kinds")}


def _as_cause(event: Event) -> Cause | None:
    """Every type of event is named, so that a new one cannot be added without deciding who is told."""
    if is_game_event(event):
        match event:
            case (
                TurnStarted()
                | TilesDrawn()
                | TilesPlaced()
                | TilesSwapped()
                | TilesReturned()
                | TurnPassed()
                | PlayerJoined()
                | GameStarted()
                | PlayerSurrendered()
                | PlayerTimedOut()
                | BankUsed()
                | TimeGiven()
                | GameCancelled()
            ):
                return None
            case (
                GameCreated()
                | DeadlineExtended()
                | GameEnded()
                | DisputeOpened()
                | StatementAdded()
                | DisputeRuled()
            ):
                return event
            case _:
                assert_never(event)
    if not isinstance(event, TournamentEvent | ArbiterEvent):
        return None
    match event:
        case (
            StartScheduled()
            | EntrantJoined()
            | EntrantWithdrew()
            | EntrantRemoved()
            | TournamentStarted()
            | RoundStarted()
            | TournamentEnded()
            | TournamentCancelled()
            | DealOpened()
            | EntrantDisqualified()
            | EntrantGivenTime()
            | GamesDecided()
            | OrganisersChanged()
            | TournamentDescribed()
            | ArbiterGranted()
            | ArbiterRevoked()
        ):
            return None
        case TournamentCreated() | EntrantsInvited():
            return event
        case _:
            assert_never(event)


async def _notices(db: Database, append: Logged, cause: Cause, game: Finished | None) -> list[Addressed]:
    """Who is told what. `game` is there for a cause that comes after play, unless it cannot be read."""
    match cause:
        case GameCreated():
            # A tournament seats its players, who hear of the game when it is their turn.
            guests = () if cause.tournament else cause.invited
            return _invitations(append, "invited", cause.creator, guests, cause.ruleset)
        case TournamentCreated():
            return _tournament_invitations(append, cause, cause.invited)
        case EntrantsInvited():
            if isinstance(terms := await first_event(db, append.stream), TournamentCreated):
                return _tournament_invitations(append, terms, cause.players)
            return []
        case DeadlineExtended():
            return await _extension_notices(db, append, cause)
        case _ if game is None:
            return []
        case GameEnded():
            return _ending_notices(append, game)
        case DisputeOpened() | StatementAdded() | DisputeRuled():
            return await _dispute_notices(db, append, game, cause)
        case _:
            assert_never(cause)


def _invitations(
    append: Logged,
    kind: NoticeKind,
    host: PlayerId,
    guests: Collection[PlayerId],
    ruleset: str,
    title: str | None = None,
) -> list[Addressed]:
    notice = Notice(_id(append), kind, append.at, append.stream, ruleset, (host,), title=title)
    return [(guest, append.position, notice) for guest in guests if guest != host]


async def first_event(db: Database, stream: str) -> Event | None:
    body = await db.fetchval("SELECT body FROM events WHERE stream = $1 AND seq = 1", stream)
    return read_entry(Entry(1, body)).event if body else None


def _tournament_invitations(
    append: Logged, terms: TournamentCreated, guests: Collection[PlayerId]
) -> list[Addressed]:
    return _invitations(
        append, "tournament_invited", terms.organiser, guests, terms.games.ruleset, terms.name
    )


async def _extension_notices(db: Database, append: Logged, extended: DeadlineExtended) -> list[Addressed]:
    """For everyone who is still in the game: the others wait for that deadline too."""
    [entries] = await entries_of_types(db, _SEATING, [(append.stream, append.last_seq)])
    try:
        game = fold(read_entry(entry).event for entry in entries)
    except ValueError as error:
        log.error("Nobody is told of an extension in game %s: %s", append.stream, error)
        return []
    players = [joined.player for joined in game.players]
    notice = Notice(_id(append), "deadline_extended", append.at, append.stream, game.terms.ruleset, ())
    notice = replace(
        notice, deadline=extended.deadline, reason=extended.reason, by_operator=extended.by == OPERATOR
    )
    return [
        _tell(append, players, player, notice) for seat, player in enumerate(players) if seat not in game.out
    ]


def _ending_notices(append: Logged, game: Finished) -> list[Addressed]:
    notice = Notice(_id(append), "game_over", append.at, game.id, game.terms.ruleset, ())
    return [
        _tell(
            append,
            game.players,
            player,
            replace(notice, outcome=outcome(place, best_rival(game.ranks, seat))),
        )
        for seat, (player, place) in enumerate(zip(game.players, game.ranks, strict=True))
    ]


async def _dispute_notices(
    db: Database, append: Logged, game: Finished, step: DisputeEvent
) -> list[Addressed]:
    news = await dispute_news(db, append, game, step)
    if news is None:
        return []
    notice = Notice(_id(append), news.kind, append.at, game.id, game.terms.ruleset, (), news.outcome)
    notice = replace(notice, dispute=step.dispute, by=news.by)
    if isinstance(step, DisputeRuled) and len(game.rankings) > 2:
        # A ruling from before players were told of appeals keeps the words that it was first told in.
        notice = replace(
            notice, follows_ruling=append.position >= (await _first_positions(db))["dispute_appealed"]
        )
    return [_tell(append, game.players, reader, notice) for reader in sorted(news.readers)]


def _tell(append: Logged, players: Sequence[PlayerId], reader: PlayerId, notice: Notice) -> Addressed:
    others = tuple(other for other in players if other != reader)
    return reader, append.position, replace(notice, people=others)


def _id(append: Logged) -> str:
    return f"{append.stream}-{append.last_seq}"
