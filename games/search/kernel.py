"""The compiled heart of the crossword search: Appel and Jacobson's anchors and cross-checks.

Sets of letters and of rack slots are bit masks. A place in the word graph is the edge that led there,
and 0 is the start. The board is one strip of cells (see `strip.py`). All compiled code is in this one
file, because numba notices a change only in the file of the function that it cached.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dictionaries.graph import ACCEPTS, CHILD_SHIFT, LETTER_MASK
from games.search.native import compiled, count_bits, inlined

Integers: TypeAlias = NDArray[np.int64]
Reals: TypeAlias = NDArray[np.float64]

EMPTY, WALL = -1, -2
NO_EDGE = -1
ANY_LETTER = (1 << LETTER_MASK) - 1
UNUSED_LETTER = LETTER_MASK  # the code of a letter that no word has
IS_BLANK = LETTER_MASK + 1
TILE_BITS = 7
FIELD_BITS = 16
FIELD = (1 << FIELD_BITS) - 1

# A word under way: its edge, the next cell, the rack slots used, and the tiles laid, the last lowest.
Stem: TypeAlias = tuple[int, int, int, int]


class Graph(NamedTuple):
    edges: NDArray[np.uint32]
    onward: Integers  # for each edge, the letters that can follow it


class Cells(NamedTuple):
    letters: Integers  # a code, EMPTY or WALL
    values: Integers
    twins: Integers  # the same square's cell in the lane that crosses this one
    stars: Integers  # 1 on each star of an empty board
    first_down: int


class Rack(NamedTuple):
    letters: Integers  # for each slot, its letter as a mask; a blank has the whole alphabet
    slots: Integers  # for each letter, the slots that hold it
    blanks: int


@compiled
def find(graph: Graph, cells: Cells, rack: Rack) -> Integers:
    """Two numbers for each play: its tiles, and the fields of first cell, length and slots used."""
    offers = _offers(rack)
    allowed = [_cross_check(graph, cells, cell) for cell in range(len(cells.letters))]
    openings = _openings(graph, rack, offers)
    plays = [0][:0]  # numba learns a list's type from an item.
    stems = openings[:0]
    room = 0
    for anchor in range(1, len(cells.letters) - 1):
        if cells.letters[anchor] != EMPTY or not _is_anchor(cells, anchor):
            room = room + 1 if cells.letters[anchor] == EMPTY else 0
            continue
        if cells.letters[anchor - 1] >= 0:
            edge = _read(graph, cells, 0, _run_start(cells, anchor))[0]
            if edge != NO_EDGE:
                stems.append((edge, anchor, 0, 0))
        elif allowed[anchor]:
            for edge, following, used, tiles in openings:
                if count_bits(used) > room:
                    break
                if following & allowed[anchor]:
                    stems.append((edge, anchor, used, tiles))
        _extend(graph, cells, rack, offers, allowed, stems, plays)
        room = 0
    return np.array(plays, dtype=np.int64)


@compiled
def score(
    plays: Integers, cells: Cells, values: Integers, letter_factors: Reals, word_factors: Reals
) -> Reals:
    """The points for each play's words. `values` is by tile, and the factors are by cell."""
    crossing = [_crossing_value(cells, cell) for cell in range(len(cells.letters))]
    scores = [0.0] * (len(plays) // 2)
    for play in range(len(scores)):
        tiles, fields = plays[2 * play], plays[2 * play + 1]
        first, length = fields & FIELD, fields >> FIELD_BITS & FIELD
        along, factor, across = 0.0, 1.0, 0.0
        for cell in range(first + length - 1, first - 1, -1):
            if cells.letters[cell] >= 0:
                along += cells.values[cell]
                continue
            points = values[tiles & (IS_BLANK | LETTER_MASK)] * letter_factors[cell]
            tiles >>= TILE_BITS
            along += points
            factor *= word_factors[cell]
            if crossing[cell] >= 0:
                across += (crossing[cell] + points) * word_factors[cell]
        scores[play] = along * factor + across
    return np.array(scores, dtype=np.float64)


@inlined
def _extend(
    graph: Graph,
    cells: Cells,
    rack: Rack,
    offers: list[int],
    allowed: list[int],
    stems: list[Stem],
    plays: list[int],
) -> None:
    """Grow each stem tile by tile until none is left, and note every word on the way."""
    while stems:
        edge, cell, used, tiles = stems.pop()
        choices = graph.onward[edge] & allowed[cell] & offers[used]
        while choices:
            letter = count_bits(~choices & (choices - 1))
            choices &= choices - 1
            reached, end = _read(graph, cells, _step(graph, edge, letter), cell + 1)
            if reached == NO_EDGE:
                continue
            for slots, tile in ((rack.slots[letter], letter), (rack.blanks, letter | IS_BLANK)):
                free = slots & ~used
                if not free:
                    continue
                now_used, now_tiles = used | free & -free, tiles << TILE_BITS | tile
                if graph.edges[reached] & ACCEPTS:
                    _note(cells, end, now_used, now_tiles, plays)
                if graph.onward[reached] & allowed[end] & offers[now_used]:
                    stems.append((reached, end, now_used, now_tiles))


@inlined
def _note(cells: Cells, end: int, used: int, tiles: int, plays: list[int]) -> None:
    first = laid = end
    for _ in range(count_bits(used)):
        first = laid = _run_start(cells, first) - 1
    first = _run_start(cells, first)
    # One tile that makes a word both ways is found twice, and kept as a play across.
    repeated = count_bits(used) == 1 and laid >= cells.first_down and _touches(cells, cells.twins[laid])
    if end - first > 1 and not repeated:
        plays.append(tiles)
        plays.append(first | (end - first) << FIELD_BITS | used << 2 * FIELD_BITS)


@inlined
def _openings(graph: Graph, rack: Rack, offers: list[int]) -> list[Stem]:
    """Every start of a word that the rack can lay and go on from, shortest first.

    They are the same before every anchor, so they are listed once. Having no cell yet, each holds in
    its place the letters that can come next.
    """
    openings = [(0, graph.onward[0] & offers[0], 0, 0)]
    done = 0
    while done < len(openings):
        edge, choices, used, tiles = openings[done]
        done += 1
        while choices:
            letter = count_bits(~choices & (choices - 1))
            choices &= choices - 1
            reached = _step(graph, edge, letter)
            for slots, tile in ((rack.slots[letter], letter), (rack.blanks, letter | IS_BLANK)):
                free = slots & ~used
                following = graph.onward[reached] & offers[used | free & -free]
                if free and following:
                    openings.append((reached, following, used | free & -free, tiles << TILE_BITS | tile))
    return openings


@inlined
def _offers(rack: Rack) -> list[int]:
    """For each set of used slots, the letters that the others can give."""
    offers = [0] * (1 << len(rack.letters))
    for used in range(len(offers) - 2, -1, -1):
        slot = count_bits(used & ~(used + 1))
        offers[used] = offers[used | 1 << slot] | rack.letters[slot]
    return offers


@inlined
def _cross_check(graph: Graph, cells: Cells, cell: int) -> int:
    """The letters that may go in a cell, as far as the lane that crosses it is concerned."""
    if cells.letters[cell] != EMPTY:
        return 0
    twin = cells.twins[cell]
    if not _touches(cells, twin):
        return ANY_LETTER
    edge = _read(graph, cells, 0, _run_start(cells, twin))[0]
    allowed, choices = 0, 0 if edge == NO_EDGE else graph.onward[edge]
    while choices:
        letter = count_bits(~choices & (choices - 1))
        choices &= choices - 1
        reached = _read(graph, cells, _step(graph, edge, letter), twin + 1)[0]
        if reached != NO_EDGE and graph.edges[reached] & ACCEPTS:
            allowed |= 1 << letter
    return allowed


@inlined
def _crossing_value(cells: Cells, cell: int) -> int:
    """What the tiles that a cell would join in the crossing lane are worth, or -1 if there are none."""
    twin = cells.twins[cell]
    if cells.letters[cell] != EMPTY or not _touches(cells, twin):
        return -1
    value, other = 0, _run_start(cells, twin)
    while other == twin or cells.letters[other] >= 0:
        value += cells.values[other]
        other += 1
    return value


@inlined
def _read(graph: Graph, cells: Cells, edge: int, cell: int) -> tuple[int, int]:
    """Follow the tiles that lie from this cell on. Gives the edge reached, and the cell after them."""
    while cells.letters[cell] >= 0:
        if not graph.onward[edge] >> cells.letters[cell] & 1:
            return NO_EDGE, cell
        edge = _step(graph, edge, cells.letters[cell])
        cell += 1
    return edge, cell


@inlined
def _step(graph: Graph, edge: int, letter: int) -> int:
    """A node's edges are in order, so counting the letters below this one finds its edge."""
    child: int = graph.edges[edge] >> CHILD_SHIFT
    return child + count_bits(graph.onward[edge] & ((1 << letter) - 1))


@inlined
def _run_start(cells: Cells, cell: int) -> int:
    while cells.letters[cell - 1] >= 0:
        cell -= 1
    return cell


@inlined
def _touches(cells: Cells, cell: int) -> bool:
    return bool(cells.letters[cell - 1] >= 0 or cells.letters[cell + 1] >= 0)


@inlined
def _is_anchor(cells: Cells, cell: int) -> bool:
    return bool(cells.stars[cell]) or _touches(cells, cell) or _touches(cells, cells.twins[cell])
