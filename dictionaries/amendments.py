"""Applies an operator's changes to a dictionary, which keeps its glosses and gains theirs."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.graph_edits import edited
from dictionaries.notes import Notes, VouchedNotes

REMOVED = "It has been taken out of the list."


class Change(Struct, frozen=True, kw_only=True):
    """One word that is added or removed, in lower case and NFC."""

    word: str
    added: bool
    forms: tuple[str, ...]  # all that it adds or removes: the word, and perhaps its inflections
    gloss: str | None = None
    reason: str | None = None


def latest_changes(changes: Sequence[Change]) -> dict[str, Change]:
    """For each form, the last of these changes that names it."""
    return {form: change for change in changes for form in change.forms}


def amended_words(dictionary: Dictionary, latest: Mapping[str, Change]) -> WordGraph:
    """A word is not added if the dictionary has since been given an alphabet that cannot spell it."""
    letters = {letter.lower() for letter in dictionary.alphabet}
    added = [form for form, change in latest.items() if change.added and letters.issuperset(form)]
    return edited(dictionary.words, added, [form for form, change in latest.items() if not change.added])


class AmendedNotes(VouchedNotes):
    def __init__(self, notes: Notes, latest: Mapping[str, Change]) -> None:
        super().__init__(notes, {form for form, change in latest.items() if change.added})
        self._latest = latest

    def gloss(self, word: str) -> str | None:
        change = self._latest.get(word)
        return (change and change.gloss) or super().gloss(word)

    def barred(self, word: str) -> str | None:
        if (change := self._latest.get(word)) is None:
            return super().barred(word)
        return None if change.added else change.reason or REMOVED
