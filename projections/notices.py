"""What a player is told. Most notices follow from one event; reminders follow from a turn and the time."""

from typing import Literal, TypeAlias, assert_never, get_args

from msgspec import Struct

from events.event import PlayerId
from events.game import Outcome
from events.instant import Instant, later
from projections.listing import Listing

NoticeKind: TypeAlias = Literal[
    "your_turn",
    "time_short",
    "invited",
    "tournament_invited",
    "game_over",
    "dispute_opened",
    "dispute_ruled",
    "deadline_extended",
    "new_key",
]
NoticeOutcome: TypeAlias = Literal["won", "drawn", "lost", Outcome]

KINDS: tuple[NoticeKind, ...] = get_args(NoticeKind)
FIRST_KINDS = KINDS[:7]  # those of the first release. A new kind goes at the end.
LATER_KINDS = KINDS[7:]
REMINDERS: tuple[NoticeKind, ...] = ("your_turn", "time_short")


class Notice(Struct, frozen=True, omit_defaults=True):
    id: str  # the same however often it is derived
    kind: NoticeKind
    at: Instant
    stream: str
    ruleset: str
    people: tuple[PlayerId, ...]  # whoever invited, or else the game's other players
    outcome: NoticeOutcome | None = None
    deadline: Instant | None = None
    title: str | None = None  # the hash of a tournament's name
    reason: str | None = None  # the hash of an extension's reason
    by_operator: bool = False
    key: str | None = None  # that has signed for the first time
    first_key: bool = False
    in_tournament: bool = False  # for a kind that can be about a game too


class Wording(Struct, frozen=True):
    """How one kind of notice is put into English."""

    subject: str  # of its mail
    sentence: str  # may hold {ruleset}, {people}, {deadline}, {outcome}, {title}, {reason} and {key}
    about: Literal["game", "tournament"] = "game"  # the kind of its stream, to whose page it leads
    mails_an_hour: int | None = None  # at most, for a kind that other players can cause at will


def wording_of(kind: NoticeKind, *, first_key: bool = False) -> Wording:
    match kind:
        case "your_turn":
            return Wording("Your turn", "It is your turn at {ruleset} against {people}. Move by {deadline}.")
        case "time_short":
            return Wording(
                "A quarter of your time is left",
                "Your time at {ruleset} against {people} is running out. Move by {deadline}.",
            )
        case "invited":
            return Wording(
                "You are invited to a game", "{people} invites you to a game of {ruleset}.", mails_an_hour=10
            )
        case "tournament_invited":
            return Wording(
                "You are invited to a tournament",
                "{people} invites you to the {ruleset} tournament {title}.",
                about="tournament",
                mails_an_hour=10,
            )
        case "game_over":
            return Wording("Game over", "Your game of {ruleset} against {people} is over: {outcome}.")
        case "dispute_opened":
            return Wording(
                "A dispute has been opened",
                "A dispute has been opened about a game of {ruleset} with {people}.",
            )
        case "dispute_ruled":
            return Wording(
                "A dispute has been ruled on",
                "An arbiter has ruled on your game of {ruleset} against {people}: {outcome}.",
            )
        case "deadline_extended":
            return Wording(
                "A deadline has been extended",
                "The deadline in your game of {ruleset} against {people} is now {deadline}. Reason: {reason}",
                mails_an_hour=10,
            )
        case "new_key" if first_key:
            return Wording(
                "Your moves are now signed",
                "Your moves are now signed with your first key, {key}. There is nothing that you need to do.",
            )
        case "new_key":
            return Wording(
                "A new key has signed in your name",
                "A new key, {key}, has signed in your name at {ruleset}. That is normal on a new device, "
                "or if a browser has lost its storage. If it was not you, change your password, "
                "and dispute the game once it has ended or tell the tournament's organiser.",
                mails_an_hour=3,
            )
        case _:
            assert_never(kind)


def reminders(game: Listing, player: PlayerId) -> list[Notice]:
    """Those of a player's present turn, in order. Each applies from its `at` until the next does."""
    if game.mover != player or game.deadline is None:
        return []
    # After an extension the deadline no longer says when the turn began.
    began = min(game.updated_at, later(game.deadline, -game.move_seconds))
    short = later(game.deadline, -game.move_seconds / 4)
    turn, others = f"{game.id}-turn-{game.turn}", tuple(other for other in game.players if other != player)
    about = game.id, game.ruleset, others
    return [
        Notice(turn, "your_turn", began, *about, deadline=game.deadline),
        Notice(f"{turn}-until-{game.deadline}", "time_short", short, *about, deadline=game.deadline),
    ]


def present_reminder(game: Listing, player: PlayerId, now: Instant) -> Notice | None:
    match reminders(game, player):
        case [your_turn, time_short]:
            return time_short if now >= time_short.at else your_turn
    return None
