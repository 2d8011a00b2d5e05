"""Joins an operator's word list and tile set into a dictionary, and reports what was left out."""

from collections import Counter

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.missing_tiles import describe, fold_advice, refuse_missing_tiles
from dictionaries.rows import excerpt
from dictionaries.tile_file import TileFile
from dictionaries.tiles import BLANK, TileSet
from dictionaries.word_file import BadWordFile, Fold, Reason, WordFile

EXAMPLES = 5


def own_dictionary(name: str, word_file: WordFile, tile_file: TileFile) -> Dictionary:
    """Raise BadWordFile if the tiles cannot spell the list."""
    refuse_missing_tiles(word_file, tile_file.alphabet)
    if not any(_can_lay(word, tile_file.tiles) for word in word_file.words):
        raise BadWordFile("the tile set has too few tiles of each letter to spell any of its words")
    try:
        graph = WordGraph.build(word_file.words)
    except ValueError as error:
        raise BadWordFile(str(error).lower().rstrip(".")) from error
    return Dictionary(name, tile_file.alphabet, tile_file.tiles, graph)


def report(dictionary: Dictionary, word_file: WordFile) -> list[str]:
    """Lines that tell the operator how the two files were understood."""
    tiles = dictionary.tiles
    lines = [
        f"Words: {len(dictionary.words):,}",
        f"Alphabet: {' '.join(dictionary.alphabet)}",
        f"Tiles: {sum(kind.count for kind in tiles)}, worth {sum(kind.count * kind.value for kind in tiles)}",
        f"Word list: {dictionary.hash}",
    ]
    if unused := [letter for letter in dictionary.alphabet if letter.lower() not in dictionary.words.letters]:
        lines.append(f"Letters that no word has: {' '.join(unused)}")
    if word_file.repeats:
        lines.append(f"Repeated words, kept once: {word_file.repeats:,}")
    lines += map(_fold_line, sorted(word_file.folds, key=lambda fold: -fold.lines))
    for reason in Reason:
        if cases := [case for case in word_file.left_out if case.reason is reason]:
            link = "as" if reason in (Reason.TITLE, Reason.NAME, Reason.ACRONYM) else "for"
            lines.append(f"Left out {link} {reason.value}: {len(cases):,}")
            lines += [f"  {describe(case)}" for case in cases[:EXAMPLES]]
    if advice := fold_advice(word_file.left_out, dictionary.alphabet):
        lines.append(f"{advice}.")
    return lines


def _fold_line(fold: Fold) -> str:
    change = f"{fold.letter} to {fold.plain}" if fold.plain else f"away the accent U+{ord(fold.letter):04X}"
    return f"Folded {change}: {fold.lines:,}, first in line {fold.first.line}, {excerpt(fold.first.text)}"


def _can_lay(word: str, tiles: TileSet) -> bool:
    needed = Counter(word.upper())
    for kind in tiles:
        needed[kind.letter] -= kind.count
    return (+needed).total() <= sum(kind.count for kind in tiles if kind.letter == BLANK)
