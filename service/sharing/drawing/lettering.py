"""Turns any text into signs that our font has, in the order in which they are drawn."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import icu  # type: ignore[import-untyped]
from PIL import ImageFont

FONTS = Path(__file__).parent / "fonts"
UNWRITABLE = "…"

_NO_SUCH_SIGN = "\U0010ffff"
_TO_LATIN = icu.Transliterator.createInstance("Any-Latin; Latin-ASCII")


@cache
def font(size: int, *, bold: bool) -> ImageFont.FreeTypeFont:
    """Pillow's other layout engine needs a library of the system's, so pictures would differ by machine."""
    path = FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def writable(text: str) -> str:
    """A word that the font cannot write is put in Latin letters, and a sign with no such form is left out."""
    words = (word if _has_all(word) else _in_latin(word) for word in text.split())
    return " ".join(word or UNWRITABLE for word in words)


def tile_face(letter: str) -> str:
    """A letter that the font lacks in both cases is shown by its sound, or else by its name in Unicode."""
    for form in letter, letter.lower(), _in_latin(letter).upper():
        if form and _has_all(form):
            return form
    return unicodedata.name(letter[0], "?").rpartition(" LETTER ")[2]


def as_drawn(line: str) -> str:
    """From left to right, with Arabic letters in their joined forms."""
    paragraph = icu.Bidi()
    paragraph.setPara(icu.UnicodeString(icu.Shape.shapeArabic(line, icu.Shape.LETTERS_SHAPE)), 0)
    return str(paragraph.writeReordered(icu.Bidi.DO_MIRRORING | icu.Bidi.REMOVE_BIDI_CONTROLS))


def _in_latin(word: str) -> str:
    return "".join(filter(_has, _TO_LATIN.transliterate(word))).strip()


def _has_all(text: str) -> bool:
    return all(map(_has, text))


@lru_cache(maxsize=4096)
def _has(sign: str) -> bool:
    """A font draws the same box for every sign that it lacks. Marks of direction are never drawn."""
    faces = font(24, bold=False), font(24, bold=True)
    return sign in "\u2068\u2069" or all(_ink(face, sign) != _ink(face, _NO_SUCH_SIGN) for face in faces)


def _ink(face: ImageFont.FreeTypeFont, sign: str) -> bytes:
    return bytes(face.getmask(sign))
