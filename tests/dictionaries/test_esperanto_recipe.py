"""The recipe's steps, on a few roots: taking stems apart, believing a text, and guessing by analogy."""

import struct

import pytest

from dictionaries.build.esperanto.analogy import predict
from dictionaries.build.esperanto.offence import offensive_words
from dictionaries.build.esperanto.readings import Reader
from dictionaries.build.esperanto.sense import is_regular
from dictionaries.build.esperanto.stems import Kind, Stem
from dictionaries.build.esperanto.tesseract import read_words
from dictionaries.build.esperanto.usage import uses

TEXTS = {
    Kind.THING: "pom pir suk kuk dom akv mang tabl",
    Kind.ANIMAL: "kat",
    Kind.ADJECTIVE: "bel grav",
    Kind.TRANSITIVE: "manĝ fiks kant",
    Kind.INTRANSITIVE: "ir",
}
ROOTS = [Stem(text, kind, 0, None) for kind, texts in TEXTS.items() for text in texts.split()]
READER = Reader(ROOTS, {})


@pytest.mark.parametrize(
    ("parts", "kind"),
    [
        ("pom suk", Kind.THING),
        ("akv o dom", Kind.THING),
        ("kat id in", Kind.ANIMAL),
        ("mal bel ul", Kind.PERSON),
        ("en ir", Kind.TRANSITIVE),
        ("et aĵ", Kind.THING),
    ],
)
def test_a_stem_is_taken_apart(parts, kind):
    reading = READER.read(parts.replace(" ", ""))
    assert ([part.text for part in reading.parts], reading.kind) == (parts.split(), kind)


@pytest.mark.parametrize("text", ["hund", "akvo", "pomel", "katinin"])
def test_what_has_no_reading(text):
    assert READER.read(text) is None


def test_a_guess_must_be_regular():
    regular = ["pomsuko", "malbela", "rekanti", "surtabla", "katino"]
    irregular = ["malkato", "redomi", "surtablo", "domino", "gepomo", "nekanti"]
    readings = {word: READER.read(word[:-1]) for word in regular + irregular}
    assert [word for word, it in readings.items() if is_regular(it, it.as_kind(word[-1]))] == regular


def test_a_text_is_believed_but_for_its_slips():
    found = [
        "pomsukojn",
        "POMSUKOJN",
        "pirkuko",
        "manĝtablo",
        "mangtablo",
        "malkato",
        "pomsuki",
        "apple",
        "Pirdomo",
    ]
    believed = {use.headword: use.sure for use in uses(found, READER, set(), set())}
    assert believed == {"pomsuko": True, "pirkuko": True, "manĝtablo": True}


def test_a_name_is_not_taken_from_a_text():
    assert list(uses(["beldomo"], READER, set(), {"beldomo"})) == []


def test_roots_that_share_a_frame_share_others():
    examples = [(READER.read(text), "o") for text in ("pomsuk", "pirsuk", "pirkuk", "mangkuk", "katin")]
    guessed = {guess.text for guess in predict(examples)}
    assert guessed - {"pomsuk", "pirsuk", "pirkuk", "mangkuk"} == {"pomkuk", "mangsuk"}


def test_only_a_whole_part_offends():
    words = ["fik", "fikulo", "refikis", "fiksi", "negrinoj", "negrava"]
    assert list(offensive_words(words, {"fik", "negr"}, ROOTS)) == ["fik", "fikulo", "refikis", "negrinoj"]


def test_the_words_of_a_model_are_read():
    """An edge has two bits of character, three of flags (1: last of its node, 4: ends a word), a child."""
    edges = [0 | 0 << 2 | 2 << 5, 2 | 5 << 2, 1 | 5 << 2 | 3 << 5, 2 | 5 << 2]
    graph = struct.pack("<hii4Q", 42, 3, len(edges), *edges)
    characters = "3\nĉ 3\ni 3\no 3\n".encode()
    first = 4 + 8 * 24
    starts = [-1] * 19 + [first, -1, first + len(graph), first + len(graph) + len(characters), -1]
    assert sorted(read_words(struct.pack("<i24q", 24, *starts) + graph + characters)) == ["o", "ĉi", "ĉio"]
