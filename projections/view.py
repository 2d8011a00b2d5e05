"""A game as one viewer may see it."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import Event, PlayerId
from events.formats import FIRST_FORMAT
from events.game import (
    Bonuses,
    DisputeRuled,
    EndReason,
    GameEnded,
    LaidTile,
    Outcome,
    Seat,
    Table,
    TilesMoved,
    WordListPin,
)
from events.instant import Instant
from games.seats import bot_level
from games.state import Game, Status
from projections.ending_moves import IdleMove, ending_moves

ERASED = "(erased)"
ALTERED = "(altered)"  # in place of a stored text that does not have its hash


class Person(Struct, frozen=True, omit_defaults=True, gc=False):
    id: PlayerId
    name: str
    bot: int | None = None  # its level
    automated: Annotated[bool, Meta(description="An account that has declared itself a bot")] = False


Names: TypeAlias = Mapping[PlayerId, Person | str]  # A server knows the person, and a record only the name.


class RackTile(Struct, frozen=True, omit_defaults=True, gc=False):
    letter: str
    value: int
    faces: Literal["up", "down", "either"] | None = None


class SeatView(Struct, frozen=True, omit_defaults=True, gc=False):
    player: Person | None
    score: int
    tiles: int
    out: bool
    rack: list[RackTile] | None = None  # for its owner, and for all once the game has ended
    locked_to: str | None = None  # the only key that can act for it
    bank: Annotated[int | None, Meta(description="In seconds. The mover's is drawn on as they move")] = None


class Ruling(Struct, frozen=True):
    dispute: int
    arbiter: PlayerId
    outcome: Outcome


class Result(Struct, frozen=True, omit_defaults=True):
    reason: EndReason
    winners: tuple[Seat, ...]
    ranks: tuple[int, ...]
    adjustments: tuple[int, ...]
    disputes_until: Instant
    ruling: Ruling | None = None


class SeatRights(Struct, frozen=True):
    """What a viewer may do about an open game. One who is signed out is taken for a stranger who signs up."""

    may_join: bool
    refusal: Annotated[str | None, Meta(description="Otherwise, the code of the error that says why not")]
    may_decline: bool
    may_cancel: bool


class OpenSeats(SeatRights, frozen=True):
    awaited: Annotated[list[Person], Meta(description="The guests who have yet to join")]
    link: Annotated[str | None, Meta(description="The path of the invitation, if the viewer may pass it on")]


class View(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    created: str  # the hash of GameCreated, which commits the server to the deal
    ruleset: str
    rules: int
    dictionary: WordListPin
    options: dict[str, str]
    move_seconds: int
    rated: bool
    creator: PlayerId
    invited: tuple[PlayerId, ...]
    tournament: Table | None
    status: Status
    seq: int
    turn: int
    to_move: Seat | None
    deadline: Instant | None
    pool: int
    passes: int
    turns_without_placing: int
    seats: list[SeatView]
    board: list[LaidTile]
    bonuses: Bonuses
    result: Result | None
    format: int = FIRST_FORMAT
    head: str = ""  # the hash of event `seq`
    bank_seconds: int = 0  # in each bank at the start
    allowed_words: tuple[str, ...] = ()  # in this game, beside its list
    by_link: bool = False
    seating: OpenSeats | None = None  # A server adds it to the present view of an open game.
    ending_moves: tuple[IdleMove, ...] = ()  # for the mover: those that would end the game


def view(
    game: Game,
    stream: str,
    created: str,
    names: Names,
    viewer: Seat | None,
    *,
    all_racks: bool = False,
    head: str = "",
) -> View:
    """`all_racks` is for an earlier moment of a game that has since ended."""
    terms = game.terms
    all_racks = all_racks or game.is_over
    return View(
        id=stream,
        created=created,
        ruleset=terms.ruleset,
        rules=terms.rules,
        dictionary=terms.dictionary,
        options=terms.options,
        move_seconds=terms.move_seconds,
        rated=terms.rated and not (game.ending and game.ending.unrated),
        creator=terms.creator,
        invited=terms.invited,
        tournament=terms.tournament,
        status=game.status,
        seq=game.seq,
        turn=game.turn,
        to_move=game.to_move,
        deadline=game.deadline,
        pool=len(game.pool),
        passes=game.passes,
        turns_without_placing=game.turns_without_placing,
        seats=[_seat(game, Seat(seat), names, all_racks or seat == viewer) for seat in range(terms.seats)],
        board=list(game.board.values()),
        bonuses=game.layout if game.is_over else game.visible,
        result=result_of(game.ending, game.rulings[-1] if game.rulings else None),
        format=terms.format,
        head=head,
        bank_seconds=terms.bank_seconds,
        allowed_words=game.allowed_words,
        by_link=terms.by_link,
        ending_moves=ending_moves(game) if viewer == game.to_move else (),
    )


def may_open(game: Game, event: Event, viewer: Seat | None) -> bool:
    """Whether a viewer may see what is behind an event's seal."""
    return game.is_over or (isinstance(event, TilesMoved) and event.seat == viewer)


def person(player: PlayerId, names: Names) -> Person:
    if player in names:
        known = names[player]
        return known if isinstance(known, Person) else Person(player, known)
    level = bot_level(player)
    return Person(player, f"Bot (level {level})" if level else ERASED, level)


def marked_name(who: Person) -> str:
    """For plain text, which has no other way to mark a bot's account."""
    return f"{who.name} (bot)" if who.automated else who.name


def result_of(ending: GameEnded | None, ruled: DisputeRuled | None) -> Result | None:
    if ending is None:
        return None
    standing = ruled or ending
    ruling = Ruling(ruled.dispute, ruled.arbiter, ruled.outcome) if ruled else None
    return Result(
        ending.reason, standing.winners, standing.ranks, ending.adjustments, ending.disputes_until, ruling
    )


def _seat(game: Game, seat: Seat, names: Names, show_rack: bool) -> SeatView:
    joined = game.players[seat] if seat < len(game.players) else None
    player, lock = (person(joined.player, names), joined.locked_to) if joined else (None, None)
    tiles = game.racks[seat]
    rack = None
    if show_rack:
        rack = [RackTile(kind.letter, kind.value, kind.faces) for kind in map(game.kinds.__getitem__, tiles)]
    return SeatView(player, game.scores[seat], len(tiles), seat in game.out, rack, lock, game.bank_of(seat))
