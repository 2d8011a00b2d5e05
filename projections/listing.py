"""A game as a list shows it, folded from public events alone."""

from typing import Annotated, assert_never

from msgspec import Meta, Struct, field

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
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
    StatementAdded,
    Table,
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
from events.instant import Instant, later
from games.ending import DISPUTE_SECONDS
from games.places import Places
from games.seats import bot_level
from games.state import Status
from projections.view import Names, Person, Result, SeatRights, person, result_of


class Listing(Struct, kw_only=True):
    """Changed in place, since the lobby folds thousands of events a second into these."""

    id: str
    ruleset: str
    dictionary: str
    options: dict[str, str]
    move_seconds: int
    rated: bool
    creator: PlayerId
    invited: tuple[PlayerId, ...]
    tournament: Table | None
    created_at: Instant
    updated_at: Instant
    deadline: Instant | None
    scores: list[int]
    players: list[PlayerId] = field(default_factory=list)
    out: list[Seat] = field(default_factory=list)
    status: Status = "open"
    seq: int = 1
    turn: int = 0
    to_move: Seat | None = None
    ending: GameEnded | None = None
    ruling: DisputeRuled | None = None
    bank_seconds: int = 0
    banks: list[int] = field(default_factory=list)  # Empty until some seat has had time in its bank.
    by_link: bool = False

    @property
    def places(self) -> Places:
        return Places(len(self.scores), self.players, self.creator, self.invited, self.by_link)

    @property
    def is_unlisted(self) -> bool:
        """Whether only its own people find it in a list."""
        return self.by_link and self.status == "open"

    @property
    def mover(self) -> PlayerId | None:
        return None if self.to_move is None else self.players[self.to_move]

    @property
    def mover_bank(self) -> int:
        """The turn's own time ends this many seconds before `deadline`."""
        return 0 if self.to_move is None else self.bank_of(self.to_move)

    def bank_of(self, seat: int) -> int:
        return self.banks[seat] if self.banks else 0

    def add_to_bank(self, seat: Seat, seconds: int) -> None:
        if seconds:
            self.banks = self.banks or [0] * len(self.scores)
            self.banks[seat] += seconds

    @property
    def ended_at(self) -> Instant | None:
        """Worked out rather than kept, so that the stored listings of every release have it."""
        return later(self.ending.disputes_until, -DISPUTE_SECONDS) if self.ending else None

    @property
    def people(self) -> set[PlayerId]:
        """Those in whose own list the game belongs."""
        if self.status == "open":
            return {*self.players, self.creator, *self.invited}
        # Whoever sets bots against each other, or sees a game expire, can still find it.
        unattended = self.status == "cancelled" or all(map(bot_level, self.players))
        return {*self.players, self.creator} if unattended else set(self.players)


def begin_listing(stream: str, at: Instant, terms: GameCreated) -> Listing:
    return Listing(
        id=stream,
        ruleset=terms.ruleset,
        dictionary=terms.dictionary.name,
        options=terms.options,
        move_seconds=terms.move_seconds,
        rated=terms.rated,
        creator=terms.creator,
        invited=terms.invited,
        tournament=terms.tournament,
        created_at=at,
        updated_at=at,
        deadline=terms.expires,
        scores=[0] * terms.seats,
        bank_seconds=terms.bank_seconds,
        banks=[terms.bank_seconds] * terms.seats if terms.bank_seconds else [],
        by_link=terms.by_link,
    )


def update_listing(listing: Listing, recorded: Recorded) -> None:
    listing.seq, listing.updated_at = recorded.seq, recorded.at
    if not is_game_event(event := recorded.event):
        return
    match event:
        case TurnStarted():
            listing.status, listing.turn = "playing", event.turn
            listing.to_move, listing.deadline = event.seat, event.deadline
        case TilesPlaced():
            listing.scores[event.seat] += event.score
        case PlayerJoined():
            listing.players.append(event.player)
        case PlayerSurrendered():
            listing.out.append(event.seat)
        case PlayerTimedOut():
            listing.out.append(event.seat)
            listing.add_to_bank(event.seat, -listing.bank_of(event.seat))
        case BankUsed():
            listing.add_to_bank(event.seat, -event.seconds)
        case DeadlineExtended():
            listing.deadline = event.deadline
        case TimeGiven():
            listing.deadline = event.deadline or listing.deadline
            listing.add_to_bank(event.seat, event.seconds)
        case GameEnded():
            listing.status, listing.to_move, listing.deadline = "ended", None, None
            listing.scores, listing.ending = list(event.scores), event
            listing.rated = listing.rated and not event.unrated
        case GameCancelled():
            listing.status, listing.deadline = "cancelled", None
        case DisputeRuled():
            listing.ruling = event
        case (
            TilesDrawn()
            | TilesSwapped()
            | TilesReturned()
            | TurnPassed()
            | WordAllowed()
            | GameCreated()
            | GameStarted()
            | DisputeOpened()
            | StatementAdded()
        ):
            pass
        case _:
            assert_never(event)


class ListedSeat(Struct, frozen=True):
    player: Person | None
    score: int
    out: bool
    bank: int = 0


class ListedGame(Struct, frozen=True, kw_only=True):
    """Fields that a view also has mean the same here."""

    id: str
    ruleset: str
    dictionary: str
    options: dict[str, str]
    move_seconds: int
    rated: bool
    creator: Person
    invited: list[Person]
    tournament: Table | None
    created_at: Instant
    updated_at: Annotated[Instant, Meta(description="Of its last event, which may be a dispute's")]
    status: Status
    seq: int
    turn: int
    to_move: Seat | None
    deadline: Instant | None
    seats: list[ListedSeat]
    result: Result | None
    ended_at: Instant | None = None
    bank_seconds: int = 0
    by_link: bool = False
    seating: SeatRights | None = None  # of an open game, in the pages of `/games` and `/me/lobby`


def named_in(listing: Listing) -> set[PlayerId]:
    return {listing.creator, *listing.invited, *listing.players}


def listed(listing: Listing, names: Names, seating: SeatRights | None = None) -> ListedGame:
    people = {seat: person(player, names) for seat, player in enumerate(listing.players)}
    return ListedGame(
        id=listing.id,
        ruleset=listing.ruleset,
        dictionary=listing.dictionary,
        options=listing.options,
        move_seconds=listing.move_seconds,
        rated=listing.rated,
        creator=person(listing.creator, names),
        invited=[person(player, names) for player in listing.invited],
        tournament=listing.tournament,
        created_at=listing.created_at,
        updated_at=listing.updated_at,
        status=listing.status,
        seq=listing.seq,
        turn=listing.turn,
        to_move=listing.to_move,
        deadline=listing.deadline,
        seats=[
            ListedSeat(people.get(seat), score, seat in listing.out, listing.bank_of(seat))
            for seat, score in enumerate(listing.scores)
        ],
        result=result_of(listing.ending, listing.ruling),
        ended_at=listing.ended_at,
        bank_seconds=listing.bank_seconds,
        by_link=listing.by_link,
        seating=seating,
    )
