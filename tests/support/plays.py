"""Finds some legal play by trial and error, with no help from the move search."""

from itertools import islice, permutations

from dictionaries.tiles import BLANK
from events.game import LaidTile
from games import moves
from games.refusals import Refusal
from games.rulesets import rules_of


def find_play(game, words):
    """The tiles of a legal play for the mover, or None. It needs only the mover's own rack."""
    fallback = None
    for tiles in _candidates(game, words):
        try:
            placed = moves.preview(game, game.to_move, tiles, words)
        except Refusal:
            continue
        if placed.words:
            return tiles
        fallback = fallback or tiles
    return fallback


def _candidates(game, words):
    rules = rules_of(game)
    rack = [game.kinds[tile].letter for tile in game.racks[game.to_move]]
    faces = [("A", True) if letter == BLANK else (letter, False) for letter in rack]
    if not rules.profile.board.stars:
        empty = [square for square in rules.grid.squares if square not in game.board]
        yield from ((LaidTile(square, *face),) for square in empty[:12] + empty[-12:] for face in faces)
        yield from ((LaidTile(square, *face),) for square in empty for face in faces)
        return
    anchors = {}
    for square in reversed(game.board or rules.profile.board.stars[:1]):
        anchors.setdefault(game.board[square].letter if game.board else "", []).append(square)
    for size in (3, 2, 1):
        for chosen in dict.fromkeys(permutations(faces, size)):
            for letter, squares in anchors.items():
                for before in range(size + 1) if letter else (0,):
                    spelled = [face[0] for face in chosen]
                    if "".join([*spelled[:before], letter, *spelled[before:]]).lower() in words:
                        yield from _around(game, squares, chosen, before)
    yield from (
        (LaidTile(square, *face),)
        for square in rules.grid.squares
        if square not in game.board
        for face in faces
    )


def _around(game, anchors, faces, before):
    for anchor in anchors:
        for direction in ("across", "down"):
            line = rules_of(game).line(game.terms.options, direction)
            start = list(islice(line.reversed().walk(anchor), before + 1))[-1]
            empty = [square for square in line.walk(start) if square not in game.board]
            if len(empty) >= len(faces):
                yield tuple(LaidTile(square, *face) for square, face in zip(empty, faces, strict=False))
