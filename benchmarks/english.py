"""Measures the English dictionaries on texts and lists that they were not built from."""

import gzip
import re
from collections import Counter

import click

from dictionaries.build.sources import Source
from dictionaries.dictionary import Dictionary
from dictionaries.shipped import shipped

FORTUNES = Source(
    "apt", "fortunes", "1:1.99.1-7.3", "41d0551dc0ff52f875a2ecef7c39da2f672ab468c37e170119f7e0245a9d63c5"
)
MISCFILES = Source(
    "apt", "miscfiles", "1.5+dfsg-4", "b29fdc907760ded52adbc1b4322da22b94108cd124caf0b23da8c23cc3578a28"
)
COMMONEST = 5000


def running_words() -> Counter[str]:
    """The lower-case words of the quotations, without parts of contractions, compounds or addresses."""
    texts = (data for path, data in FORTUNES.files().items() if re.search(r"games/fortunes/[\w-]+$", path))
    text = b"\n".join(texts).decode(errors="replace")
    return Counter(re.findall(r"""(?<![^\s"(])[a-z]{2,}(?=[.,;:!?")]*(?:\s|$))""", text))


def given_names() -> set[str]:
    """The names that Webster's Second does not also have as ordinary words."""
    files = MISCFILES.files()
    names = gzip.decompress(files["usr/share/dict/propernames.gz"]).decode().lower().split()
    return set(names) - set(files["usr/share/dict/web2"].decode().split())


def is_pronoun(word: str, dictionary: Dictionary) -> bool:
    return "pronoun" in (dictionary.barred(word) or "")


def measure(dictionary: Dictionary, uses: Counter[str], names: set[str]) -> None:
    fair = Counter({word: count for word, count in uses.items() if not is_pronoun(word, dictionary)})
    commonest = [word for word, _ in fair.most_common(COMMONEST)]
    missed = [word for word in commonest if word not in dictionary.words]
    accepted = sum(count for word, count in fair.items() if word in dictionary.words)
    leaked = sorted(name for name in names if name in dictionary.words)
    lengths = Counter(map(len, dictionary.words))
    glossed = sum(dictionary.gloss(word) is not None for word in commonest)
    click.echo(
        f"{dictionary.name}: {len(dictionary.words):,} words\n"
        f"  of two letters: {lengths[2]}; of three: {lengths[3]:,}\n"
        f"  running words accepted: {accepted / fair.total():.2%} of {fair.total():,}\n"
        f"  commonest {COMMONEST:,} accepted: {1 - len(missed) / COMMONEST:.2%}; not {' '.join(missed)}\n"
        f"  commonest {COMMONEST:,} glossed: {glossed / COMMONEST:.1%}\n"
        f"  given names accepted: {len(leaked)} of {len(names):,}: {' '.join(leaked)}"
    )


@click.command()
def main() -> None:
    """Print how much everyday English, and how many names, each English dictionary accepts."""
    uses, names = running_words(), given_names()
    for name in ("en-triwordz", "en"):
        measure(shipped(name), uses, names)


if __name__ == "__main__":
    main()
