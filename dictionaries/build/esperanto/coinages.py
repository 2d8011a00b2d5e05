"""Adds what speakers have coined beyond the dictionaries, and what they are likely to."""

from collections.abc import Iterable, Iterator, Set
from math import inf

from dictionaries.build.esperanto.analogy import predict
from dictionaries.build.esperanto.lexicon import LONGEST_OF_USE, Lexicon
from dictionaries.build.esperanto.readings import PARTICIPLES, Reader, Reading, Role
from dictionaries.build.esperanto.sense import is_regular, makes_sense
from dictionaries.build.esperanto.stems import PLAYABLE, RARE, Stem, plain_endings
from dictionaries.build.esperanto.usage import Use

_MARGINS = {1: 1.5, 2: 2, 3: 3}
"""The margin that a guess needs, by the strain of its reading."""


def add_uses(lexicon: Lexicon, used: Iterable[Use], reader: Reader) -> None:
    """A participle vouches for its verb."""
    for use in used:
        lexicon.add_stem(use.stem, LONGEST_OF_USE if len(use.stem.text) > 2 else 0, attested=use.sure)
        last = use.reading.parts[-1]
        if use.sure and last.role is Role.SUFFIX and last.text in PARTICIPLES:
            text = use.stem.text.removesuffix(last.text)
            if (
                (verb := reader.read(text, "i"))
                and verb.kind in last.follows
                and makes_sense(verb, verb.kind)
            ):
                lexicon.add_stem(Stem(text, verb.kind, RARE, verb.base), PLAYABLE)


def add_analogies(lexicon: Lexicon, used: Iterable[Use], reader: Reader, names: Set[str]) -> None:
    examples = [(use.reading, use.ending) for use in used]
    examples += _readings(lexicon.headwords, reader)
    examples = [(reading, "a" if ending == "e" else ending) for reading, ending in examples]
    for text, ending, margin in predict(examples):
        reading = reader.read(text, ending)
        if not reading or text + "o" in names:
            continue
        if reading.strain > 0 and margin < _MARGINS.get(reading.strain, inf):
            continue
        if is_regular(reading, kind := reading.as_kind(ending)):
            lexicon.add_stem(Stem(text, kind, RARE, reading.base), 0)


def _readings(stems: Iterable[Stem], reader: Reader) -> Iterator[tuple[Reading, str]]:
    for stem in stems:
        ending = plain_endings(stem.kind)[0].removesuffix("j")
        if reading := reader.read(stem.text, ending):
            yield reading, ending
