"""Reads the tiles that a GCG word lays, and spells a play as one."""

import re
from collections.abc import Iterator, Mapping

from dictionaries.rows import excerpt
from dictionaries.tiles import BLANK, TileKind
from events.game import LaidTile, TilesPlaced
from games.grid import Line
from games.refusals import Refusal
from games.state import Laid, with_tiles
from projections.gcg.terms import Terms
from projections.gcg.transcript import ON_BOARD, BadGcg, Event

_SIGN = re.compile(r"\(([^()]*)\)|(.)")


def spell_play(before: Laid, placed: TilesPlaced, line: Line) -> str:
    """A dot for each tile that was on the board, and a blank in lower case."""
    board = with_tiles(before, placed.tiles)
    run = line.run_through(placed.tiles[0].square, board)
    return "".join(ON_BOARD if square in before else _spell(board[square]) for square in run)


def read_play(event: Event, board: Laid, terms: Terms, kinds: Mapping[str, TileKind]) -> tuple[LaidTile, ...]:
    """The new tiles, in the board's order."""

    def fault(why: str) -> BadGcg:
        return BadGcg(f"{excerpt(f'{event.square} {event.tiles}')} {why}", event.line)

    try:
        start, direction = terms.rules.grid.parse(event.square)
    except Refusal:
        raise fault("does not begin on the board") from None
    squares = terms.rules.line(terms.options, direction).walk(start)
    tiles = []
    for sign, played_through in _signs(event.tiles):
        letter, blank = sign.upper(), sign.islower()
        if (square := next(squares, None)) is None:
            raise fault("runs off the board")
        if square in board:
            if sign != ON_BOARD and letter != board[square].letter:
                raise fault(f"does not fit: {square} holds {board[square].letter}")
        elif played_through:
            raise fault(f"plays through {square}, which is empty")
        elif not (blank or letter in kinds) or letter == BLANK:
            raise fault(f"holds {excerpt(sign)}, which is no letter. Write a blank in lower case")
        else:
            tiles.append(LaidTile(square, letter, blank))
    if not tiles:
        raise fault("lays no tile: all its letters are on the board already")
    if sum(tile.blank for tile in tiles) > (kinds[BLANK].count if BLANK in kinds else 0):
        raise fault("has more blanks than the tile set. Only a blank is written in lower case")
    return tuple(sorted(tiles, key=lambda tile: terms.rules.grid.position[tile.square]))


def _signs(word: str) -> Iterator[tuple[str, bool]]:
    """Each square's sign, and whether it is said to be on the board already."""
    for bracketed, sign in _SIGN.findall(word):
        yield from [(sign, sign == ON_BOARD)] if sign else [(letter, True) for letter in bracketed]


def _spell(tile: LaidTile) -> str:
    return tile.letter.lower() if tile.blank else tile.letter
