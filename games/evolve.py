"""Applies facts to a game. No rule is checked here: that is `decide`'s job."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar, assert_never

from msgspec.structs import replace

from dictionaries.tiles import TileKind, TileSet
from events.event import Event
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
    Tiles,
    TilesDrawn,
    TilesMoved,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)
from games.racks import FACE_DOWN, drawn_from, faces, without
from games.state import Game, with_tiles

Item = TypeVar("Item")


def fold(events: Iterable[Event], game: Game | None = None) -> Game:
    for event in events:
        game = evolve(game, event)
    if game is None:
        raise ValueError("A game has at least one event.")
    return game


def evolve(game: Game | None, event: Event) -> Game:
    if game is None:
        if not isinstance(event, GameCreated):
            raise ValueError(f"A game begins with GameCreated, not {type(event).__name__}.")
        return _created(event)
    if not is_game_event(event):
        raise _out_of_place(event)
    seq = game.seq + 1
    match event:
        case TurnStarted():
            return replace(
                game, seq=seq, turn_seq=seq, turn=event.turn, to_move=event.seat, deadline=event.deadline
            )
        case TilesDrawn():
            tiles = faces(event)
            racks = _at(game.racks, event.seat, game.racks[event.seat] + tiles)
            return replace(
                game, seq=seq, racks=racks, pool=drawn_from(game.pool, tiles), draws=game.draws + 1
            )
        case TilesPlaced():
            return _placed(game, event)
        case TilesSwapped():
            idle, acted = game.turns_without_placing + 1, _at(game.acted, event.seat, seq)
            return replace(_put_back(game, event), passes=0, turns_without_placing=idle, acted=acted)
        case TurnPassed():
            idle, acted = game.turns_without_placing + 1, _at(game.acted, event.seat, seq)
            return replace(game, seq=seq, passes=game.passes + 1, turns_without_placing=idle, acted=acted)
        case TilesReturned():
            return _put_back(game, event)
        case PlayerJoined():
            return replace(game, seq=seq, players=(*game.players, event), acted=(*game.acted, seq))
        case GameStarted():
            layout = event.opened.bonuses if event.opened else event.bonuses
            return replace(game, seq=seq, status="playing", layout=layout, visible=event.bonuses)
        case PlayerSurrendered():
            return replace(game, seq=seq, out=(*game.out, event.seat))
        case PlayerTimedOut():
            return replace(_banked(game, event.seat, -game.bank_of(event.seat)), out=(*game.out, event.seat))
        case BankUsed():
            return _banked(game, event.seat, -event.seconds)
        case TimeGiven():
            return _given(game, event)
        case WordAllowed():
            acted = _acted_on(game, event, seq)
            return replace(game, seq=seq, allowances=(*game.allowances, event), acted=acted)
        case DeadlineExtended():
            reasons = (*game.extended_for, event.reason)
            return replace(game, seq=seq, deadline=event.deadline, extended_for=reasons)
        case GameEnded():
            ended = replace(game, seq=seq, status="ended", to_move=None, deadline=None)
            return replace(ended, scores=event.scores, ending=event, ending_seq=seq)
        case GameCancelled():
            return replace(game, seq=seq, status="cancelled", deadline=None)
        case DisputeOpened():
            return replace(game, seq=seq, disputes=(*game.disputes, event))
        case StatementAdded():
            return replace(game, seq=seq, statements=(*game.statements, event))
        case DisputeRuled():
            return replace(game, seq=seq, rulings=(*game.rulings, event))
        case GameCreated():
            raise _out_of_place(event)
        case _:
            assert_never(event)


def _out_of_place(event: Event) -> ValueError:
    return ValueError(f"{type(event).__name__} cannot happen in the middle of a game.")


def _created(terms: GameCreated) -> Game:
    tiles, kinds, pool = _unpack(terms.tiles)
    return Game(
        terms=replace(terms, tiles=tiles),
        kinds=kinds,
        pool=pool if terms.opened else (FACE_DOWN,) * len(pool),
        racks=((),) * terms.seats,
        scores=(0,) * terms.seats,
        deadline=terms.expires,
        board={},
        layout={},
        visible={},
        seq=1,
        banks=(terms.bank_seconds,) * terms.seats,
    )


@lru_cache(maxsize=64)
def _unpack(tiles: TileSet) -> tuple[TileSet, Mapping[str, TileKind], Tiles]:
    """One copy of a tile set, its index and its full pool, shared by all the games that use it."""
    pool = sorted(kind.id for kind in tiles for _ in range(kind.count))
    return tiles, {kind.id: kind for kind in tiles}, tuple(pool)


def _placed(game: Game, event: TilesPlaced) -> Game:
    return replace(
        game,
        seq=game.seq + 1,
        board=with_tiles(game.board, event.tiles),
        racks=_at(game.racks, event.seat, without(game.racks[event.seat], event.used)),
        scores=_at(game.scores, event.seat, game.scores[event.seat] + event.score),
        visible=game.visible | event.bonuses if event.bonuses else game.visible,
        passes=0,
        turns_without_placing=0,
        acted=_at(game.acted, event.seat, game.seq + 1),
    )


def _banked(game: Game, seat: Seat, seconds: int) -> Game:
    banks = game.banks or (0,) * game.terms.seats
    return replace(game, seq=game.seq + 1, banks=_at(banks, seat, banks[seat] + seconds))


def _given(game: Game, gift: TimeGiven) -> Game:
    game = _banked(game, gift.seat, gift.seconds)
    acted = _acted_on(game, gift, game.seq)
    return replace(game, deadline=gift.deadline or game.deadline, gifts=(*game.gifts, gift), acted=acted)


def _acted_on(game: Game, favour: TimeGiven | WordAllowed, seq: int) -> tuple[int, ...]:
    """An opponent's favour is an action of their seat. An official's is nobody's."""
    seat = game.seat_of(favour.by) if favour.role == "opponent" else None
    return game.acted if seat is None else _at(game.acted, seat, seq)


def _put_back(game: Game, event: TilesMoved) -> Game:
    tiles = faces(event)
    racks = _at(game.racks, event.seat, without(game.racks[event.seat], tiles))
    returned = tiles if game.secret else (FACE_DOWN,) * event.count
    return replace(game, seq=game.seq + 1, racks=racks, pool=tuple(sorted(game.pool + returned)))


def _at(items: tuple[Item, ...], seat: Seat, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[seat] = item
    return tuple(changed)
