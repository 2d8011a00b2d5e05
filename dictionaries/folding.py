"""Finds the plainer letters that stand for one with no tile, such as E for É and SS for ß."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import icu  # type: ignore[import-untyped]

from dictionaries.alphabet import Alphabet, UnknownLetter, spell

_PLAIN_LATIN = icu.Transliterator.createInstance("Latin-ASCII")
# Romanian is written with either a comma or a cedilla below.
_TWINS = str.maketrans("ȘȚŞŢ", "ŞŢȘȚ")


def folds_in(typed: str, alphabet: Alphabet) -> dict[str, str]:
    """The capitals to put for each sign of `typed` that the alphabet cannot take as it is."""
    return {sign: plain for sign in typed if (plain := _fold(sign, alphabet)) is not None}


def folded(typed: str, folds: dict[str, str]) -> str:
    return typed.translate(str.maketrans(folds))


@lru_cache(maxsize=4096)
def _fold(sign: str, alphabet: Alphabet) -> str | None:
    if unicodedata.combining(sign):  # One that joins no letter, such as a Russian stress mark.
        return ""
    if unicodedata.category(sign) not in ("Lu", "Ll", "Lt"):
        return None
    try:
        spell(sign, alphabet)
    except UnknownLetter:
        return next((plain for plain in _plainer(sign) if plain and set(plain) <= set(alphabet)), None)
    return None


def _plainer(sign: str) -> Iterator[str]:
    """The nearest first, so that Ế becomes Ê where that has a tile."""
    capital = sign.upper()
    yield capital.translate(_TWINS)
    parts = unicodedata.normalize("NFD", capital)
    base, accents = parts[0], parts[1:]
    if all(map(unicodedata.combining, accents)):
        for kept in reversed(range(len(accents))):
            for some in combinations(accents, kept):
                yield unicodedata.normalize("NFC", base + "".join(some))
        capital = base
    yield unicodedata.normalize("NFKC", capital)
    yield str(_PLAIN_LATIN.transliterate(capital)).upper()
