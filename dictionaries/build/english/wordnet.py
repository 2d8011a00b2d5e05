"""Reads WordNet for a short gloss of each word, and for the words that it writes with a hyphen."""

import re
from collections.abc import Collection, Iterator

from dictionaries.build.sources import Source
from dictionaries.notes import Endings

WORDNET = Source(
    "apt", "wordnet-base", "1:3.0-37", "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752"
)
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
LONGEST_GLOSS = 90

_PLURAL = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"))
REGULAR_ENDINGS: dict[str, Endings] = {
    "verb": (*_PLURAL[:3], ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "noun": _PLURAL,
    "adj": (("ier", "y"), ("er", "e"), ("er", ""), ("iest", "y"), ("est", "e"), ("est", "")),
}

# How WordNet defines a word that is itself a slur or an obscenity, as against one that names such words.
_COARSE = re.compile(
    r"\(ethnic slur\)|\(sometimes offensive\)|vulgar slang|terms of abuse|slang for (sexual|masturb|fellat)"
    r"|(offensive|obscene|vulgar|derogatory|disparaging|insulting|pejorative) (terms?|names?|words?) (for|of)"
)


class WordNet:
    def __init__(self) -> None:
        files = WORDNET.files()
        self.licence = files["usr/share/doc/wordnet-base/copyright"].decode()
        self._files = {path.rpartition("/")[2]: data for path, data in files.items()}
        self._senses = {part: self._first_senses(part) for part in PARTS_OF_SPEECH}

    def glosses(self, words: Collection[str]) -> dict[str, str]:
        """Each word's first sense, in the part of speech in which WordNet's texts use it most.

        A slur or an obscenity is given only if the word has no other sense.
        """
        best: dict[str, tuple[tuple[bool, int], str]] = {}
        uses = self._uses()
        for part, senses in self._senses.items():
            for word, gloss in senses.items():
                merit = not is_coarse(gloss), uses.get((word, part), 0)
                if word in words and (word not in best or merit > best[word][0]):
                    best[word] = merit, gloss
        return {word: gloss for word, (_, gloss) in best.items()}

    def bases(self, words: Collection[str], glossed: Collection[str]) -> dict[str, str]:
        """The glossed word behind each inflected one. An ending counts only on its own part of speech."""
        irregular = [line.split()[:2] for part in PARTS_OF_SPEECH for line in self._lines(f"{part}.exc")]
        regular = [
            (word, base)
            for part, endings in REGULAR_ENDINGS.items()
            for ending, put in endings
            for word in words
            if word.endswith(ending) and (base := word.removesuffix(ending) + put) in self._senses[part]
        ]
        bases: dict[str, str] = {}
        for word, base in [*irregular, *regular]:
            if word in words and word not in glossed and base in glossed:
                bases.setdefault(word, base)
        return bases

    def hyphenated(self) -> set[str]:
        """Hyphenated words as tiles would spell them."""
        lemmas = (word for senses in self._senses.values() for word in senses)
        return {word.replace("-", "") for word in lemmas if re.fullmatch("[a-z]+(-[a-z]+)+", word)}

    def _first_senses(self, part: str) -> dict[str, str]:
        """Each word's first sense in lower case ("turkey" is not the country), and if possible not coarse."""
        synsets = {line[:8]: line for line in self._lines(f"data.{part}")}
        senses = {}
        for line in self._lines(f"index.{part}"):
            word, _, count, *rest = line.split()
            entries = (synsets[offset].partition(" | ") for offset in rest[-int(count) :])
            glosses = [
                _shorten(gloss)
                for members, _, gloss in entries
                if f" {word} " in members or f" {word}(" in members
            ]
            if glosses:
                senses[word] = min(glosses, key=is_coarse)
        return senses

    def _uses(self) -> dict[tuple[str, str], int]:
        """How often each word was met as each part of speech. Sense keys number adjectives 3 and 5."""
        parts = dict(zip("12345", (*PARTS_OF_SPEECH, "adj"), strict=True))
        uses: dict[tuple[str, str], int] = {}
        for line in self._lines("cntlist.rev"):
            key, _, count = line.split()
            word, _, sense = key.partition("%")
            uses[word, parts[sense[0]]] = uses.get((word, parts[sense[0]]), 0) + int(count)
        return uses

    def _lines(self, name: str) -> Iterator[str]:
        """A file's lines after its licence, which is indented."""
        return (line for line in self._files[name].decode().splitlines() if not line.startswith(" "))


def is_coarse(gloss: str) -> bool:
    return bool(_COARSE.search(gloss))


def _shorten(gloss: str) -> str:
    definition = re.split(r';|:? "', gloss)[0].strip()
    if len(definition) <= LONGEST_GLOSS:
        return definition
    return definition[:LONGEST_GLOSS].rpartition(" ")[0] + "…"
