"""Picks the search that suits a ruleset's engine."""

from dictionaries.graph import WordGraph
from games.crossword.rules import Crossword
from games.search.crossword import CrosswordPlays
from games.search.position import Position
from games.search.triangles import TrianglePlays


def find_plays(position: Position, words: WordGraph) -> CrosswordPlays | TrianglePlays:
    if isinstance(position.rules, Crossword):
        return CrosswordPlays(position.rules, position, words)
    if position.rules.profile.board.shape == "triangles":
        return TrianglePlays(position, words)
    raise NotImplementedError(f"There is no move search for {position.rules.profile.name}.")
