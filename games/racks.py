"""Moves tiles between the pool and the racks, whether or not their faces can be seen."""

from bisect import bisect_left
from collections.abc import Iterable

from events.game import Hand, Seat, Tiles, TilesDrawn, TilesMoved
from games.deal import Dice
from games.refusals import NotOnRack
from games.state import Game

FACE_DOWN = "*"


def faces(moved: TilesMoved) -> Tiles:
    return moved.opened.tiles if moved.opened else (FACE_DOWN,) * moved.count


def without(held: Tiles, taken: Iterable[str]) -> Tiles:
    """What is left of a rack. A face-down tile may turn out to be any tile."""
    left = list(held)
    for tile in taken:
        try:
            left.remove(tile)
        except ValueError:
            if FACE_DOWN not in left:
                raise NotOnRack(tile=tile) from None
            left.remove(FACE_DOWN)
    return tuple(left)


def drawn_from(pool: Tiles, drawn: Tiles) -> Tiles:
    """What is left of the pool, which is in order, so that a tile is quick to find."""
    left = list(pool)
    for tile in drawn:
        position = bisect_left(left, tile)
        if position < len(left) and left[position] == tile:
            del left[position]
        else:
            left = list(without(tuple(left), (tile,)))
    return tuple(left)


def require_on_rack(game: Game, seat: Seat, tiles: Tiles) -> None:
    for tile in tiles:
        if tile not in game.kinds and tile != FACE_DOWN:
            raise NotOnRack(tile=tile)
    without(game.racks[seat], tiles)


def hand(tiles: Tiles) -> Hand | None:
    return None if FACE_DOWN in tiles else Hand(tiles)


def draw(game: Game, seat: Seat, wanted: int) -> list[TilesDrawn]:
    """Draw up to `wanted` tiles. There is no event for drawing none."""
    count = min(wanted, len(game.pool))
    if count <= 0:
        return []
    if game.secret is None:
        return [TilesDrawn(seat, count)]
    dice = roll(game, f"draw {game.draws}")
    pool = list(game.pool)
    return [TilesDrawn(seat, count, Hand(tuple([pool.pop(dice.below(len(pool))) for _ in range(count)])))]


def roll(game: Game, label: str) -> Dice:
    if game.secret is None:
        raise ValueError("The deal cannot be derived without the game's secret.")
    return Dice(game.secret, [player.entropy for player in game.players], label)
