"""Notices a word list that was saved in another code page than the Windows-1252 that it was read in.

The ĉ of ISO-8859-3 is read as æ, and folding would make words of such mistakes.
"""

from collections import Counter
from collections.abc import Callable

from dictionaries.alphabet import Alphabet
from dictionaries.rows import printable
from dictionaries.text import WINDOWS_1252
from dictionaries.word_file import BadWordFile, Reason, WordFile

CODE_PAGES = ("ISO-8859-2", "Windows-1250", "ISO-8859-3", "Windows-1257", "ISO-8859-4", "Windows-1254")
TELLING_LINES = 20

_BYTES = {sign: bytes([byte]) for byte, sign in enumerate(WINDOWS_1252) if byte >= 128}


def refuse_other_code_page(word_file: WordFile, alphabet: Alphabet) -> None:
    """Raise BadWordFile if another code page explains the letters with no tile, or many symbols."""
    letters = Counter({fold.letter: fold.lines for fold in word_file.folds})
    letters.update(case.letter.lower() for case in word_file.left_out if case.letter)
    unused = set("".join(alphabet).lower()) - set("".join(word_file.words))
    page, reading, lines = _best_reading(letters, unused.__contains__)
    if 2 * lines <= letters.total() or (len(reading) < 2 and lines < TELLING_LINES):
        typed = (case.typed for case in word_file.left_out if case.reason is Reason.SIGN)
        symbols = Counter(sign for word in typed for sign in word if not sign.isalpha())
        page, reading, lines = _best_reading(symbols, str.islower)
        if len(reading) < 2 or lines <= len(word_file.words) // 100:
            return
    raise BadWordFile(
        f"it has {printable(' '.join(reading))} where {' '.join(reading.values())} may be meant, as if it "
        f"was saved in a code page such as {page}. Convert it to UTF-8"
    )


def _best_reading(signs: Counter[str], is_likely: Callable[[str], bool]) -> tuple[str, dict[str, str], int]:
    """The code page that makes likely letters of the most signs, those letters, and how often they occur."""
    readings = []
    for page in CODE_PAGES:
        meant = {sign: _BYTES[sign].decode(page, "replace").lower() for sign in signs if sign in _BYTES}
        reading = {sign: letter for sign, letter in meant.items() if is_likely(letter)}
        readings.append((page, reading, sum(signs[sign] for sign in reading)))
    return max(readings, key=lambda found: found[2])
