"""Reads the words that Tesseract's Esperanto model learnt from text on the web, slips and all."""

import struct
from collections.abc import Iterator
from pathlib import Path

from dictionaries.build.sources import Source

TESSERACT = Source(
    "apt",
    "tesseract-ocr-epo",
    "1:4.1.0-2",
    "41dc10252c38747da3455c00d3b74280c3d655db406bb6bfe704f49c2531890b",
)
MODEL = "usr/share/tesseract-ocr/5/tessdata/epo.traineddata"

_WORDS, _CHARACTERS = 19, 21  # Places in the model's table of contents.
_GRAPH_HEADER = struct.Struct("<hii")
_LAST, _ENDS_WORD, _FLAG_BITS = 1, 4, 3


def read_words(model: bytes) -> Iterator[str]:
    """Yield the words of a `.traineddata` file. An edge of its graph is a character, flags and a child."""
    starts = struct.unpack_from(f"<{_CHARACTERS + 2}q", model, 4)
    table = model[starts[_CHARACTERS] : starts[_CHARACTERS + 1]].decode().splitlines()
    characters = [line.partition(" ")[0] for line in table[1:]]
    _, size, count = _GRAPH_HEADER.unpack_from(model, starts[_WORDS])
    edges = struct.unpack_from(f"<{count}Q", model, starts[_WORDS] + _GRAPH_HEADER.size)
    waiting = [("", 0)]
    while waiting:
        start, at = waiting.pop()
        rest, character = divmod(edges[at], 1 << size.bit_length())
        word = start + characters[character]
        if rest & _ENDS_WORD:
            yield word
        if not rest & _LAST:
            waiting.append((start, at + 1))
        if child := rest >> _FLAG_BITS:
            waiting.append((word, child))


def licence() -> str:
    """Return the Apache License, for which the package refers to the copy that every Debian system has."""
    return Path("/usr/share/common-licenses/Apache-2.0").read_text(encoding="utf-8")
