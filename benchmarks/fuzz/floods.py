"""Files that repeat one piece up to a limit: an ordinary piece, or one that a parser could choke on."""

from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random
from string import ascii_lowercase

from msgspec import Struct

from benchmarks.fuzz.targets import SAMPLES
from dictionaries.word_file import LARGEST_FILE
from projections.verify import LARGEST_RECORD
from service.cli.commands import moves, rescore
from service.client.receipts import LARGEST_RECEIPT_FILE

FILE = "{file}"
ACCENTS = "\u0301\u0323"  # out of their canonical order, so that normalising has to sort them
PLAYERS = "#player1 a A\n#player2 b B\n"


class Reader(Struct, frozen=True):
    """`floods` each give about as many bytes as they are asked for."""

    arguments: tuple[str, ...]
    limit: int
    floods: dict[str, Callable[[int], bytes]]


def repeated(piece: str, before: str = "", after: str = "") -> Callable[[int], bytes]:
    def flood(size: int) -> bytes:
        times = (size - len((before + after).encode())) // len(piece.encode())
        return (before + piece * times + after).encode()

    return flood


def inflected(size: int, ending: str = "\n") -> bytes:
    """Like a language's list: random stems, each with a hundred endings."""
    random, endings = Random(1), ["".join(letters) for letters in product("aeiou", "nrst", "aeiou")]
    stems = range(size // len(endings) // (14 + len(ending)))
    spelled = ("".join(random.choices(ascii_lowercase, k=11)) for _ in stems)
    return "".join(stem + last + ending for stem in spelled for last in endings).encode()


def _sample(name: str) -> str:
    return str(SAMPLES / name)


_ANY_TEXT = {
    "one line": repeated("a"),
    "empty lines": repeated("\n"),
    "spaces": repeated(" ", "a", "b"),
    "accents": repeated(ACCENTS, "a"),
    "accents apart": repeated(ACCENTS + "\u200b", "a"),
    "digits": repeated("9"),
    "quotes": repeated(';"', "a"),
    "not UTF-8": lambda size: b"\xe9\n" * (size // 2),
}
_RECORD = (SAMPLES / "record-disputed.json").read_text("utf-8")

READERS = {
    "record": Reader(
        ("verify", FILE),
        LARGEST_RECORD,
        {
            "padded": repeated(" ", _RECORD),
            "values": repeated("{},", '{"format":1,"events":[', "{}]}"),
            "long stream": repeated("a", *_RECORD.replace('"stream":"', '"stream":"\0', 1).split("\0")),
            "nested": repeated("[", '{"format":1,"events":'),
            **_ANY_TEXT,
        },
    ),
    "receipts": Reader(
        ("verify", _sample("record-disputed.json"), "--receipt", FILE),
        LARGEST_RECEIPT_FILE,
        {
            "receipts": repeated((SAMPLES / "note-receipt.txt").read_text("utf-8")),
            "unclosed": repeated('"vortejo receipt 1\\n\\'),
            **_ANY_TEXT,
        },
    ),
    "gcg": Reader(
        ("rescore", FILE),
        rescore.LARGEST_FILE,
        {
            "passes": repeated(">a: A - +0 0\n>b: B - +0 0\n", PLAYERS),
            "withdrawn": repeated(">a: ACT 8G CAT +10 10\n>a: ACT -- -10 0\n>b: B - +1 0\n", PLAYERS),
            "colons": repeated(": " * 150 + "\n", PLAYERS),
            "gaps": repeated(">a: A" + " " * 280 + "- +0 0\n", PLAYERS),
            "remarks": repeated("x\n", PLAYERS),
            **_ANY_TEXT,
        },
    ),
    "tile-file": Reader(
        ("rescore", _sample("classic.gcg"), "--tiles", FILE),
        rescore.LARGEST_FILE,
        {"titles": repeated("Tiles\n"), "units": repeated(" x1", "A 1"), **_ANY_TEXT},
    ),
    "word-list": Reader(
        ("moves", "/dev/null", "--words", FILE),
        LARGEST_FILE,
        {
            "words": inflected,
            "definitions": partial(inflected, ending='\t"a thing, or what it does"\n'),
            "left out": repeated("no-word-at-all-x\n", "cat\n"),
            "flags": repeated("cat/SM\n"),
            "random": lambda size: Random(1).randbytes(size).translate((b"\n" + b"abcdefghijklmno") * 16),
            "open quotes": repeated("a" + ';""' * 3000 + '"x"\n'),
            **_ANY_TEXT,
        },
    ),
    "positions": Reader(
        ("moves", FILE, "--words", _sample("words.txt"), "--summary"),
        moves.LARGEST_POSITIONS,
        {"full boards": repeated("/".join(["A" * 15] * 15) + "\tA\n", after="x"), **_ANY_TEXT},
    ),
    "typed": Reader(
        ("words", "check", "en"),
        LARGEST_FILE,
        {"words": inflected, "letters": repeated("a "), **_ANY_TEXT},
    ),
}
