"""Everything that is true of a game after some number of its events."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from dictionaries.tiles import TileKind
from events.event import PlayerId
from events.game import (
    Bonuses,
    DisputeOpened,
    DisputeRuled,
    GameCreated,
    GameEnded,
    LaidTile,
    PlayerJoined,
    Seat,
    Square,
    StatementAdded,
    Tiles,
    TimeGiven,
    WordAllowed,
)
from events.instant import Instant

Status: TypeAlias = Literal["open", "playing", "ended", "cancelled"]
Laid: TypeAlias = Mapping[Square, LaidTile]


class Game(Struct, frozen=True, gc=False):
    """Folded without its secrets, a game has face-down tiles and knows only the visible bonuses."""

    terms: GameCreated
    kinds: Mapping[str, TileKind]  # the tile set, by id
    pool: Tiles  # in code-point order; the deal picks from it by position
    racks: tuple[Tiles, ...]
    scores: tuple[int, ...]
    deadline: Instant | None  # of the turn, or of the wait for players
    board: Laid
    layout: Bonuses
    visible: Bonuses
    seq: int = 0
    status: Status = "open"
    players: tuple[PlayerJoined, ...] = ()
    out: tuple[Seat, ...] = ()  # in the order in which they left
    turn: int = 0
    to_move: Seat | None = None
    draws: int = 0
    passes: int = 0  # in a row
    turns_without_placing: int = 0  # passes and swaps, in a row
    ending: GameEnded | None = None
    ending_seq: int = 0
    disputes: tuple[DisputeOpened, ...] = ()
    statements: tuple[StatementAdded, ...] = ()
    rulings: tuple[DisputeRuled, ...] = ()
    extended_for: tuple[str, ...] = ()  # the hash of each extension's reason
    turn_seq: int = 0  # of the latest TurnStarted
    acted: tuple[int, ...] = ()  # for each seat, the `seq` of its latest action
    banks: tuple[int, ...] = ()  # in seconds. The mover's is drawn on only when the move is made.
    gifts: tuple[TimeGiven, ...] = ()
    allowances: tuple[WordAllowed, ...] = ()

    @property
    def secret(self) -> str | None:
        return self.terms.opened.secret if self.terms.opened else None

    @property
    def is_over(self) -> bool:
        return self.status in ("ended", "cancelled")

    @property
    def allowed_words(self) -> tuple[str, ...]:
        return tuple([allowed.word for allowed in self.allowances])

    def seat_of(self, player: PlayerId | None) -> Seat | None:
        for joined in self.players:
            if joined.player == player:
                return joined.seat
        return None

    def bank_of(self, seat: Seat) -> int:
        return self.banks[seat] if self.banks else 0

    def seats_from(self, first: int) -> list[Seat]:
        """The seats that are still in, once round the table."""
        seats = self.terms.seats
        circle = [Seat((first + step) % seats) for step in range(seats)]
        return [seat for seat in circle if seat not in self.out] if self.out else circle


def with_tiles(board: Laid, tiles: Iterable[LaidTile]) -> Laid:
    laid = {**board}
    for tile in tiles:
        laid[tile.square] = tile
    return laid
