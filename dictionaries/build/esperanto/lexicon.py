"""Gathers stems and invariable words from the sources, and derives further stems from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from msgspec.structs import replace

from dictionaries.build.esperanto import grammar, headwords
from dictionaries.build.esperanto.affixes import derive
from dictionaries.build.esperanto.compounds import descriptive_stems, everyday_compounds
from dictionaries.build.esperanto.literumilo import Morpheme
from dictionaries.build.esperanto.stems import (
    NOMINAL_ENDINGS,
    NOUN_ENDINGS,
    PLAYABLE,
    RARE,
    STEM_MARK,
    VERB_ENDINGS,
    Kind,
    Stem,
    endings,
    fitting_endings,
    own_endings,
    plain_endings,
)

NOT_FIRST_PARTS = frozenset(
    ("mal", "sur", "kun", "for", "dis", "sen", "sub", "tra", "per", "pra", "krom", "post")
)
"""Prefixes, which take no linking o, although some are spelled like a root."""

EVERYDAY = 1
"""The greatest rarity of a root that a gentle bot uses."""

LONGEST_BY_RARITY = (12, 11, 10, 10, 9)
"""The most letters in the headword of what an affix rule makes, by the rarity of its root."""

LONGEST_OF_HEADWORD, LONGEST_OF_USE = 14, 10
"""How long a participle or another part of speech may be, if it is of a dictionary's or of a text's stem."""


class Lexicon:
    """Collects `words`, the `common` and `attested` ones among them, and `bases` for those with no gloss.

    The first stem to claim a base keeps it, so the likelier readings are added first.
    """

    def __init__(self, glosses: dict[str, str], names: Set[str]) -> None:
        self.words: set[str] = set()
        self.common: set[str] = set()
        self.attested: set[str] = set()
        self.inflected: set[str] = set()
        """The attested words that have an ending."""
        self.bare_roots: dict[str, Stem] = {}
        self.headwords: list[Stem] = []
        self.bases: dict[str, str] = {}
        self._glosses = glosses
        self._names = names

    def add_closed_classes(self) -> None:
        for word, plain in grammar.pronouns_and_correlatives():
            self.add_word(word, plain, common=True)
        for word in grammar.cardinals():
            self.add_word(word, common=True)
        for name in grammar.letter_names():
            self._attest(name[:-1], NOUN_ENDINGS)
        for stem in grammar.numeral_stems():
            self._inflect(stem)
        for text in grammar.OF_PLACE:
            base = self._headword(text, [])
            self._inflect(Stem(text, Kind.DIRECTION, RARE, base))
            self._inflect(Stem(text + "en", Kind.ADJECTIVE, RARE, base))
        for text, kind in grammar.SUFFIXES_AS_ROOTS:
            self._inflect(Stem(text, kind, RARE, self._headword(text, [kind])))

    def add_morphemes(self, morphemes: list[Morpheme]) -> list[Stem]:
        """Add particles, bare roots and their inflections. Return the stems that can take affixes."""
        roots = []
        for morpheme in morphemes:
            text, everyday = morpheme.text, morpheme.rarity <= EVERYDAY
            base = self._headword(text, morpheme.kinds)
            if morpheme.stands_alone:
                self.add_word(text, common=everyday)
                self._trace(text, base)
            elif not morpheme.is_compound:
                self.add_bare_root(Stem(text, Kind.THING, morpheme.rarity, base))
            if morpheme.takes_endings and morpheme.part in ("PREPOZICIO", "ADVERBO", "SUBJUNKCIO"):
                self._inflect(Stem(text, Kind.ADVERB, RARE, base))
            for kind in morpheme.kinds:
                stem = Stem(text, kind, morpheme.rarity, base)
                self.words.update(text + ending for ending in _borrowed_endings(stem))
                self._inflect(stem)
                self._attest(text, own_endings(kind), common=everyday)
                if len(text) > 2 or (everyday and not morpheme.is_affix):
                    roots.append(stem)
        return roots

    def add_bare_root(self, root: Stem) -> None:
        self.add_word(root.text)
        self.bare_roots.setdefault(root.text, root)
        self._trace(root.text, root.base)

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
        self.headwords = list(self._headwords(roots, derived, invariable))
        texts = {root.text for root in roots}
        no_verbs = {root.text for root in roots if root.kind in Kind.NOUN} | grammar.PARTICLES
        no_verbs |= set(invariable) - grammar.ACTING_PARTICLES
        for stem in self.headwords:
            self._add_headword(stem, is_root=stem.text in texts)
            if self._is_quality(stem) and stem.text not in no_verbs:
                self._inflect(replace(stem, kind=Kind.STATE))
            # A root's own part of speech decides its affixes: kata is a word, but malkata is none.
            derived += derive(replace(stem, rarity=RARE) if stem.text in texts else stem, is_root=False)
            for twin in _linked_otherwise(stem, texts):
                self.add_stem(twin, PLAYABLE)
        for text, kind in grammar.AFFIXED_SUFFIXES:
            suffix = Stem(text, kind, RARE - 1, self._headword(text, [kind]))
            derived += (stem for stem in derive(suffix, is_root=False) if stem.text.startswith(text))
        for stem in derived:
            if len(stem.text) < (longest := LONGEST_BY_RARITY[stem.rarity]):
                stays_a_noun = stem.kind in Kind.NOUN and stem.rarity > EVERYDAY + 1
                self.add_stem(stem, 0 if stays_a_noun else longest - 1)

    def add_compounds(self) -> None:
        for text, last in descriptive_stems():
            self.add_stem(Stem(text, Kind.ADJECTIVE, RARE, self._headword(last, [])), PLAYABLE)
        for headword, last in everyday_compounds():
            kind = {"o": Kind.THING, "a": Kind.ADJECTIVE, "i": Kind.TRANSITIVE}[last[-1]]
            self.add_stem(Stem(headword[:-1], kind, RARE, self._headword(last[:-1], [kind])), PLAYABLE)

    def add_stem(self, stem: Stem, longest: int, *, attested: bool = False) -> None:
        """Inflect a stem, also as a participle or another part of speech of at most `longest` letters."""
        self.words.update([stem.text + each for each in fitting_endings(stem.kind, longest - len(stem.text))])
        self._trace(stem.text, stem.base)
        if attested:
            self._attest(stem.text, plain_endings(stem.kind))

    def add_word(self, word: str, base: str | None = None, *, common: bool = False) -> None:
        self.words.add(word)
        self.attested.add(word)
        if common:
            self.common.add(word)
        if base in self._glosses and word not in self._glosses:
            self.bases.setdefault(word, base)

    def _add_headword(self, stem: Stem, *, is_root: bool) -> None:
        is_implied = stem.kind in Kind.NOUN and stem.base == stem.text + "a"
        self.add_stem(stem, LONGEST_OF_HEADWORD, attested=not is_implied)
        if is_root:
            self._inflect(stem)
        if stem.rarity <= EVERYDAY + 1:
            self._attest(stem.text, plain_endings(stem.kind), common=True)

    def _is_quality(self, stem: Stem) -> bool:
        """Tell an adjective that may serve as a verb. One with a capital in its gloss is of a name."""
        is_short = len(stem.text) < LONGEST_OF_USE
        return stem.kind is Kind.ADJECTIVE and is_short and self._glosses[stem.base or ""].islower()

    def _headwords(self, roots: list[Stem], derived: list[Stem], invariable: Set[str]) -> Iterator[Stem]:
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
                self._attest(text, plain_endings(kind) + own_endings(kind))
                self._trace(text, headword)

    def _inflect(self, stem: Stem) -> None:
        self.words.update([stem.text + ending for ending in endings(stem.kind)])
        self._trace(stem.text, stem.base)

    def _attest(self, text: str, taken: Iterable[str], *, common: bool = False) -> None:
        for ending in taken:
            self.add_word(text + ending, common=common)
            self.inflected.add(text + ending)

    def _trace(self, text: str, base: str | None) -> None:
        if base:
            self.bases.setdefault(text + STEM_MARK, base)

    def _headword(self, root: str, kinds: list[Kind]) -> str | None:
        """Find the glossed word that best stands for a root."""
        likeliest = [own_endings(kind)[0] for kind in kinds]
        candidates = (root + ending for ending in (*likeliest, "", "o", "i", "a", "e", "oj"))
        return next((word for word in candidates if word in self._glosses), None)


def _borrowed_endings(root: Stem) -> tuple[str, ...]:
    """Any root may be any part of speech, but a verb from a short, rare noun is junk: odu, tujas, sedi."""
    is_known = root.kind is Kind.ADJECTIVE or root.rarity <= EVERYDAY + 1
    if len(root.text) < (3 if is_known else 5) or root.text in grammar.PARTICLES:
        return NOMINAL_ENDINGS
    return NOMINAL_ENDINGS + VERB_ENDINGS + (("en",) if is_known and root.kind is Kind.THING else ())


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
