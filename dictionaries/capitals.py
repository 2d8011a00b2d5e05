"""Tells a word list's names and acronyms from its other words, by their capitals."""

import msgspec

EXAMPLES = 5
CANDIDATES = 1000  # For the examples, since a candidate may turn out to be listed in small letters too.
TELLING_SHARE = 0.1  # With fewer words written more plainly, capitals are just how the list is written.


class Capitalised(msgspec.Struct, frozen=True):
    """The words that a list has only with capitals, in lower case, and the first few as it writes them."""

    words: frozenset[str] = frozenset()
    examples: tuple[str, ...] = ()


class Capitals(msgspec.Struct, frozen=True):
    """A name has a capital at its start alone, and an acronym has one further on, as NATO and GmbH do.

    `are_usual` if so many words have capitals that they do not show which are names.
    """

    names: Capitalised = Capitalised()
    acronyms: Capitalised = Capitalised()
    are_usual: bool = False


class CapitalsTally:
    """Takes each word of a list as it was typed."""

    def __init__(self) -> None:
        self._small: list[str] = []
        self._names: list[str] = []
        self._acronyms: list[str] = []
        self._typed: dict[str, str] = {}  # Words by how they were typed.

    def __len__(self) -> int:
        return len(self._small) + len(self._names) + len(self._acronyms)

    def add(self, word: str, typed: str) -> None:
        if typed.islower():
            self._small.append(word)
            return
        (self._acronyms if is_acronym(typed) else self._names).append(word)
        if len(self._typed) < CANDIDATES:
            self._typed[typed] = word

    def words(self) -> frozenset[str]:
        return frozenset().union(self._small, self._names, self._acronyms)

    def capitals(self) -> Capitals:
        telling = TELLING_SHARE * len(self)
        if len(self._small) + len(self._names) < telling:
            return Capitals(are_usual=True)
        acronyms = self._with_examples(frozenset(self._acronyms).difference(self._small, self._names), True)
        if len(self._small) < telling:
            return Capitals(acronyms=acronyms, are_usual=True)
        return Capitals(self._with_examples(frozenset(self._names).difference(self._small), False), acronyms)

    def _with_examples(self, words: frozenset[str], are_acronyms: bool) -> Capitalised:
        found = [
            typed
            for typed, word in self._typed.items()
            if word in words and is_acronym(typed) == are_acronyms
        ]
        return Capitalised(words, tuple(found[:EXAMPLES]))


def is_acronym(typed: str) -> bool:
    rest = typed.lstrip("^")[1:]
    return rest != rest.lower()
