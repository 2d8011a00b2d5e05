"""Small dictionaries of an operator's kind, and games that use them."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.notes import Notes
from dictionaries.shipped import shipped
from dictionaries.tile_file import read_tiles

DATA = Path(__file__).parents[3] / "shared" / "data"
needs_positions = pytest.mark.skipif(
    not (DATA / "positions.tsv").exists(), reason="../shared/data/positions.tsv is absent"
)


def language(words, tiles="en", *, common=None, slurs=None):
    """`tiles` names a shipped dictionary, or is a tile file with commas for its line ends."""
    source = read_tiles(tiles.replace(",", "\n")) if " " in tiles else shipped(tiles)
    notes = Notes()
    notes.common = common and WordGraph.build(common.split())
    notes.offensive = slurs and WordGraph.build(slurs.split())
    return Dictionary("own", source.alphabet, source.tiles, WordGraph.build(words.split()), notes=notes)


def with_unseen(game):
    """The game with a tile set of just the tiles that it has, so that a bot can count them."""
    laid = ["?" if tile.blank else tile.letter for tile in game.board.values()]
    held = [*laid, *game.pool, *(tile for rack in game.racks for tile in rack)]
    tiles = tuple(replace(kind, count=held.count(kind.id)) for kind in game.terms.tiles)
    return replace(game, terms=replace(game.terms, tiles=tiles))
