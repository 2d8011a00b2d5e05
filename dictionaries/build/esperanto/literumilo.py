"""Reads the morphemes of Literumilo, a spelling checker by Klivo Lendon."""

import msgspec

from dictionaries.alphabet import spell
from dictionaries.build.esperanto.letters import ALPHABET
from dictionaries.build.esperanto.stems import RARE, Kind
from dictionaries.build.sources import Source

LITERUMILO = Source(
    "pip", "literumilo", "1.0.8", "b0db14362c8a89aaeedbc7dbb8f6d96dedcc927991192cde51728e537a1e4e78"
)

_NOT_WORDS = {"LITERO", "TEHXPREFIKSO", "PARTICIPO"}
_MEANINGS = {
    Kind.PERSON: "PERSONO PARENCO ETNO PROFESIO POSTENO RANGO REGANTO TITOLO MITPERSONO "
    "RELPERSONO RELPOSTENO RELPROFESIO",
    Kind.ANIMAL: "ANIMALO MAMULO BIRDO FISXO REPTILIO AMFIBIO INSEKTO ARAKNIDO MITBESTO",
    Kind.PLACE: "LOKO CXAMBRO KONSTRUAJXO GEOGRAFIO URBO LANDO KONTINENTO REGIONO SXTATO PROVINCO INSULO",
}
_NOUN_KINDS = {meaning: kind for kind, meanings in _MEANINGS.items() for meaning in meanings.split()}


class Morpheme(msgspec.Struct, frozen=True):
    text: str
    part: str
    meaning: str
    transitive: bool
    stands_alone: bool
    takes_endings: bool
    rarity: int
    is_name: bool
    is_compound: bool
    is_affix: bool

    @property
    def kinds(self) -> list[Kind]:
        """The parts of speech of a root that takes endings. Numerals and affixes have rules of their own."""
        noun = _NOUN_KINDS.get(self.meaning, Kind.THING)
        verb = Kind.TRANSITIVE if self.transitive else Kind.INTRANSITIVE
        by_part = {"SUBST": [noun], "SUBSTVERBO": [noun, verb], "VERBO": [verb], "ADJ": [Kind.ADJECTIVE]}
        return by_part.get(self.part, []) if self.takes_endings else []


def read_morphemes(table: str) -> list[Morpheme]:
    morphemes = []
    for line in table.splitlines():
        if line.startswith("#") or not line.strip():
            continue
        written, part, meaning, transitive, alone, takes, combines, rarity, flag = line.split()
        if part in _NOT_WORDS or "-" in written:
            continue
        # The checker sets aside (X) real roots that mislead its parser, often with a namesake's rarity.
        least_rarity = 3 if flag == "X" and alone != "SF" else 0
        morphemes.append(
            Morpheme(
                text=spell(written.replace(".", ""), ALPHABET).lower(),
                part=part,
                meaning=meaning,
                transitive=transitive == "T",
                stands_alone=alone == "SF",
                takes_endings=takes == "KF",
                rarity=min(max(int(rarity), least_rarity), RARE),
                is_name=written[0].isupper(),
                is_compound="." in written,
                is_affix=combines in ("P", "S"),
            )
        )
    return morphemes
