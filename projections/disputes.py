"""A game's disputes and extended deadlines, as one reader may see them."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias, assert_never

from msgspec import Struct

from events.entry import Recorded
from events.event import Event, PlayerId
from events.game import (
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
from events.instant import Instant
from events.store.texts import FreeText
from games.disputes import MOST_STATEMENTS, ending_of, statements_by
from games.ending import winners_by
from games.results import present_ranks
from games.state import Game
from projections.dispute_shapes import (
    Dispute,
    Extension,
    Party,
    PresentResult,
    ShownQuestion,
    ShownRuling,
    ShownStatement,
    ShownText,
)
from projections.hearing import DisputeStatus, Hearing, can_be_withdrawn, hearings
from projections.texts import REMOVED
from projections.view import Names, person

Texts: TypeAlias = Mapping[str, FreeText | None]  # An erased text is absent, and an altered one is None.
DisputeEvent: TypeAlias = DisputeOpened | StatementAdded | DisputeRuled

NOBODY_ELIGIBLE = "Nobody is eligible to rule. The dispute waits until the operator appoints an arbiter."


class Question(Struct, frozen=True):
    dispute: int
    after: int
    at: Instant
    arbiter: PlayerId
    question: str  # the hash of a free text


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
    questions: Sequence[Question] = ()


Papers = DisputeSources  # its name in release 1


def status_after(status: DisputeStatus, event: StatementAdded | DisputeRuled) -> DisputeStatus:
    """For programs written against release 1. A `Hearing` also knows of remarks and withdrawals."""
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
            | BankUsed()
            | TimeGiven()
            | WordAllowed()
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
    heard = hearings(papers.history)
    return [
        _dispute(papers, recorded.at, heard[recorded.event.dispute], reader)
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
            case DisputeOpened():
                hashes.update([event.reason] if event.reason else [])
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
                | BankUsed()
                | TimeGiven()
                | WordAllowed()
                | GameCancelled()
            ):
                pass
            case _:
                assert_never(event)
    return hashes


def _dispute(sources: DisputeSources, at: Instant, hearing: Hearing, reader: PlayerId | None) -> Dispute:
    game, opened = sources.game, hearing.opened
    players, seat = [joined.player for joined in game.players], game.seat_of(reader)
    could_rule = eligible(sources.arbiters, players, hearing.ruled_by)
    is_heard = seat is not None or reader in sources.arbiters
    left = 0 if seat is None else MOST_STATEMENTS - statements_by(game, opened.dispute, seat)
    return Dispute(
        id=opened.dispute,
        game=sources.stream,
        kind=opened.kind,
        about=opened.about,
        seat=opened.seat,
        player=person(players[opened.seat], sources.names),
        opened=at,
        status=hearing.status,
        rulings=_rulings(sources, opened.dispute),
        statements=_statements(sources, hearing) if is_heard else None,
        eligible_arbiters=len(could_rule),
        notice=NOBODY_ELIGIBLE if hearing.asking and not could_rule else None,
        may_rule=reader in could_rule and hearing.status != "withdrawn",
        standing=_present_result(game, sources.names) if game.ending else None,
        opened_by=person(opened.arbiter, sources.names) if opened.arbiter else None,
        reason=_shown(opened.reason, sources.texts) if opened.reason else None,
        questions=_questions(sources, opened.dispute) if is_heard else None,
        may_state=left > 1,
        may_appeal=left > 0 and seat is not None and hearing.would_appeal(seat),
        may_withdraw=left > 0 and seat in hearing.asking and can_be_withdrawn(game.terms, hearing),
        may_ask=reader in could_rule,
    )


def _present_result(game: Game, names: Names) -> PresentResult:
    seats = [Party(person(joined.player, names), game.scores[joined.seat]) for joined in game.players]
    ranks, own = present_ranks(game), ending_of(game)
    return PresentResult(game.seq, seats, winners_by(ranks), ranks, own.winners, own.ranks)


def _statements(sources: DisputeSources, hearing: Hearing) -> list[ShownStatement]:
    return [
        ShownStatement(
            recorded.seq,
            recorded.at,
            said.seat,
            person(sources.game.players[said.seat].player, sources.names),
            _shown(said.statement, sources.texts),
            hearing.roles[recorded.seq],
        )
        for recorded in sources.history
        if isinstance(said := recorded.event, StatementAdded) and recorded.seq in hearing.roles
    ]


def _questions(sources: DisputeSources, dispute: int) -> list[ShownQuestion]:
    return [
        ShownQuestion(
            asked.after, asked.at, person(asked.arbiter, sources.names), _shown(asked.question, sources.texts)
        )
        for asked in sources.questions
        if asked.dispute == dispute
    ]


def _rulings(sources: DisputeSources, dispute: int) -> list[ShownRuling]:
    made = [(each, each.event) for each in sources.history if isinstance(each.event, DisputeRuled)]
    ranks_before = [
        sources.game.ending.ranks if sources.game.ending else (),
        *(ruled.ranks for _, ruled in made),
    ]
    return [
        ShownRuling(
            seq=recorded.seq,
            at=recorded.at,
            arbiter=person(ruled.arbiter, sources.names),
            outcome=ruled.outcome,
            winners=ruled.winners,
            ranks=ruled.ranks,
            reason=_shown(ruled.reason, sources.texts),
            changed=ruled.ranks != before,
            counts=recorded is made[-1][0],
        )
        for (recorded, ruled), before in zip(made, ranks_before, strict=False)
        if ruled.dispute == dispute
    ]


def _shown(text_hash: str, texts: Texts) -> ShownText:
    if (kept := texts.get(text_hash)) is REMOVED:
        return ShownText(text_hash, None, None, erased=False, removed=True)
    if kept:
        return ShownText(text_hash, kept.text, kept.salt, erased=False)
    return ShownText(text_hash, None, None, erased=text_hash not in texts, altered=text_hash in texts)
