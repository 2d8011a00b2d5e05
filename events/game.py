"""The events of a game. Each carries its outcome, so that a fold needs no rule, word list or clock."""

from typing import Literal, NewType, TypeAlias, TypeGuard, get_args

from dictionaries.tiles import TileSet
from events.event import Event, Fact, PlayerId, SealedEvent, Secret
from events.formats import FIRST_FORMAT
from events.instant import Instant
from events.signed import Signed

Seat = NewType("Seat", int)
Square = NewType("Square", str)
Tiles: TypeAlias = tuple[str, ...]  # ids in the game's tile set
Bonus: TypeAlias = Literal["letter2", "letter3", "word2", "word3", "flame"]
Bonuses: TypeAlias = dict[Square, Bonus]
Direction: TypeAlias = Literal["across", "down"]
EndReason: TypeAlias = Literal["out", "passes", "turns", "surrender", "timeout"]
DisputeKind: TypeAlias = Literal["score", "word", "draw", "timeout", "record", "conduct", "signature"]
Outcome: TypeAlias = Literal["stands", "changed", "void"]
Giver: TypeAlias = Literal["opponent", "organiser", "arbiter"]
Allower: TypeAlias = Literal["opponent", "arbiter"]
Purpose: TypeAlias = Literal["remark", "withdrawal"]  # of a statement that asks for no new ruling


class WordListPin(Fact, frozen=True):
    name: str
    hash: str


class Table(Fact, frozen=True):
    """A game's place in a tournament."""

    stream: str
    round: int
    table: int


class LaidTile(Fact, frozen=True):
    square: Square
    letter: str
    blank: bool = False


class ScoredWord(Fact, frozen=True):
    word: str
    square: Square  # of its first letter
    direction: Direction
    score: int


class Layout(Fact, frozen=True):
    bonuses: Bonuses


class Hand(Fact, frozen=True):
    tiles: Tiles
    nonce: str | None = None  # of a signed swap


class GameCreated(SealedEvent, frozen=True, kw_only=True):
    ruleset: str
    rules: int
    dictionary: WordListPin
    alphabet: tuple[str, ...]
    tiles: TileSet
    options: dict[str, str]
    move_seconds: int
    seats: int
    creator: PlayerId
    rated: bool
    invited: tuple[PlayerId, ...]
    expires: Instant
    tournament: Table | None = None
    format: int = FIRST_FORMAT
    bank_seconds: int = 0  # in each seat's bank at the start
    first: Seat | None = None  # whoever begins, if a tournament says so; otherwise the deal picks
    rate_unplayed: bool = True  # whether it is rated even if its loser never moved
    by_link: bool = False  # whether the seats that are kept for nobody need the invitation link
    opened: Secret | None = None


class PlayerJoined(Event, frozen=True):
    seat: Seat
    player: PlayerId
    entropy: str
    bot: int | None = None
    signed: Signed | None = None
    key: str | None = None  # that of a locked entry in the game's tournament

    @property
    def locked_to(self) -> str | None:
        return self.signed.key if self.signed and self.signed.locked else self.key


class GameStarted(SealedEvent, frozen=True):
    first: Seat
    bonuses: Bonuses  # those visible from the start
    opened: Layout | None = None


class TurnStarted(Event, frozen=True):
    turn: int
    seat: Seat
    deadline: Instant  # when the move's own time and the seat's bank have both run out


class TilesMoved(SealedEvent, frozen=True):
    """Tiles go between the pool and a rack. All see how many; only that seat sees which."""

    seat: Seat
    count: int
    opened: Hand | None = None


class TilesDrawn(TilesMoved, frozen=True):
    pass


class TilesSwapped(TilesMoved, frozen=True):
    signed: Signed | None = None


class TilesReturned(TilesMoved, frozen=True):
    pass


class TilesPlaced(Event, frozen=True):
    seat: Seat
    tiles: tuple[LaidTile, ...]
    used: Tiles  # the rack's tile behind each of `tiles`
    words: tuple[ScoredWord, ...]
    bonuses: Bonuses  # those that these tiles cover
    full_rack: int  # the points for laying a whole rack, or 0
    score: int
    signed: Signed | None = None


class TurnPassed(Event, frozen=True):
    seat: Seat
    signed: Signed | None = None


class PlayerSurrendered(Event, frozen=True):
    seat: Seat
    signed: Signed | None = None


class PlayerTimedOut(Event, frozen=True):
    seat: Seat


OPERATOR = "operator"


class DeadlineExtended(Event, frozen=True):
    deadline: Instant
    by: str  # OPERATOR, or the id of the tournament's organiser
    reason: str  # the hash of a free text


class BankUsed(Event, frozen=True):
    """The move that this follows took longer than its own time."""

    seat: Seat
    seconds: int


class TimeGiven(Event, frozen=True):
    seat: Seat  # whose bank it goes into
    seconds: int
    by: PlayerId
    role: Giver
    deadline: Instant | None = None  # the new one, if it is that seat's turn
    grant: int | None = None  # the `seq` of the tournament's `EntrantGivenTime`, if this carries one out
    request: str | None = None  # a hash of the request's `Idempotency-Key`, by which a repeat is known
    signed: Signed | None = None


class WordAllowed(Event, frozen=True):
    """From here on it is a word in this game, for every seat."""

    word: str  # in capitals, as on the board
    by: PlayerId
    role: Allower
    signed: Signed | None = None


class GameEnded(Event, frozen=True):
    reason: EndReason
    adjustments: tuple[int, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]  # for each seat; 1 is first, and equals share a rank
    winners: tuple[Seat, ...]
    disputes_until: Instant
    unrated: bool = False  # although it began as rated, since its loser never moved


class GameCancelled(Event, frozen=True):
    reason: Literal["withdrawn", "expired"]
    by: PlayerId | None


class DisputeOpened(Event, frozen=True):
    dispute: int
    seat: Seat  # who opens it or, in an arbiter's case, whom it concerns
    kind: DisputeKind
    about: int
    arbiter: PlayerId | None = None
    reason: str | None = None  # the hash of the arbiter's free text


class StatementAdded(Event, frozen=True):
    dispute: int
    seat: Seat
    statement: str  # the hash of a free text
    purpose: Purpose | None = None


class DisputeRuled(Event, frozen=True):
    dispute: int
    arbiter: PlayerId
    outcome: Outcome
    ranks: tuple[int, ...]  # empty when void
    winners: tuple[Seat, ...]
    reason: str  # the hash of a free text


GameEvent: TypeAlias = (
    GameCreated
    | PlayerJoined
    | GameStarted
    | TurnStarted
    | TilesDrawn
    | TilesSwapped
    | TilesReturned
    | TilesPlaced
    | TurnPassed
    | PlayerSurrendered
    | PlayerTimedOut
    | DeadlineExtended
    | BankUsed
    | TimeGiven
    | WordAllowed
    | GameEnded
    | GameCancelled
    | DisputeOpened
    | StatementAdded
    | DisputeRuled
)
MoveEvent: TypeAlias = TilesPlaced | TilesSwapped | TurnPassed
ActionEvent: TypeAlias = PlayerJoined | MoveEvent | PlayerSurrendered  # those that a player can sign

_GAME_EVENTS = frozenset(get_args(GameEvent))


def is_game_event(event: Event) -> TypeGuard[GameEvent]:
    """Lets a `match` be exhaustive. The set comes first because `isinstance` tries the types one by one."""
    return type(event) in _GAME_EVENTS or isinstance(event, GameEvent)
