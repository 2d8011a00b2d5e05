"""Reads SCOWL, whose files are named for a spelling, a kind of word and a level of rarity."""

import re
import unicodedata
from collections.abc import Collection

from dictionaries.build.sources import Source

SCOWL = Source(
    "apt", "scowl", "2020.12.07-2", "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718"
)
MAIN_SPELLINGS = ("english", "american", "british", "variant_1", "british_variant_1")

_FILE = re.compile(r"usr/share/dict/scowl/(?P<spelling>\w+)-(?P<kind>[a-z-]+)\.(?P<level>\d+)")
_LIGATURES = str.maketrans({"ø": "o", "Ø": "O", "æ": "ae", "œ": "oe"})


class Scowl:
    def __init__(self) -> None:
        files = SCOWL.files()
        self.licence = files["usr/share/doc/scowl/copyright"].decode()
        self._files = [(name, data) for path, data in files.items() if (name := _FILE.fullmatch(path))]

    def entries(self, kind: str, level: int, spellings: Collection[str] | None = None) -> set[str]:
        """The entries up to a level that have only letters, in their own case and without accents."""
        return {
            entry
            for name, data in self._files
            if name["kind"] == kind and int(name["level"]) <= level
            if spellings is None or name["spelling"] in spellings
            for entry in re.findall(r"^[A-Za-z]{2,}$", _without_accents(data.decode()), re.MULTILINE)
        }

    def words(self, level: int, spellings: Collection[str] | None = None) -> set[str]:
        return {entry for entry in self.entries("words", level, spellings) if entry.islower()}


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.translate(_LIGATURES)))
