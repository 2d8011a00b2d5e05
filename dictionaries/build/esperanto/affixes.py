"""Derives stems with the affixes and compound patterns that a speaker uses without thinking."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dictionaries.build.esperanto.stems import Kind, Stem

THING, PLACE, PERSON, ANIMAL, PLURAL = Kind.THING, Kind.PLACE, Kind.PERSON, Kind.ANIMAL, Kind.PLURAL
NOUN, LIVING, ADJECTIVE, STATE = Kind.NOUN, Kind.LIVING, Kind.ADJECTIVE, Kind.STATE
VERB, TRANSITIVE, INTRANSITIVE = Kind.VERB, Kind.TRANSITIVE, Kind.INTRANSITIVE
DIRECTION = Kind.DIRECTION
SAME = None


class Rule(NamedTuple):
    """Stems of the kinds `takes`, no rarer than `reach`, fill the * of each pattern."""

    takes: Kind
    gives: Kind | None
    reach: int
    patterns: str


RULES = (
    Rule(NOUN, SAME, 3, "*et *eg *aĉ"),
    Rule(NOUN, THING, 3, "*ar"),
    Rule(NOUN, THING, 2, "*aĵ *ec"),
    Rule(NOUN, SAME, 1, "ĉef* duon*"),
    Rule(LIVING, SAME, 1, "pra* fi*"),
    Rule(THING, THING, 2, "*er *uj"),
    Rule(THING, THING, 1, "*pec *amas *em"),
    Rule(THING | ANIMAL, PLACE, 1, "*ej"),
    Rule(THING, PERSON, 1, "*ist *ul"),
    Rule(THING | PLACE, PERSON, 1, "*estr sam*an sen*ul"),
    Rule(THING | PLACE, PERSON, 2, "*an"),
    Rule(PLACE, PERSON, 2, "*estr"),
    Rule(NOUN, ADJECTIVE, 3, "sen*"),
    Rule(NOUN, ADJECTIVE, 2, "*simil *form *plen"),
    Rule(NOUN, ADJECTIVE, 1, "*riĉ *hav *kolor ne* por*"),
    Rule(NOUN, THING, 1, "sen*ec"),
    Rule(THING | PLACE, ADJECTIVE, 1, "laŭ* per* sub* sur* en* ĉe* inter* antaŭ* post* kontraŭ* ekster*"),
    Rule(
        THING | PLACE, ADJECTIVE, 1, "apud* ĉirkaŭ* dum* kun* super* trans* ĉi* tiu* ĉiu* sia* ali* sam* tut*"
    ),
    Rule(THING | PLACE, ADJECTIVE, 1, "unu* du* tri* kvar* mult* plur* divers* bon* bel* grand* long* alt*"),
    Rule(THING | PLACE, ADJECTIVE, 2, "unu* kontraŭ*"),
    Rule(THING | PLACE, DIRECTION, 1, "sur* sub* en*"),
    Rule(NOUN | ADJECTIVE, THING, 1, "*ism"),
    Rule(NOUN, TRANSITIVE, 1, "*ig sen*ig"),
    Rule(NOUN, INTRANSITIVE, 1, "*iĝ"),
    Rule(PERSON, INTRANSITIVE, 2, "*iĝ"),
    Rule(PLACE, TRANSITIVE, 2, "en*ig el*ig"),
    Rule(PLACE, INTRANSITIVE, 2, "en*iĝ el*iĝ"),
    Rule(THING, TRANSITIVE, 0, "en*ig el*ig"),
    Rule(THING, INTRANSITIVE, 0, "en*iĝ el*iĝ"),
    Rule(LIVING, SAME, 4, "*in"),
    Rule(LIVING, SAME, 3, "*id"),
    Rule(LIVING, SAME, 2, "*inet *idet"),
    Rule(PERSON, THING, 4, "*ar"),
    Rule(PERSON, THING, 1, "*inj *ĉj"),
    Rule(PERSON, PLURAL, 2, "ge*"),
    Rule(PERSON, SAME, 2, "eks* kun* ĉef* vic* ne*"),
    Rule(ANIMAL, SAME, 2, "vir*"),
    Rule(ADJECTIVE, THING, 4, "*ec"),
    Rule(ADJECTIVE, THING, 3, "*aĵ"),
    Rule(ADJECTIVE, SAME, 3, "*eg *et mal* ne*"),
    Rule(ADJECTIVE, PERSON, 3, "*ul"),
    Rule(ADJECTIVE, TRANSITIVE, 3, "*ig"),
    Rule(ADJECTIVE, INTRANSITIVE, 3, "*iĝ"),
    Rule(ADJECTIVE, SAME, 2, "mal*eg mal*et duon* tro*"),
    Rule(ADJECTIVE, THING, 2, "mal* mal*ec mal*aĵ ne*ec *eg"),
    Rule(ADJECTIVE, PERSON, 2, "mal*ul *egul *ulet"),
    Rule(ADJECTIVE, TRANSITIVE, 2, "mal*ig pli*ig"),
    Rule(ADJECTIVE, INTRANSITIVE, 2, "mal*iĝ pli*iĝ"),
    Rule(ADJECTIVE, TRANSITIVE, 1, "re*ig plimal*ig"),
    Rule(ADJECTIVE, INTRANSITIVE, 1, "mal* re*iĝ plimal*iĝ ek* *iĝad"),
    Rule(VERB, SAME, 4, "*ad"),
    Rule(VERB, SAME, 3, "ek* re*"),
    Rule(VERB, SAME, 2, "*et *eg"),
    Rule(VERB, SAME, 1, "*aĉ"),
    Rule(VERB, ADJECTIVE, 3, "*em"),
    Rule(VERB, ADJECTIVE, 2, "sen* ne*ant ne*int ne*em"),
    Rule(VERB, ADJECTIVE, 1, "laŭ*"),
    Rule(VERB, STATE, 2, "*int"),
    Rule(VERB, STATE, 1, "*ant"),
    Rule(VERB, PERSON, 1, "ne*ul sen*ul"),
    Rule(VERB, THING, 3, "*aĵ *il"),
    Rule(VERB, THING, 2, "*emec *em *manier *pov"),
    Rule(VERB, THING, 1, "ne*"),
    Rule(TRANSITIVE, THING, 1, "mem* sin* sin*ad"),
    Rule(VERB, PLACE, 2, "*ej"),
    Rule(VERB, PERSON, 3, "*ist *antin"),
    Rule(VERB, PERSON, 2, "*emul *intin kun*ant"),
    Rule(VERB, THING, 1, "*antar *istar *antec *antaĵ *intaĵ"),
    Rule(VERB, PLURAL, 1, "ge*ant"),
    Rule(INTRANSITIVE, TRANSITIVE, 3, "*ig"),
    Rule(INTRANSITIVE, TRANSITIVE, 1, "ek*ig re*ig al*ig de*ig el*ig en*ig for*ig"),
    Rule(INTRANSITIVE, INTRANSITIVE, 1, "*iĝ"),
    Rule(TRANSITIVE, STATE, 1, "*at *it"),
    Rule(TRANSITIVE, INTRANSITIVE, 4, "*iĝ"),
    Rule(TRANSITIVE, INTRANSITIVE, 1, "*iĝad ek*iĝ el*iĝ dis*iĝ"),
    Rule(TRANSITIVE, TRANSITIVE, 2, "*ig"),
    Rule(TRANSITIVE, STATE, 4, "*ebl"),
    Rule(TRANSITIVE, ADJECTIVE, 3, "*ind ne*ebl ne*it ne*at"),
    Rule(TRANSITIVE, ADJECTIVE, 2, "*end duon*it"),
    Rule(TRANSITIVE, THING, 2, "*itaĵ *ataĵ *itec *eblec *indaĵ"),
    Rule(TRANSITIVE, PERSON, 2, "*itin *atin *indul"),
    Rule(TRANSITIVE, ADJECTIVE, 1, "bon*it nov*it ĵus*it mem*it"),
    # A preposition before a verb gives it an object: iri, but eniri domon.
    Rule(VERB, TRANSITIVE, 2, "el* al* en* tra*"),
    Rule(VERB, TRANSITIVE, 1, "de* pri* sub* sur* trans*"),
    Rule(VERB, SAME, 2, "for* dis*"),
    Rule(VERB, SAME, 1, "kun* inter*"),
    Rule(INTRANSITIVE, SAME, 1, "supren* ĉirkaŭ* preter*"),
    Rule(VERB, TRANSITIVE, 0, "ĉirkaŭ* super* preter* antaŭ* post* inter*"),
    Rule(VERB, SAME, 0, "mis* plu* ek*et"),
    Rule(TRANSITIVE, TRANSITIVE, 0, "fin*"),
)


def derive(stem: Stem, *, is_root: bool) -> Iterator[Stem]:
    """Yield what the rules make of a stem, and the feminine of each person among them.

    A root only looks as if it had an affix (remi, fatigi), so it may take that very one. Only a root has
    an opposite by rule: malbona, but no malsendoma.
    """
    for before, after, kind in _patterns(stem.kind, stem.rarity):
        if is_root or not ("mal" in before or _repeats(before, stem.text, after)):
            text = before + stem.text + after
            yield Stem(text, kind, stem.rarity, stem.base)
            if kind is PERSON and "in" not in after and (is_root or not stem.text.endswith("in")):
                yield Stem(text + "in", kind, stem.rarity, stem.base)


@cache
def _patterns(kind: Kind, rarity: int) -> list[tuple[str, str, Kind]]:
    return [
        (before, after, rule.gives or kind)
        for rule in RULES
        if kind in rule.takes and rarity <= rule.reach
        for before, _, after in (pattern.partition("*") for pattern in rule.patterns.split())
    ]


def _repeats(before: str, text: str, after: str) -> bool:
    """Catch an affix that would double or undo one already there: malmalbona, patrinino, purigiĝi."""
    if before and text.startswith(before):
        return True
    return bool(after) and text.endswith(("ig", "iĝ") if after in ("ig", "iĝ") else after)
