"""A game's disputes and extended deadlines, as one reader may see them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, assert_never

from msgspec import Meta, Struct

from events.entry import Recorded
from events.event import Event, PlayerId
from events.game import (
    DeadlineExtended,
    DisputeKind,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    Outcome,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TurnPassed,
    TurnStarted,
    is_game_event,
)
from events.instant import Instant
from events.store.texts import FreeText
from games.state import Game
from projections.view import Names, Person, person

Texts: TypeAlias = Mapping[str, FreeText | None]  # An erased text is absent, and an altered one is None.
DisputeEvent: TypeAlias = DisputeOpened | StatementAdded | DisputeRuled
DisputeStatus: TypeAlias = Literal["open", "ruled", "appealed"]

NOBODY_ELIGIBLE = "Nobody is eligible to rule. The dispute waits until the operator appoints an arbiter."


class ShownText(Struct, frozen=True):
    """`hash` is in the event, and is the SHA-256 of the canonical bytes of `salt` and `text`."""

    hash: str
    text: str | None
    salt: str | None
    erased: bool
    altered: Annotated[bool, Meta(description="What is stored does not have the hash, so is not shown")] = (
        False
    )


class ShownStatement(Struct, frozen=True):
    seq: int
    at: Instant
    seat: Seat
    player: Person
    statement: ShownText


class ShownRuling(Struct, frozen=True):
    seq: int
    at: Instant
    arbiter: Person
    outcome: Outcome
    winners: tuple[Seat, ...]
    ranks: tuple[int, ...]
    reason: ShownText


class Extension(Struct, frozen=True):
    seq: int
    at: Instant
    deadline: Instant
    by: str
    reason: ShownText


class Dispute(Struct, frozen=True, kw_only=True):
    id: int
    game: str
    kind: DisputeKind
    about: Annotated[int, Meta(description="The `seq` of the disputed event")]
    seat: Seat
    player: Person
    opened: Instant
    status: Annotated[DisputeStatus, Meta(description="A statement after a ruling is an appeal")]
    rulings: list[ShownRuling]
    statements: Annotated[list[ShownStatement] | None, Meta(description="Null but for players and arbiters")]
    eligible_arbiters: Annotated[int, Meta(description="How many may rule on it now")]
    notice: Annotated[str | None, Meta(description="Says so when it waits and nobody is eligible")]
    may_rule: Annotated[bool, Meta(description="Whether you may")]


class DisputeSources(Struct, frozen=True):
    """All that is needed to show a game's disputes."""

    stream: str
    created: str  # the hash of its first event
    game: Game
    history: Sequence[Recorded]
    texts: Texts
    names: Names
    arbiters: frozenset[PlayerId]
    is_intact: bool = True


Papers = DisputeSources  # its name in release 1


def status_after(status: DisputeStatus, event: StatementAdded | DisputeRuled) -> DisputeStatus:
    match event:
        case DisputeRuled():
            return "ruled"
        case StatementAdded():
            return "open" if status == "open" else "appealed"
        case _:
            assert_never(event)


def as_dispute_event(event: Event) -> DisputeEvent | None:
    if not is_game_event(event):
        return None
    match event:
        case DisputeOpened() | StatementAdded() | DisputeRuled():
            return event
        case (
            TurnStarted()
            | TilesDrawn()
            | TilesPlaced()
            | TilesSwapped()
            | TilesReturned()
            | TurnPassed()
            | GameCreated()
            | PlayerJoined()
            | GameStarted()
            | PlayerSurrendered()
            | PlayerTimedOut()
            | DeadlineExtended()
            | GameEnded()
            | GameCancelled()
        ):
            return None
        case _:
            assert_never(event)


def eligible(
    arbiters: frozenset[PlayerId], players: Collection[PlayerId], ruled_by: Collection[PlayerId]
) -> frozenset[PlayerId]:
    return arbiters.difference(players, ruled_by)


def disputes(papers: DisputeSources, reader: PlayerId | None) -> list[Dispute]:
    return [
        _dispute(papers, recorded.at, recorded.event, reader)
        for recorded in papers.history
        if isinstance(recorded.event, DisputeOpened)
    ]


def extensions(history: Sequence[Recorded], texts: Texts) -> list[Extension]:
    return [
        Extension(recorded.seq, recorded.at, event.deadline, event.by, _shown(event.reason, texts))
        for recorded in history
        if isinstance(event := recorded.event, DeadlineExtended)
    ]


def text_hashes(history: Sequence[Recorded]) -> set[str]:
    hashes = set()
    for recorded in history:
        if not is_game_event(event := recorded.event):
            continue
        match event:
            case StatementAdded(statement=text) | DisputeRuled(reason=text) | DeadlineExtended(reason=text):
                hashes.add(text)
            case (
                TurnStarted()
                | TilesDrawn()
                | TilesPlaced()
                | TilesSwapped()
                | TilesReturned()
                | TurnPassed()
                | GameCreated()
                | PlayerJoined()
                | GameStarted()
                | PlayerSurrendered()
                | PlayerTimedOut()
                | GameEnded()
                | GameCancelled()
                | DisputeOpened()
            ):
                pass
            case _:
                assert_never(event)
    return hashes


def _dispute(sources: DisputeSources, at: Instant, opened: DisputeOpened, reader: PlayerId | None) -> Dispute:
    players = [joined.player for joined in sources.game.players]
    status: DisputeStatus = "open"
    statements, rulings = [], []
    for recorded in sources.history:
        event = as_dispute_event(recorded.event)
        if event is None or event.dispute != opened.dispute:
            continue
        match event:
            case DisputeOpened():
                continue
            case StatementAdded():
                author = person(players[event.seat], sources.names)
                text = _shown(event.statement, sources.texts)
                statements.append(ShownStatement(recorded.seq, recorded.at, event.seat, author, text))
            case DisputeRuled():
                rulings.append(_ruling(sources, recorded, event))
            case _:
                assert_never(event)
        status = status_after(status, event)
    could_rule = eligible(sources.arbiters, players, [ruling.arbiter.id for ruling in rulings])
    return Dispute(
        id=opened.dispute,
        game=sources.stream,
        kind=opened.kind,
        about=opened.about,
        seat=opened.seat,
        player=person(players[opened.seat], sources.names),
        opened=at,
        status=status,
        rulings=rulings,
        statements=statements if reader in players or reader in sources.arbiters else None,
        eligible_arbiters=len(could_rule),
        notice=None if could_rule or status == "ruled" else NOBODY_ELIGIBLE,
        may_rule=reader in could_rule,
    )


def _ruling(sources: DisputeSources, recorded: Recorded, ruled: DisputeRuled) -> ShownRuling:
    arbiter, reason = person(ruled.arbiter, sources.names), _shown(ruled.reason, sources.texts)
    return ShownRuling(recorded.seq, recorded.at, arbiter, ruled.outcome, ruled.winners, ruled.ranks, reason)


def _shown(text_hash: str, texts: Texts) -> ShownText:
    if kept := texts.get(text_hash):
        return ShownText(text_hash, kept.text, kept.salt, erased=False)
    return ShownText(text_hash, None, None, erased=text_hash not in texts, altered=text_hash in texts)
