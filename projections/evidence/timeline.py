"""Times each turn, and sets a disputed one against its deadline and the server's outages."""

from collections.abc import Iterable, Sequence
from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.entry import Recorded
from events.event import PlayerId
from events.game import (
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    Giver,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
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
from events.instant import Instant, seconds_between
from games.evolve import evolve
from projections.dispute_shapes import Extension
from projections.evidence.stamps import StampEvidence
from projections.turns import Deed, turns
from projections.verify.verdict import Sighting


class Outage(Struct, frozen=True):
    """No server could write to the database between these two moments."""

    since: Instant
    until: Instant


class TurnGift(Struct, frozen=True):
    seq: int
    at: Instant
    seconds: int
    by: PlayerId
    role: Giver


class _Banked(Struct, frozen=True, kw_only=True):
    """By keyword, so that the fields of a turn and of a timeline keep their places."""

    bank: Annotated[int, Meta(description="Seconds in the mover's bank as the turn began")] = 0
    gifts: Annotated[list[TurnGift], Meta(description="To the mover, during the turn")] = []
    bank_used: Annotated[int, Meta(description="In seconds. A timeout uses all of it")] = 0


class TimedTurn(_Banked, frozen=True):
    turn: int
    seat: Seat
    first_seq: int
    last_seq: int
    type: Annotated[Deed | None, Meta(description="Null if another seat ended the game first")]
    started: Instant
    deadline: Annotated[Instant, Meta(description="After any extension or gift")]
    ended: Instant
    seconds: float


class Timeline(TimedTurn, frozen=True):
    extensions: list[Extension]
    outages: list[Outage]
    seconds_down: Annotated[float, Meta(description="Of the time that the player had")]
    down_at_deadline: bool
    witnessed: Annotated[list[Sighting], Meta(description="Its start, by each witness, if it timed out")] = []


class TimeoutEvidence(Struct, frozen=True, tag_field="kind", tag="timeout"):
    move_seconds: int
    turns: list[Timeline]
    stamps: list[StampEvidence] = []
    bank_seconds: int = 0


def timed_turns(history: Sequence[Recorded]) -> list[TimedTurn]:
    deeds = {(turn.turn, turn.seat): turn.type for turn in turns(history)}
    timed = []
    begun: TurnStarted | None = None
    first, deadline = history[0], history[0].at
    gifts: list[TurnGift] = []
    game, bank = evolve(None, first.event), 0
    for recorded in history[1:]:
        if not is_game_event(event := recorded.event):
            continue
        game = evolve(game, event)
        match event:
            case TurnStarted() | GameEnded():
                if begun:
                    had = bank + sum(gift.seconds for gift in gifts)
                    timed.append(
                        TimedTurn(
                            turn=begun.turn,
                            seat=begun.seat,
                            first_seq=first.seq,
                            last_seq=recorded.seq,
                            type=deeds.get((begun.turn, begun.seat)),
                            started=first.at,
                            deadline=deadline,
                            ended=recorded.at,
                            seconds=seconds_between(first.at, recorded.at),
                            bank=bank,
                            gifts=gifts,
                            bank_used=had - game.bank_of(begun.seat),
                        )
                    )
                if isinstance(event, TurnStarted):
                    begun, first, deadline = event, recorded, event.deadline
                    bank, gifts = game.bank_of(event.seat), []
            case DeadlineExtended():
                deadline = event.deadline
            case TimeGiven():
                if event.deadline:
                    deadline = event.deadline
                    gifts.append(TurnGift(recorded.seq, recorded.at, event.seconds, event.by, event.role))
            case (
                BankUsed()
                | WordAllowed()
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
                | GameCancelled()
                | DisputeOpened()
                | StatementAdded()
                | DisputeRuled()
            ):
                pass
            case _:
                assert_never(event)
    return timed


def disputed_turns(history: Sequence[Recorded], about: int) -> list[TimedTurn]:
    """The turn that holds event `about`. For the game as a whole: each that timed out, or else the last."""
    timed = timed_turns(history)
    if holding := [turn for turn in timed if turn.first_seq <= about < turn.last_seq]:
        return holding
    return [turn for turn in timed if turn.type == "timeout"] or timed[-1:]


def timeline(
    turn: TimedTurn,
    extensions: Iterable[Extension],
    outages: Iterable[Outage],
    witnessed: Iterable[Sighting] = (),
) -> Timeline:
    during = [outage for outage in outages if outage.since < turn.ended and outage.until > turn.started]
    until = min(turn.deadline, turn.ended)
    lost = (seconds_between(max(each.since, turn.started), min(each.until, until)) for each in during)
    return Timeline(
        **asdict(turn),
        extensions=[each for each in extensions if turn.first_seq < each.seq < turn.last_seq],
        outages=during,
        seconds_down=round(sum(max(seconds, 0) for seconds in lost), 3),
        down_at_deadline=any(outage.since < turn.deadline <= outage.until for outage in during),
        witnessed=list(witnessed),
    )
