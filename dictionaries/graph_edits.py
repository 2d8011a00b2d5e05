"""Adds words to a graph and takes words out, at a cost that follows the changes and not the list."""

from array import array
from collections.abc import Iterable
from itertools import groupby

from dictionaries.graph import ACCEPTS, CHILD_SHIFT, LAST, LETTER_MASK, Nodes, WordGraph, letters_of

_Change = tuple[str, bool]  # a word, and whether the graph is to have it


def edited(graph: WordGraph, add: Iterable[str] = (), remove: Iterable[str] = ()) -> WordGraph:
    """Return the graph of the changed list. The nodes along each changed word are written anew at the end.

    So the result is not minimal, and its bytes differ from those of `WordGraph.build`. Its hash does not.
    """
    wanted = dict.fromkeys(add, True) | dict.fromkeys(remove, False)
    changes = sorted((word, has) for word, has in wanted.items() if has != (word in graph))
    if not changes:
        return graph
    letters = letters_of([word for word, _ in changes], beside=graph.letters)
    nodes = Nodes(_recoded(graph, letters))
    nodes.edges[0] = LAST | _rewritten(nodes, graph.root, changes, 0, letters)
    words = len(graph) + sum(1 if has else -1 for _, has in changes)
    return WordGraph.from_edges(nodes.edges, letters, words)


def _recoded(graph: WordGraph, letters: str) -> "array[int]":
    """A new letter moves the codes of those after it."""
    if letters == graph.letters:
        return array("I", graph.edges.tobytes())
    codes = [letters.index(letter) for letter in graph.letters] or [0]
    return array("I", (edge & ~LETTER_MASK | codes[edge & LETTER_MASK] for edge in graph.edges))


def _rewritten(nodes: Nodes, node: int, changes: list[_Change], depth: int, letters: str) -> int:
    """Store a copy of the node that all these words reach after `depth` letters, and point at it."""
    by_code = {edge & LETTER_MASK: edge & ~LAST for edge in nodes.edges_of(node)}
    for letter, group in groupby(changes, key=lambda change: change[0][depth]):
        code, below = letters.index(letter), list(group)
        edge = by_code.get(code, code)
        accepts, child = edge & ACCEPTS, edge >> CHILD_SHIFT
        if len(below[0][0]) == depth + 1:
            accepts = ACCEPTS if below.pop(0)[1] else 0
        pointer = _rewritten(nodes, child, below, depth + 1, letters) if below else child << CHILD_SHIFT
        by_code[code] = code | accepts | pointer
    return nodes.store([edge for code, edge in sorted(by_code.items()) if edge != code])
