"""Judges the letters of a word list that have no tile, and says what can be done about them."""

from collections import Counter
from collections.abc import Sequence

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.code_pages import refuse_other_code_page
from dictionaries.folding import folded, folds_in
from dictionaries.rows import excerpt
from dictionaries.tile_file import can_be_a_tile
from dictionaries.word_file import BadWordFile, LeftOut, Reason, WordFile


def refuse_missing_tiles(word_file: WordFile, alphabet: Alphabet) -> None:
    """A few foreign words are normal in any list. More than that means a forgotten tile or the wrong file."""
    strays = [case for case in word_file.left_out if case.reason is Reason.LETTER]
    total = len(word_file.words) + len(strays)
    too_many = len(strays) > max(total // 100, min(5, total // 4))
    if too_many or word_file.folds:
        refuse_other_code_page(word_file, alphabet)
    if too_many:
        missing = [str(letter) for letter, _ in Counter(case.letter for case in strays).most_common(10)]
        fold = fold_advice(strays, alphabet)
        remedy = (
            "Add the tiles or remove the words" if all(map(can_be_a_tile, missing)) else "Remove the words"
        )
        if fold:
            remedy = f"{fold}. Otherwise {remedy.lower()}"
        raise BadWordFile(
            f"the tile set cannot spell {len(strays):,} of its {total:,} words, as it has no "
            f"{', '.join(missing)}. The first is in {describe(strays[0])}. "
            f"{remedy}; if the letters look wrong, save both files as UTF-8"
        )


def fold_advice(left_out: Sequence[LeftOut], alphabet: Alphabet) -> str | None:
    """A sentence on the words that folding would keep, if there are any."""
    kept = [(case.typed, word) for case in left_out if (word := _when_folded(case.typed, alphabet))]
    if not kept:
        return None
    typed, word = kept[0]
    example = f"{excerpt(typed)} as {word[:40]}"
    return f"With --fold, {len(kept):,} would be spelled in plainer letters, such as {example}"


def describe(case: LeftOut) -> str:
    return f"line {case.row.line}, {excerpt(case.row.text)}" + (f" ({case.letter})" if case.letter else "")


def _when_folded(typed: str, alphabet: Alphabet) -> str | None:
    if typed.isascii() or not (folds := folds_in(typed, alphabet)):
        return None
    try:
        word = spell(folded(typed, folds), alphabet)
    except UnknownLetter:
        return None
    return word if len(word) > 1 else None
