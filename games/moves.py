"""Place, swap and pass, as far as every ruleset treats them alike."""

from events.event import Event
from events.game import Bonuses, LaidTile, Seat, Tiles, TilesPlaced, TilesSwapped, TurnPassed
from games.racks import draw, hand, require_on_rack
from games.refusals import (
    MustPlace,
    NotALetter,
    NoTiles,
    OffBoard,
    PoolTooSmall,
    SquareRepeated,
    SquareTaken,
)
from games.ruleset import Words
from games.rulesets import rules_of
from games.state import Game


def place(game: Game, seat: Seat, tiles: tuple[LaidTile, ...], words: Words) -> list[Event]:
    placed = _weigh(game, seat, tiles, game.layout, words)
    return [placed, *draw(game, seat, len(tiles))]


def preview(game: Game, seat: Seat, tiles: tuple[LaidTile, ...], words: Words) -> TilesPlaced:
    """What a play would score by the bonuses that are visible. The hidden ones play no part."""
    return _weigh(game, seat, tiles, game.visible, words)


def swap(game: Game, seat: Seat, tiles: Tiles) -> list[Event]:
    minimum = rules_of(game).profile.swap_minimum
    if minimum is None:
        raise MustPlace
    if len(game.pool) < minimum:
        raise PoolTooSmall(minimum=minimum)
    if not tiles:
        raise NoTiles
    require_on_rack(game, seat, tiles)
    # The draw sees the pool as it was, so the old tiles cannot come straight back.
    return [TilesSwapped(seat, len(tiles), hand(tuple(sorted(tiles)))), *draw(game, seat, len(tiles))]


def pass_turn(game: Game, seat: Seat) -> list[Event]:
    if rules_of(game).profile.swap_minimum is None:
        raise MustPlace
    return [TurnPassed(seat)]


def _weigh(
    game: Game, seat: Seat, tiles: tuple[LaidTile, ...], bonuses: Bonuses, words: Words
) -> TilesPlaced:
    rules = rules_of(game)
    if not tiles:
        raise NoTiles
    by_position: dict[int, LaidTile] = {}
    for tile in tiles:
        position = rules.grid.position.get(tile.square)
        if position is None:
            raise OffBoard(square=tile.square)
        if tile.square in game.board:
            raise SquareTaken(square=tile.square, letter=game.board[tile.square].letter)
        if position in by_position:
            raise SquareRepeated(square=tile.square)
        if tile.letter not in game.terms.alphabet:
            raise NotALetter(text=tile.letter)
        by_position[position] = tile
    in_order = tuple([by_position[position] for position in sorted(by_position)])
    return rules.place(game, seat, in_order, bonuses, words)
