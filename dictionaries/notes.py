"""Reads what a shipped dictionary knows about its words, each file when it is first needed."""

from collections.abc import Container
from functools import cached_property
from pathlib import Path

from dictionaries.graph import WordGraph

Endings = tuple[tuple[str, str], ...]
"""An ending and what replaces it in the form under which a word is listed, the likeliest first."""

GLOSSES = "glosses.tsv"
BASES = "bases.graph"
BARRED = "barred.tsv"
COMMON = "common.graph"
OFFENSIVE = "offensive.graph"
ATTESTED = "attested.graph"


def base_entry(form: str, base: str) -> str:
    """Record a form's base as an edit: where the kept part starts, how much is cut after it, what is added.

    Forms that are built alike then end alike ("rekanti:2:0:"), and a graph stores such ends once.
    """
    kept = base
    while kept not in form:
        kept = kept[:-1]
    start = form.index(kept)
    return f"{form}:{start}:{len(form) - start - len(kept)}:{base[len(kept) :]}"


def read_base(form: str, entries: WordGraph) -> str | None:
    for edit in entries.completions(f"{form}:"):
        start, cut, added = edit.split(":")
        return form[int(start) : len(form) - int(cut)] + added
    return None


class Table:
    """Sorted lines of key, tab and text, searched by bisection so that loading parses nothing."""

    def __init__(self, lines: bytes) -> None:
        self._lines = lines

    def get(self, key: str) -> str | None:
        lines, wanted = self._lines, key.encode(errors="replace")
        low, high = 0, len(lines)
        while low < high:
            start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
            end = lines.index(b"\n", start)
            found, _, text = lines[start:end].partition(b"\t")
            if found == wanted:
                return text.decode()
            low, high = (end + 1, high) if found < wanted else (low, start)
        return None


class Notes:
    """Glosses, and which words are barred, common, attested or offensive. Files and folder may be missing."""

    def __init__(self, folder: Path | None = None, endings: Endings = ()) -> None:
        self._folder = folder
        self._endings = endings

    def gloss(self, word: str) -> str | None:
        listed = [word.removesuffix(ending) + put for ending, put in self._endings if word.endswith(ending)]
        for form in (word, *listed):
            if gloss := self._glosses.get(form):
                return gloss
            if self._bases and (base := read_base(form, self._bases)):
                return f"from {base}: {self._glosses.get(base)}"
        return None

    def barred(self, word: str) -> str | None:
        return self._barred.get(word)

    def is_common(self, word: str) -> bool:
        return self.common is None or word in self.common

    def is_attested(self, word: str) -> bool:
        return self.attested is None or word in self.attested

    def is_offensive(self, word: str) -> bool:
        return self.offensive is not None and word in self.offensive

    @cached_property
    def common(self) -> WordGraph | None:
        return self._graph(COMMON)

    @cached_property
    def attested(self) -> WordGraph | None:
        return self._graph(ATTESTED)

    @cached_property
    def offensive(self) -> WordGraph | None:
        return self._graph(OFFENSIVE)

    @cached_property
    def _glosses(self) -> Table:
        return self._table(GLOSSES)

    @cached_property
    def _bases(self) -> WordGraph | None:
        return self._graph(BASES)

    @cached_property
    def _barred(self) -> Table:
        return self._table(BARRED)

    def _table(self, name: str) -> Table:
        path = self._file(name)
        return Table(path.read_bytes() if path else b"")

    def _graph(self, name: str) -> WordGraph | None:
        path = self._file(name)
        return WordGraph.from_file(path) if path else None

    def _file(self, name: str) -> Path | None:
        return self._folder / name if self._folder and (self._folder / name).exists() else None


class VouchedNotes(Notes):
    """Other notes, in which the words that a person has vouched for count as attested too."""

    def __init__(self, notes: Notes, vouched: Container[str]) -> None:
        super().__init__()
        self._notes = notes
        self._vouched = vouched
        self.common, self.attested, self.offensive = notes.common, notes.attested, notes.offensive

    def gloss(self, word: str) -> str | None:
        return self._notes.gloss(word)

    def barred(self, word: str) -> str | None:
        return self._notes.barred(word)

    def is_attested(self, word: str) -> bool:
        return self._notes.is_attested(word) or word in self._vouched
