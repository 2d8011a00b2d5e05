"""All that a bot knows: its seat's view, and what follows from that and the public tile set."""

from collections import Counter
from typing import Self

from msgspec import Struct

from dictionaries.dictionary import Dictionary
from dictionaries.tiles import BLANK, TileKind, TileSet
from events.game import Tiles
from games.racks import without
from games.rulesets import ruleset
from games.search.position import Position
from projections.view import View

# Swaps never end a game whose end is a row of passes, so after this many idle turns a bot passes instead.
MOST_IDLE_TURNS = 6


class Knowledge(Struct, frozen=True):
    view: View
    dictionary: Dictionary
    position: Position
    unseen: Tiles  # in the pool or on another rack

    @classmethod
    def of(cls, view: View, tiles: TileSet, dictionary: Dictionary) -> Self:
        held = None if view.to_move is None else view.seats[view.to_move].rack
        if held is None:
            raise ValueError("A bot needs the view of the seat that is to move.")
        rules = ruleset(view.ruleset, view.rules)
        ids = {(kind.letter, kind.faces): kind.id for kind in tiles}
        rack = tuple(sorted(ids[tile.letter, tile.faces] for tile in held))
        unseen = Counter({kind.id: kind.count for kind in tiles})
        unseen.subtract(rack)
        for laid in view.board:
            letter, faces = BLANK if laid.blank else laid.letter, rules.profile.board.faces.get(laid.square)
            unseen[ids.get((letter, faces)) or ids[letter, "either"]] -= 1
        kinds, board = {kind.id: kind for kind in tiles}, {laid.square: laid for laid in view.board}
        position = Position(rules, view.options, dictionary.alphabet, kinds, board, rack)
        return cls(view, dictionary, position, tuple(sorted(unseen.elements())))

    def kept_after(self, laid: TileKind) -> list[TileKind]:
        return [self.position.kinds[tile] for tile in without(self.position.rack, [laid.id])]

    @property
    def may_swap(self) -> bool:
        minimum = self.position.rules.profile.swap_minimum
        allowed = minimum is not None and self.view.pool >= minimum
        return allowed and self.view.turns_without_placing < MOST_IDLE_TURNS
