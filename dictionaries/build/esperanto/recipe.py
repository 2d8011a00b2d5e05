"""Puts the Esperanto dictionary together from its two sources, the grammar and the model-labelled lists."""

from pathlib import Path

import msgspec

from dictionaries.build.esperanto import freedict, grammar
from dictionaries.build.esperanto.affixes import derive
from dictionaries.build.esperanto.letters import ALPHABET, TILES
from dictionaries.build.esperanto.lexicon import Lexicon
from dictionaries.build.esperanto.literumilo import LITERUMILO, Morpheme, read_morphemes
from dictionaries.build.esperanto.roots import further_roots
from dictionaries.build.esperanto.stems import LOOKUP_ENDINGS, Kind, Stem, endings
from dictionaries.build.writer import Contents

SHORTEST, LONGEST = 2, 16
_HERE = Path(__file__).parent


class Additions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    invariable: dict[str, str]
    transitive: list[str]


class Denials(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    roots: list[str]
    headwords: list[str]
    words: dict[str, list[str]]
    slurs: list[str]


def esperanto() -> Contents:
    wheel, package = LITERUMILO.files(), freedict.FREEDICT.files()
    add = msgspec.toml.decode((_HERE / "add.toml").read_bytes(), type=Additions)
    deny = msgspec.toml.decode((_HERE / "deny.toml").read_bytes(), type=Denials)
    morphemes = read_morphemes(wheel["literumilo/data/vortaro.tsv"].decode())
    morphemes = [each for each in morphemes if each.text not in deny.roots]
    entries = freedict.read_glosses(package["usr/share/dictd/freedict-epo-eng.dict.dz"])

    names = _names(entries, morphemes)
    ordinary = entries.keys() - names - set(deny.headwords)
    glosses = {word: gloss for word, gloss in entries.items() if word in ordinary and word.islower()}
    glosses = grammar.cardinals() | grammar.letter_names() | glosses | add.invariable
    lexicon = Lexicon(glosses, names)
    _fill(lexicon, morphemes, add)
    for root, headword in further_roots(glosses, {each.text for each in morphemes}).items():
        if headword in lexicon.words and root not in deny.roots and root not in names:
            lexicon.add_word(root, headword)

    denied = {word: reason for reason, listed in deny.words.items() for word in listed}
    words = {word for word in lexicon.words if SHORTEST <= len(word) <= LONGEST} - set(denied)
    abbreviations = [each.text for each in morphemes if each.part == "MALLONGIGO"]
    abbreviations += [headword.lower() for headword in entries if headword.isupper()]
    barred = dict.fromkeys(names, "It is a name.") | dict.fromkeys(abbreviations, "It is an abbreviation.")
    glosses = {word: gloss for word, gloss in glosses.items() if word in words}
    return Contents(
        title="Esperanto",
        language="eo",
        alphabet=ALPHABET,
        tiles=TILES,
        words=words,
        glosses=glosses,
        bases={
            form: base for form, base in lexicon.bases.items() if base in glosses and len(form) <= LONGEST
        },
        endings=LOOKUP_ENDINGS,
        barred={word: reason for word, reason in (barred | denied).items() if word not in words},
        common=lexicon.common,
        offensive=_slurs(deny.slurs, morphemes),
        credits={
            "CREDITS.md": (_HERE / "CREDITS.md").read_text(encoding="utf-8"),
            "LICENSE-literumilo.txt": wheel[f"literumilo-{LITERUMILO.version}.dist-info/LICENSE"].decode(),
            "LICENSE-freedict.txt": freedict.licence(
                package["usr/share/doc/dict-freedict-epo-eng/copyright"].decode()
            ),
        },
    )


def _names(entries: dict[str, str], morphemes: list[Morpheme]) -> set[str]:
    """Return, in lower case, the names that are not also common nouns, as marto and kanalo are."""
    names = {headword.lower() for headword in entries if freedict.is_name(headword, entries)}
    names |= {each.text + "o" for each in morphemes if each.is_name}
    names -= {headword for headword in entries if not freedict.is_name(headword, entries)}
    return names - {each.text + "o" for each in morphemes if each.kinds and not each.is_name}


def _fill(lexicon: Lexicon, morphemes: list[Morpheme], add: Additions) -> None:
    lexicon.add_closed_classes()
    for word in add.invariable:
        lexicon.add_word(word)
    ordinary = [
        msgspec.structs.replace(each, transitive=True) if each.text in add.transitive else each
        for each in morphemes
        if not each.is_name and each.part != "MALLONGIGO"
    ]
    # These end like headwords but are not inflected as such: pri is no verb, tio has no plural.
    invariable = {each.text for each in ordinary if each.stands_alone} | set(add.invariable)
    invariable |= {word for word, _ in grammar.pronouns_and_correlatives()} | set(grammar.cardinals())
    lexicon.add_derivations(lexicon.add_morphemes(ordinary), invariable)
    lexicon.add_peoples([each for each in morphemes if each.is_name])


def _slurs(listed: list[str], morphemes: list[Morpheme]) -> set[str]:
    """Return every form of the listed stems, and of any people's name with the scornful -aĉ."""
    scorned = [each.text + "aĉ" for each in morphemes if each.meaning == "ETNO"]
    kinds = (Kind.PERSON, Kind.ADJECTIVE, Kind.INTRANSITIVE)
    stems = [Stem(text, kind, 0, None) for text in (*listed, *scorned) for kind in kinds]
    stems += [further for stem in stems for further in derive(stem, is_root=False)]
    return {stem.text + ending for stem in stems for ending in endings(stem.kind)}.union(listed)
