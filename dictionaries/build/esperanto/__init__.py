"""Builds `eo`, the Esperanto dictionary."""

from dictionaries.alphabet import spell
from dictionaries.build.esperanto.letters import ALPHABET, TILES
from dictionaries.build.sources import Source
from dictionaries.build.writer import Contents

LITERUMILO = Source(
    "pip", "literumilo", "1.0.8", "b0db14362c8a89aaeedbc7dbb8f6d96dedcc927991192cde51728e537a1e4e78"
)


def esperanto() -> Contents:
    files = LITERUMILO.files()
    words = set()
    for line in files["literumilo/data/vortaro.tsv"].decode().splitlines():
        row = line.split("\t")
        if len(row) < 9 or not row[0].replace(".", "").isalpha() or not row[0].islower():
            continue
        if row[1] in ("MALLONGIGO", "LITERO", "TEHXPREFIKSO", "PARTICIPO") or row[8] == "X":
            continue
        root = spell(row[0].replace(".", ""), ALPHABET).lower()
        words.add(root)
        if row[5] == "KF":
            words.update(root + ending for ending in "o oj on ojn a aj an ajn e i as is os us u".split())  # noqa: SIM905
    return Contents(
        title="Esperanto",
        language="eo",
        alphabet=ALPHABET,
        tiles=TILES,
        words={word for word in words if 2 <= len(word) <= 16},
        credits={"LICENSE-literumilo.txt": files["literumilo-1.0.8.dist-info/LICENSE"].decode()},
    )


RECIPES = {"eo": esperanto}
