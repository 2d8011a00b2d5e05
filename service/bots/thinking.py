"""Carries out a worker's orders. It loads numba, so only worker processes import it."""

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped, shipped_names, shipped_words
from events.entry import read_entry
from projections.analysis import analyse
from projections.bots.choose import choose
from service.bots.errands import Analyse, Choose, Language, Order


class Thinker:
    def __init__(self) -> None:
        self._graphs: dict[str, WordGraph] = {}
        self._dictionaries: dict[Language, Dictionary] = {}

    def carry_out(self, order: Order) -> object:
        language = order.errand.language
        if order.graph is not None:
            self._graphs[language.pin.hash] = WordGraph.from_bytes(order.graph)
        if language not in self._dictionaries:
            self._dictionaries[language] = self._dictionary(language)
        dictionary = self._dictionaries[language]
        match order.errand:
            case Choose(view=view, level=level, seed=seed):
                return choose(view, language.tiles, dictionary, level, seed)
            case Analyse(entries=entries):
                return analyse([read_entry(entry) for entry in entries], dictionary)

    def _dictionary(self, language: Language) -> Dictionary:
        """The words and tiles are those that the game pinned. Which words are common is today's opinion."""
        name, list_hash = language.pin.name, language.pin.hash
        words = shipped_words(list_hash) or self._graphs[list_hash]
        notes = shipped(name).notes if name in shipped_names() else None
        return Dictionary(name, language.alphabet, language.tiles, words, notes=notes)
