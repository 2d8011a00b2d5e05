"""Puts the Esperanto dictionary together from its three sources, the grammar and the model-labelled lists."""

from collections.abc import Set
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dictionaries.build.esperanto import coinages, freedict, grammar, tesseract
from dictionaries.build.esperanto.glosses import completed
from dictionaries.build.esperanto.letters import ALPHABET, TILES
from dictionaries.build.esperanto.lexicon import Lexicon
from dictionaries.build.esperanto.literumilo import LITERUMILO, Morpheme, read_morphemes
from dictionaries.build.esperanto.names import name_stems, names_in
from dictionaries.build.esperanto.offence import offensive_words
from dictionaries.build.esperanto.refusals import nonsense
from dictionaries.build.esperanto.roots import further_roots, reader_of
from dictionaries.build.esperanto.stems import LOOKUP_ENDINGS, PLAYABLE, RARE, Kind, Stem
from dictionaries.build.esperanto.usage import uses
from dictionaries.build.writer import Contents
from dictionaries.shipped import shipped_words

SHORTEST, LONGEST = 2, 16
EARLIER_LISTS = ("6d559fe09aa24124f18234189b96db69f14cef2462115bf6923e72f413d1ed13",)
"""Released lists. Their games use today's notes, which must therefore cover their words too."""

_HERE = Path(__file__).parent


class Additions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    invariable: dict[str, str]
    transitive: list[str]


class Denials(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    roots: list[str]
    headwords: list[str]
    words: dict[str, list[str]]
    slurs: list[str]
    obscenities: list[str] = []


def esperanto() -> Contents:
    wheel, package, model = LITERUMILO.files(), freedict.FREEDICT.files(), tesseract.TESSERACT.files()
    add = msgspec.toml.decode((_HERE / "add.toml").read_bytes(), type=Additions)
    deny = msgspec.toml.decode((_HERE / "deny.toml").read_bytes(), type=Denials)
    morphemes = read_morphemes(wheel["literumilo/data/vortaro.tsv"].decode())
    morphemes = [each for each in morphemes if each.text not in deny.roots]
    own = _own_headwords()
    entries = freedict.read_glosses(package["usr/share/dictd/freedict-epo-eng.dict.dz"]) | own

    names = names_in(entries, morphemes) - own.keys()
    ordinary = entries.keys() - names - set(deny.headwords)
    glosses = {word: gloss for word, gloss in entries.items() if word in ordinary and word.islower()}
    glosses = grammar.cardinals() | grammar.letter_names() | glosses | add.invariable
    lexicon = Lexicon(glosses, names)
    roots, plain = _fill(lexicon, morphemes, add)
    for root, headword in further_roots(glosses, {each.text for each in morphemes}).items():
        if headword in lexicon.inflected and root not in deny.roots and root not in names:
            lexicon.add_bare_root(Stem(root, Kind.THING, RARE, headword))
    glosses = {word.lower(): gloss for word, gloss in entries.items() if word.lower() in names} | glosses
    named = [stem for stem in name_stems(names, glosses) if stem.text not in deny.roots]
    for stem in named:
        lexicon.add_stem(replace(stem, kind=Kind.ADJECTIVE), PLAYABLE)

    reader = reader_of(roots, lexicon.headwords + named, glosses)
    used = list(uses(tesseract.read_words(model[tesseract.MODEL]), reader, plain | lexicon.inflected, names))
    coinages.add_uses(lexicon, used, reader)
    coinages.add_analogies(lexicon, used, reader, names)

    denied = {word: reason for reason, listed in deny.words.items() for word in listed}
    words = {word for word in lexicon.words if SHORTEST <= len(word) <= LONGEST} - set(denied)
    retired = {word for earlier in EARLIER_LISTS for word in shipped_words(earlier) or ()} - words
    every = words | retired
    particles = [*sorted(grammar.PARTICLES), *(each.text for each in morphemes if each.stands_alone)]
    barred = dict.fromkeys(names, "It is a name.") | _abbreviations(entries, morphemes)
    barred |= {word: reason for word, reason in nonsense(roots, particles) if word in retired} | denied

    glosses, bases = completed(lexicon, glosses, used, reader, every)
    coarse = {
        *deny.slurs,
        *deny.obscenities,
        *(each.text + "aĉ" for each in morphemes if each.meaning == "ETNO"),
    }
    return Contents(
        title="Esperanto",
        language="eo",
        alphabet=ALPHABET,
        tiles=TILES,
        words=words,
        glosses=glosses,
        bases=bases,
        endings=LOOKUP_ENDINGS,
        barred={word: reason for word, reason in barred.items() if word not in words},
        common=lexicon.common,
        attested=lexicon.attested,
        offensive=set(offensive_words(every, coarse, [*roots, *lexicon.bare_roots.values()])),
        retired=retired,
        credits={
            "CREDITS.md": (_HERE / "CREDITS.md").read_text(encoding="utf-8"),
            "LICENSE-literumilo.txt": wheel[f"literumilo-{LITERUMILO.version}.dist-info/LICENSE"].decode(),
            "LICENSE-freedict.txt": freedict.licence(
                package["usr/share/doc/dict-freedict-epo-eng/copyright"].decode()
            ),
            "LICENSE-tesseract.txt": tesseract.licence(),
        },
    )


def _own_headwords() -> dict[str, str]:
    lines = (_HERE / "headwords.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if line and not line.startswith("#"))


def _fill(lexicon: Lexicon, morphemes: list[Morpheme], add: Additions) -> tuple[list[Stem], Set[str]]:
    """Add all that the dictionaries and the rules give. Return the roots, and what endings alone make."""
    lexicon.add_closed_classes()
    for word in add.invariable:
        lexicon.add_word(word)
    ordinary = [
        replace(each, transitive=True) if each.text in add.transitive else each
        for each in morphemes
        if not each.is_name and each.part != "MALLONGIGO"
    ]
    # These end like headwords but are not inflected as such: pri is no verb, tio has no plural.
    invariable = {each.text for each in ordinary if each.stands_alone} | set(add.invariable)
    invariable |= {word for word, _ in grammar.pronouns_and_correlatives()} | set(grammar.cardinals())
    stems = lexicon.add_morphemes(ordinary)
    plain = lexicon.words - lexicon.attested
    lexicon.add_derivations(stems, invariable)
    lexicon.add_compounds()
    lexicon.add_peoples([each for each in morphemes if each.is_name])
    compounds = {each.text for each in ordinary if each.is_compound}
    return [stem for stem in stems if stem.text not in compounds], plain


def _abbreviations(entries: dict[str, str], morphemes: list[Morpheme]) -> dict[str, str]:
    abbreviations = [each.text for each in morphemes if each.part == "MALLONGIGO"]
    abbreviations += [headword.lower() for headword in entries if headword.isupper()]
    return dict.fromkeys(abbreviations, "It is an abbreviation.")
