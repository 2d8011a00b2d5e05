"""Which events cause a notice, and who gets it."""

import logging
from collections.abc import Sequence
from typing import TypeAlias, assert_never

from msgspec.structs import replace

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
    WordAllowed,
    is_game_event,
)
from events.store.by_type import entries_of_types
from events.store.database import Database
from games.evolve import fold
from games.state import Game
from projections.deferred_invitations import deferred_among
from projections.disputes import DisputeEvent
from projections.finished import Finished, best_rival, outcome, read_finished
from projections.follow import Logged
from projections.news.following import competition_notices
from projections.news.telling import about_game, saying
from projections.notice_disputes import dispute_news
from projections.notices import Addressed, Notice, NoticeKind

Cause: TypeAlias = (
    GameCreated | PlayerJoined | DeadlineExtended | TimeGiven | WordAllowed | GameEnded | DisputeEvent
)

_AFTER_PLAY = (GameEnded, DisputeOpened, StatementAdded, DisputeRuled)
_SEATING = (GameCreated, PlayerJoined, PlayerSurrendered, PlayerTimedOut)

log = logging.getLogger(__name__)


async def notices_from(db: Database, appends: Sequence[Logged]) -> list[Addressed]:
    """An append tells each player of its game once at most: by the first event that has a notice for them."""
    caused = [
        (append, cause)
        for append in appends
        for recorded in append.events
        if (cause := _as_cause(recorded.event))
    ]
    caused = await _inviting_once(db, caused)
    after_play = [append for append, cause in caused if isinstance(cause, _AFTER_PLAY)]
    results = {append.position: game for append, game in await read_finished(db, after_play)}
    of_games: dict[tuple[PlayerId, int], Addressed] = {}
    for append, cause in caused:
        for player, position, notice in await _notices(db, append, cause, results.get(append.position)):
            of_games.setdefault((player, position), (player, position, notice))
    notices = [*of_games.values(), *await competition_notices(db, appends, results)]
    since = await _first_positions(db) if notices else {}
    return [(player, position, it) for player, position, it in notices if position >= since.get(it.kind, 0)]


async def _inviting_once(db: Database, caused: list[tuple[Logged, Cause]]) -> list[tuple[Logged, Cause]]:
    """A game's guests are told at its creation, or else, if that was deferred, at its creator's joining."""
    seating = {append.stream for append, cause in caused if isinstance(cause, GameCreated | PlayerJoined)}
    deferred = await deferred_among(db, seating)
    return [
        (append, cause)
        for append, cause in caused
        if not isinstance(cause, GameCreated if append.stream in deferred else PlayerJoined)
    ]


async def _first_positions(db: Database) -> dict[NoticeKind, int]:
    """A kind that came with an upgrade is made only for what has happened since."""
    return {row["kind"]: row["since"] for row in await db.fetch("SELECT kind, since FROM notice_kinds")}


def _as_cause(event: Event) -> Cause | None:
    """Every type of a game's events is named, so that none can be added without deciding who is told."""
    if not is_game_event(event):
        return None
    match event:
        case (
            TurnStarted()
            | TilesDrawn()
            | TilesPlaced()
            | TilesSwapped()
            | TilesReturned()
            | TurnPassed()
            | GameStarted()
            | PlayerSurrendered()
            | PlayerTimedOut()
            | BankUsed()
            | GameCancelled()
        ):
            return None
        case (
            GameCreated()
            | PlayerJoined()
            | DeadlineExtended()
            | TimeGiven()
            | WordAllowed()
            | GameEnded()
            | DisputeOpened()
            | StatementAdded()
            | DisputeRuled()
        ):
            return event
        case _:
            assert_never(event)


async def _notices(db: Database, append: Logged, cause: Cause, game: Finished | None) -> list[Addressed]:
    """Who is told what. `game` is there for a cause that comes after play, unless it cannot be read."""
    match cause:
        case GameCreated():
            return _invitations(append, cause)
        case PlayerJoined():
            terms = await first_event(db, append.stream)
            if isinstance(terms, GameCreated) and cause.player == terms.creator:
                return [] if append.find(GameStarted) else _invitations(append, terms)
            return []
        case DeadlineExtended():
            playing = await _seating(db, append)
            return _extension_notices(append, playing, cause) if playing else []
        case TimeGiven():
            playing = await _seating(db, append)
            return _gift_notices(append, playing, cause) if playing else []
        case WordAllowed():
            playing = await _seating(db, append)
            return _word_notices(append, playing, cause) if playing else []
        case _ if game is None:
            return []
        case GameEnded():
            return _ending_notices(append, game)
        case DisputeOpened() | StatementAdded() | DisputeRuled():
            return await _dispute_notices(db, append, game, cause)
        case _:
            assert_never(cause)


def _invitations(append: Logged, terms: GameCreated) -> list[Addressed]:
    """A tournament seats its players, who hear of the game with its round."""
    guests = () if terms.tournament else terms.invited
    notice = Notice(_id(append), "invited", append.at, append.stream, terms.ruleset, (terms.creator,))
    return [(guest, append.position, notice) for guest in guests if guest != terms.creator]


async def first_event(db: Database, stream: str) -> Event | None:
    body = await db.fetchval("SELECT body FROM events WHERE stream = $1 AND seq = 1", stream)
    return read_entry(Entry(1, body)).event if body else None


async def _seating(db: Database, append: Logged) -> Game | None:
    """The game with only its terms, its players, and who is out."""
    [entries] = await entries_of_types(db, _SEATING, [(append.stream, append.last_seq)])
    try:
        return fold(read_entry(entry).event for entry in entries)
    except ValueError as error:
        log.error("Nobody is told of event %s in game %s: %s", append.last_seq, append.stream, error)
        return None


def _extension_notices(append: Logged, game: Game, extended: DeadlineExtended) -> list[Addressed]:
    """For everyone who is still in the game: the others wait for that deadline too."""
    players = [joined.player for joined in game.players]
    notice = Notice(_id(append), "deadline_extended", append.at, append.stream, game.terms.ruleset, ())
    notice = replace(
        notice, deadline=extended.deadline, reason=extended.reason, by_operator=extended.by == OPERATOR
    )
    return [
        _tell(append, players, player, notice) for seat, player in enumerate(players) if seat not in game.out
    ]


def _gift_notices(append: Logged, game: Game, gift: TimeGiven) -> list[Addressed]:
    """The tournament itself tells the receiver of its grant, once for all their games."""
    players = [joined.player for joined in game.players]
    receiver, blank = players[gift.seat], about_game(append.stream, game.terms, "time_given", append.at)
    to_another = saying(
        blank, _id(append), "to_another", people=(receiver,), by=gift.by, seconds=gift.seconds
    )
    others = [it for seat, it in enumerate(players) if seat not in game.out and it not in (receiver, gift.by)]
    notices = [(player, append.position, to_another) for player in others]
    if gift.grant is None:
        notices.append(_tell(append, players, receiver, replace(to_another, news="to_you")))
    return notices


def _word_notices(append: Logged, game: Game, allowed: WordAllowed) -> list[Addressed]:
    players = [joined.player for joined in game.players]
    blank = about_game(append.stream, game.terms, "word_request", append.at)
    notice = saying(blank, _id(append), "word_allowed", by=allowed.by, word=allowed.word)
    return [_tell(append, players, player, notice) for player in players if player != allowed.by]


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
