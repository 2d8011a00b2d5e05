"""Gathers stems and invariable words from the sources, and derives further stems from them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set

from msgspec.structs import replace

from dictionaries.build.esperanto import grammar, headwords
from dictionaries.build.esperanto.affixes import derive
from dictionaries.build.esperanto.compounds import descriptive_stems
from dictionaries.build.esperanto.literumilo import Morpheme
from dictionaries.build.esperanto.stems import (
    NOMINAL_ENDINGS,
    NOUN_ENDINGS,
    RARE,
    STEM_MARK,
    VERB_ENDINGS,
    Kind,
    Stem,
    endings,
    own_endings,
    usual_endings,
)

NOT_FIRST_PARTS = frozenset(
    ("mal", "sur", "kun", "for", "dis", "sen", "sub", "tra", "per", "pra", "krom", "post")
)
"""Prefixes, which take no linking o, although some are spelled like a root."""

EVERYDAY = 1
"""The greatest rarity of a root that a gentle bot uses."""


class Lexicon:
    """Collects `words`, the `common` ones among them, and `bases` for those with no gloss of their own.

    The first stem to claim a base keeps it, so the likelier readings are added first.
    """

    def __init__(self, glosses: dict[str, str], names: Set[str]) -> None:
        self.words: set[str] = set()
        self.common: set[str] = set()
        self.bases: dict[str, str] = {}
        self._glosses = glosses
        self._names = names

    def add_closed_classes(self) -> None:
        for word, plain in grammar.pronouns_and_correlatives():
            self.add_word(word, plain, common=True)
        for word in grammar.cardinals():
            self.add_word(word, common=True)
        for name in grammar.letter_names():
            self.words.update(name[:-1] + ending for ending in NOUN_ENDINGS)
        for stem in grammar.numeral_stems():
            self._inflect(stem)
        for text in grammar.OF_PLACE:
            base = self._headword(text, [])
            self._inflect(Stem(text, Kind.DIRECTION, RARE, base))
            self._inflect(Stem(text + "en", Kind.ADJECTIVE, RARE, base))
        for text, kind in grammar.SUFFIXES_AS_ROOTS:
            self._inflect(Stem(text, kind, RARE, self._headword(text, [kind])), usual_endings)

    def add_morphemes(self, morphemes: list[Morpheme]) -> list[Stem]:
        """Add particles, bare roots and their inflections. Return the stems that can take affixes."""
        roots = []
        for morpheme in morphemes:
            text, everyday = morpheme.text, morpheme.rarity <= EVERYDAY
            base = self._headword(text, morpheme.kinds)
            if morpheme.stands_alone or not morpheme.is_compound:
                self.add_word(text, common=everyday and morpheme.stands_alone)
                self._trace(text, base)
            if morpheme.takes_endings and morpheme.part in ("PREPOZICIO", "ADVERBO", "SUBJUNKCIO"):
                self._inflect(Stem(text, Kind.ADVERB, RARE, base))
            for kind in morpheme.kinds:
                stem = Stem(text, kind, morpheme.rarity, base)
                # Any root may be any part of speech, but from two letters that makes junk: uju, odu, teu.
                borrowed = NOMINAL_ENDINGS + (VERB_ENDINGS if len(text) > 2 else ())
                self.words.update(text + ending for ending in borrowed)
                self._inflect(stem, common=everyday)
                if len(text) > 2 or (everyday and not morpheme.is_affix):
                    roots.append(stem)
        return roots

    def add_peoples(self, names: list[Morpheme]) -> None:
        """Add what a place's name gives in lower case: pariza and parizano, but not Parizo."""
        for name in names:
            if Kind.PLACE in name.kinds and name.rarity < RARE:
                self._inflect(Stem(name.text, Kind.ADJECTIVE, RARE, self._headword(name.text, [])))
                for suffix in ("an", "anin"):
                    self._inflect(Stem(name.text + suffix, Kind.PERSON, RARE, self._headword(name.text, [])))

    def add_derivations(self, roots: list[Stem], invariable: Set[str]) -> None:
        """Add the glossed headwords, then what the affixes make of roots and headwords alike."""
        roots = sorted(roots, key=lambda root: root.rarity)
        derived = [stem for root in roots for stem in derive(root, is_root=True)]
        attested = list(self._attested(roots, derived, invariable))
        for stem in attested:
            self._inflect(stem, common=stem.rarity <= EVERYDAY + 1)
            if stem.kind is Kind.ADJECTIVE and self._glosses[stem.base or ""].islower():
                self._inflect(replace(stem, kind=Kind.STATE))
        texts = {root.text for root in roots}
        derived += [further for stem in attested for further in derive(stem, is_root=stem.text in texts)]
        derived += [twin for stem in attested for twin in _linked_otherwise(stem, texts)]
        derived += [
            Stem(text, Kind.ADJECTIVE, RARE, self._headword(last, [])) for text, last in descriptive_stems()
        ]
        for stem in derived:
            self._inflect(stem, usual_endings)

    def add_word(self, word: str, base: str | None = None, *, common: bool = False) -> None:
        self.words.add(word)
        if common:
            self.common.add(word)
        if base in self._glosses and word not in self._glosses:
            self.bases.setdefault(word, base)

    def _attested(self, roots: list[Stem], derived: list[Stem], invariable: Set[str]) -> Iterator[Stem]:
        """Yield the headwords' stems. One that regular rules explain is nearly as productive as its root."""
        kinds: dict[str, set[Kind]] = defaultdict(set)
        rarities: dict[str, int] = {}
        for stem in derived:
            rarities.setdefault(stem.text, min(stem.rarity + 2 + (stem.rarity == 0), RARE))
        for root in reversed(roots):
            kinds[root.text].add(root.kind)
            rarities[root.text] = min(root.rarity + 1, RARE)
        for headword in self._glosses:
            if headword in invariable or not (parts := headwords.split(headword)):
                continue
            text, ending = parts
            kind = headwords.kind_of(text, ending, kinds, self._glosses)
            if ending == "a" and text not in kinds and headwords.names_a_member(text, self._names):
                yield Stem(text, Kind.PERSON, RARE, headword)
            if len(text) > 2 or text in kinds:
                yield Stem(text, kind, rarities.get(text, RARE), headword)
            else:  # Changing so short a word's part of speech makes junk: goo, but no goa or goe.
                self.words.update(text + ending for ending in own_endings(kind))
                self._trace(text, headword)

    def _inflect(
        self, stem: Stem, takes: Callable[[Kind], tuple[str, ...]] = endings, *, common: bool = False
    ) -> None:
        self.words.update([stem.text + ending for ending in takes(stem.kind)])
        if common:
            self.common.update(stem.text + ending for ending in own_endings(stem.kind))
        self._trace(stem.text, stem.base)

    def _trace(self, text: str, base: str | None) -> None:
        if base:
            self.bases.setdefault(text + STEM_MARK, base)

    def _headword(self, root: str, kinds: list[Kind]) -> str | None:
        """Find the glossed word that best stands for a root."""
        likeliest = [own_endings(kind)[0] for kind in kinds]
        candidates = (root + ending for ending in (*likeliest, "", "o", "i", "a", "e", "oj"))
        return next((word for word in candidates if word in self._glosses), None)


def _linked_otherwise(stem: Stem, roots: Set[str]) -> Iterator[Stem]:
    """Yield a compound's other spelling: two roots may be joined with an o or without, as one likes."""
    text = stem.text
    if text in roots:
        return
    for cut in range(3, len(text) - 2):
        first, rest = text[:cut], text[cut:]
        if first in roots and first not in NOT_FIRST_PARTS:
            if rest in roots and rest[0] not in "aeiou":
                yield replace(stem, text=f"{first}o{rest}")
            elif rest[0] == "o" and len(rest) > 3 and rest[1:] in roots:
                yield replace(stem, text=first + rest[1:])
