"""Completes the glosses: of bare roots, of compounds, and of words that only an earlier list has."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set

from dictionaries.build.esperanto.lexicon import Lexicon
from dictionaries.build.esperanto.readings import Reader
from dictionaries.build.esperanto.stems import LOOKUP_ENDINGS, RARE, STEM_MARK, split_word
from dictionaries.build.esperanto.usage import Use

_SENSES_SHOWN = 3


def completed(
    lexicon: Lexicon, glosses: dict[str, str], used: Iterable[Use], reader: Reader, words: Set[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the glosses and the bases that explain `words`."""
    bases = dict(_further_bases(words, lexicon.bases.keys(), reader)) | lexicon.bases
    longest = max(map(len, words))
    bases = {form: base for form, base in bases.items() if base in glosses and len(form) <= longest}
    of_roots = dict(_bare_root_glosses(lexicon, glosses))
    bases |= {form: base for form, base in _forms_hidden_by(of_roots, glosses, bases) if form in words}
    glosses = glosses | dict(_compound_glosses(used, glosses)) | of_roots
    cited = set(bases.values())
    return {word: gloss for word, gloss in glosses.items() if word in words or word in cited}, bases


def _bare_root_glosses(lexicon: Lexicon, glosses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Gloss the bare roots that a look-up would take for a form of another word.

    Mostly the likeness is false: lu is no form of li. Where it is true, both meanings are given, unless the
    root is the rarer: salon is the root of salono and a form of salo, but amas only loves.
    """
    for text, root in lexicon.bare_roots.items():
        other = _found_by_ending(text, glosses, lexicon.bases)
        if not root.base or other in (None, root.base) or text in glosses or text in lexicon.bases:
            continue
        own = f"from {root.base}: {glosses[root.base]}"
        rival = lexicon.bare_roots.get(other[:-1])
        if text not in lexicon.inflected:
            yield text, own
        elif root.rarity <= (rival.rarity if rival else RARE):
            yield text, f"{own}; also from {other}: {glosses[other]}"


def _forms_hidden_by(
    roots: Iterable[str], glosses: Mapping[str, str], bases: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Pin the base of each form that would be looked up under such a root: litas is of lito, not litio."""
    for root in roots:
        for form in (root.removesuffix(put) + ending for ending, put in LOOKUP_ENDINGS if root.endswith(put)):
            if form not in glosses and form not in bases and (base := _found_by_ending(form, glosses, bases)):
                yield form, base


def _compound_glosses(used: Iterable[Use], glosses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Gloss each compound that text has by all of its roots."""
    for use in used:
        bases = [root.base or "" for root in use.reading.roots]
        if use.sure and len(bases) > 1 and use.headword not in glosses and all(bases):
            parts = (f"{base} ({_first_senses(glosses[base])})" for base in bases)
            yield use.headword, f"from {' and '.join(parts)}"


def _further_bases(words: Iterable[str], traced: Set[str], reader: Reader) -> Iterator[tuple[str, str]]:
    """Find the base of each word's stem that has none yet, by taking it apart."""
    for text in sorted({parts[0] for parts in map(split_word, words) if parts}):
        verb = re.sub("[aio]n?t$", "", text)
        if text + STEM_MARK not in traced and verb + STEM_MARK not in traced:
            reading = reader.read(text)
            if reading and reading.base:
                yield text + STEM_MARK, reading.base


def _found_by_ending(word: str, glosses: Mapping[str, str], bases: Mapping[str, str]) -> str | None:
    forms = (word.removesuffix(ending) + put for ending, put in LOOKUP_ENDINGS if word.endswith(ending))
    return next((bases.get(form, form) for form in forms if form in glosses or form in bases), None)


def _first_senses(gloss: str) -> str:
    plain = re.sub(r" ?[\[(].*?[\])]|^1\. ", "", gloss)
    return ", ".join(re.split(r", | \d\. ", plain)[:_SENSES_SHOWN])
