"""The compiled heart of the crossword search: Appel and Jacobson's anchors and cross-checks.

Sets of letters and of rack slots are bit masks. A place in the word graph is the edge that led there,
and 0 is the start. The board is one strip of cells (see `strip.py`).

A stem is a word under way, and takes two numbers in an array. The first has the tiles laid, the newest
lowest. The second has three fields: its place in the graph, its length, and the rack slots used. A play
is a stem whose place has become the cell where its word starts.

All compiled code is in this one file, because numba notices a change only in the file of the function
that it cached.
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
LENGTH_SHIFT, USED_SHIFT = 24, 32
PLACE, LENGTH = (1 << LENGTH_SHIFT) - 1, (1 << USED_SHIFT - LENGTH_SHIFT) - 1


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
    """Every play, in one sweep along the strip that takes all the stems through each cell together.

    They all meet the same tile or the same cross-check, so the loops over them need few branches. Each
    filter copies every stem, and moves its count on only for those that it keeps.
    """
    offers = _offers(rack)
    openings, ends = _openings(graph, rack, offers)
    stems = nothing = openings[:0]
    plays = [nothing]
    room = 0  # the empty cells just passed that are no anchors
    for cell in range(1, len(cells.letters)):
        after_tile = cells.letters[cell - 1] >= 0
        if cells.letters[cell] >= 0:
            if not after_tile:
                stems = _joined([stems, openings[:2]])
            stems = _follow(graph, stems, cells.letters[cell])
            continue
        is_anchor = cells.letters[cell] == EMPTY and _is_anchor(cells, cell)
        if len(stems):
            plays.append(_words(graph, cells, stems, cell))
        fresh = ends[min(room, len(rack.letters))] if is_anchor and not after_tile else 0
        if len(stems) or fresh:
            allowed = _cross_check(graph, cells, cell)
            stems = _lay(graph, rack, offers, (stems, openings[:fresh]), allowed) if allowed else nothing
        room = room + 1 if cells.letters[cell] == EMPTY and not is_anchor else 0
    return _joined(plays)


@compiled
def score(
    plays: Integers, cells: Cells, values: Integers, letter_factors: Reals, word_factors: Reals
) -> Reals:
    """The points for each play's words. `values` is by tile, and the factors are by cell."""
    crossing = [_crossing_value(cells, cell) for cell in range(len(cells.letters))]
    scores = np.empty(len(plays) // 2, np.float64)
    for play in range(len(scores)):
        tiles, fields = plays[2 * play], plays[2 * play + 1]
        first, length = fields & PLACE, fields >> LENGTH_SHIFT & LENGTH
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
    return scores


@inlined
def _openings(graph: Graph, rack: Rack, offers: Integers) -> tuple[Integers, list[int]]:
    """Every start of a word that the rack can lay, from the empty one up, and where each length ends.

    They are the same before every anchor, so they are listed once.
    """
    by_length, ends = [np.zeros(2, np.int64)], [2]
    for _ in range(len(rack.letters)):
        by_length.append(_lay(graph, rack, offers, (by_length[-1], by_length[0][:0]), ANY_LETTER))
        ends.append(ends[-1] + len(by_length[-1]))
    return _joined(by_length), ends


@inlined
def _lay(
    graph: Graph, rack: Rack, offers: Integers, given: tuple[Integers, Integers], allowed: int
) -> Integers:
    """All the stems that one more tile from the rack makes."""
    stems, kept, ways = np.empty(len(given[0]) + len(given[1]), np.int64), 0, 0
    for part in given:
        for at in range(0, len(part), 2):
            tiles, fields = part[at], part[at + 1]
            choices = graph.onward[fields & PLACE] & allowed & offers[fields >> USED_SHIFT]
            stems[kept], stems[kept + 1] = tiles, fields
            kept += 2 * (choices != 0)
            ways += count_bits(choices)
    longer, size = np.empty(ways * (4 if rack.blanks else 2), np.int64), 0
    for blank in range(0, IS_BLANK + 1 if rack.blanks else 1, IS_BLANK):
        set_aside = (len(offers) - 1) & ~rack.blanks if blank else rack.blanks
        for at in range(0, kept, 2):
            tiles, fields = stems[at], stems[at + 1]
            used = fields >> USED_SHIFT
            choices = graph.onward[fields & PLACE] & allowed & offers[used | set_aside]
            while choices:
                letter = _lowest_bit(choices)
                choices &= choices - 1
                free = (rack.blanks if blank else rack.slots[letter]) & ~used
                longer[size] = tiles << TILE_BITS | letter | blank
                longer[size + 1] = _advance(graph, fields, letter) | (free & -free) << USED_SHIFT
                size += 2
    return longer[:size]


@inlined
def _follow(graph: Graph, stems: Integers, letter: int) -> Integers:
    """The stems that can go through a tile on the board. They overwrite those given."""
    kept = 0
    for at in range(0, len(stems), 2):
        tiles, fields = stems[at], stems[at + 1]
        stems[kept], stems[kept + 1] = tiles, _advance(graph, fields, letter)
        kept += 2 * (graph.onward[fields & PLACE] >> letter & 1)
    return stems[:kept]


@inlined
def _words(graph: Graph, cells: Cells, stems: Integers, end: int) -> Integers:
    """The stems that are plays if they stop before this cell."""
    # One tile that makes a word both ways is found twice, and kept as a play across.
    newest = _run_start(cells, end) - 1
    fewest = 2 if newest >= cells.first_down and _touches(cells, cells.twins[newest]) else 1
    plays, kept = np.empty(len(stems), np.int64), 0
    for at in range(0, len(stems), 2):
        fields = stems[at + 1]
        length, laid = fields >> LENGTH_SHIFT & LENGTH, count_bits(fields >> USED_SHIFT)
        plays[kept], plays[kept + 1] = stems[at], fields & ~PLACE | end - length
        kept += 2 * ((graph.edges[fields & PLACE] & ACCEPTS != 0) & (length > 1) & (laid >= fewest))
    return plays[:kept]


@inlined
def _offers(rack: Rack) -> Integers:
    """For each set of used slots, the letters that the others can give."""
    offers = np.zeros(1 << len(rack.letters), np.int64)
    for used in range(len(offers) - 2, -1, -1):
        slot = _lowest_bit(~used)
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
        letter = _lowest_bit(choices)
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
def _advance(graph: Graph, fields: int, letter: int) -> int:
    """A stem's fields after one more letter."""
    return (fields & ~PLACE) + (1 << LENGTH_SHIFT) + _step(graph, fields & PLACE, letter)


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


@inlined
def _lowest_bit(bits: int) -> int:
    return count_bits(~bits & (bits - 1))


@inlined
def _joined(parts: list[Integers]) -> Integers:
    whole, size = np.empty(sum([len(part) for part in parts]), np.int64), 0
    for part in parts:
        for item in part:
            whole[size] = item
            size += 1
    return whole
