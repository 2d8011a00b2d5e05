"""Joins an operator's word list and tile set into a dictionary, and reports what was left out."""

from collections import Counter

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.rows import excerpt
from dictionaries.tile_file import TileFile
from dictionaries.tiles import BLANK, TileSet
from dictionaries.word_file import BadWordFile, LeftOut, Reason, WordFile

EXAMPLES = 5


def own_dictionary(name: str, word_file: WordFile, tile_file: TileFile) -> Dictionary:
    """Raise BadWordFile if the tiles cannot spell the list."""
    _refuse_many_strays(word_file)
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
    for reason in Reason:
        if cases := [case for case in word_file.left_out if case.reason is reason]:
            lines.append(
                f"Left out {'as' if reason is Reason.TITLE else 'for'} {reason.value}: {len(cases):,}"
            )
            lines += [f"  {_describe(case)}" for case in cases[:EXAMPLES]]
    return lines


def _refuse_many_strays(word_file: WordFile) -> None:
    """A few foreign words are normal in any list. More than that means a forgotten tile or the wrong file."""
    strays = [case for case in word_file.left_out if case.reason is Reason.LETTER]
    total = len(word_file.words) + len(strays)
    if len(strays) > max(total // 100, min(5, total // 4)):
        missing = Counter(case.letter for case in strays).most_common(10)
        raise BadWordFile(
            f"the tile set cannot spell {len(strays):,} of its {total:,} words, as it has no "
            f"{', '.join(str(letter) for letter, _ in missing)}. The first is in {_describe(strays[0])}. "
            "Add the tiles or remove the words; if the letters look wrong, save both files as UTF-8"
        )


def _can_lay(word: str, tiles: TileSet) -> bool:
    needed = Counter(word.upper())
    for kind in tiles:
        needed[kind.letter] -= kind.count
    return (+needed).total() <= sum(kind.count for kind in tiles if kind.letter == BLANK)


def _describe(case: LeftOut) -> str:
    return f"line {case.row.line}, {excerpt(case.row.text)}" + (f" ({case.letter})" if case.letter else "")
