"""Builds `en` and `en-triwordz` from SCOWL, WordNet and the model-labelled lists in `lists/`."""

from pathlib import Path

from dictionaries.build.english.scowl import MAIN_SPELLINGS, Scowl
from dictionaries.build.english.wordnet import WordNet
from dictionaries.build.writer import Contents
from dictionaries.rows import rows
from dictionaries.tile_file import read_tiles

LISTS = Path(__file__).parent / "lists"

# SCOWL's levels run from 10, the commonest thousand words, to 95.
COMMON_LEVEL = 35
TRIWORDZ_LEVEL = 60  # Level 70 has NE, with which TONE would not score the 14 that the rules give it.
NAMES_LEVEL = 70
FULL_LEVEL = 80

LONGEST_RARE_GLOSSED = 8  # Longer rare words seldom reach a board, and would double the glosses.

# Each is also the name of a deny file. A word in several gets the reason that comes first.
REASONS = {
    "pronoun": "It is a personal pronoun.",
    "prefix": "It is a prefix.",
    "suffix": "It is a suffix.",
    "acronym": "It is an acronym.",
    "abbreviation": "It is an abbreviation.",
    "name": "It is a name, written with a capital letter.",
    "hyphenated": "It is a hyphenated word.",
    "fragment": "It is only part of a phrase.",
    "misspelling": "It is a misspelling.",
}


def english() -> Contents:
    scowl = Scowl()
    words = scowl.words(FULL_LEVEL) | _listed("add.txt") | _listed("en/add.txt")
    words = {word for word in words if len(word) > 2} | _listed("en/two-letter-words.txt")
    return _contents("en", "English", words, scowl)


def triwordz() -> Contents:
    scowl = Scowl()
    words = scowl.words(TRIWORDZ_LEVEL, MAIN_SPELLINGS) | _listed("add.txt")
    return _contents("en-triwordz", "English for Triwordz", words, scowl)


def _contents(name: str, title: str, candidates: set[str], scowl: Scowl) -> Contents:
    wordnet = WordNet()
    denied = _denied(name)
    words = candidates - denied.keys()
    explained = {word: reason for word, reason in _not_words(scowl, wordnet).items() if word not in words}
    common = scowl.words(COMMON_LEVEL, MAIN_SPELLINGS)
    glosses = wordnet.glosses({word for word in words if word in common or len(word) <= LONGEST_RARE_GLOSSED})
    glosses |= {word: gloss for word, gloss in _own_glosses().items() if word in words}
    tile_file = read_tiles((LISTS / name / "tiles.txt").read_text("utf-8"))
    return Contents(
        title=title,
        language="en",
        alphabet=tile_file.alphabet,
        tiles=tile_file.tiles,
        words=words,
        glosses=glosses,
        bases=wordnet.bases(words, glosses),
        barred={word: REASONS[reason] for word, reason in (explained | denied).items()},
        common=common,
        offensive=_listed("slurs.txt"),
        credits={
            "CREDITS.md": (LISTS / "CREDITS.md").read_text("utf-8"),
            "LICENSE-scowl.txt": scowl.licence,
            "LICENSE-wordnet.txt": wordnet.licence,
        },
    )


def _denied(name: str) -> dict[str, str]:
    """Word to reason, from the deny files that both dictionaries share and this one's own."""
    paths = [*LISTS.glob("deny/*.txt"), *LISTS.glob(f"{name}/deny/*.txt")]
    paths.sort(key=lambda path: list(REASONS).index(path.stem), reverse=True)
    return {word: path.stem for path in paths for word in _listed(path)}


def _not_words(scowl: Scowl, wordnet: WordNet) -> dict[str, str]:
    """Word to reason, for what the sources know only as a name, an abbreviation or with a hyphen."""
    reasons = dict.fromkeys(wordnet.hyphenated() - scowl.words(FULL_LEVEL), "hyphenated")
    # From rare to common, so that the best-known use of a spelling gives its reason.
    for level in (NAMES_LEVEL, TRIWORDZ_LEVEL, 50, COMMON_LEVEL):
        names = scowl.entries("upper", level) | scowl.entries("proper-names", level)
        short = scowl.entries("abbreviations", level) | scowl.entries("roman-numerals", level)
        for entry in sorted(short):
            reasons[entry.lower()] = "acronym" if entry.isupper() else "abbreviation"
        for entry in sorted(names):
            reasons[entry.lower()] = "acronym" if entry.isupper() else "name"
    return reasons


def _own_glosses() -> dict[str, str]:
    entries = (row.text.partition(": ") for row in rows((LISTS / "glosses.txt").read_text("utf-8")))
    return {word: gloss for words, _, gloss in entries for word in words.split()}


def _listed(path: str | Path) -> set[str]:
    return {word for row in rows((LISTS / path).read_text("utf-8")) for word in row.text.split()}


RECIPES = {"en": english, "en-triwordz": triwordz}
