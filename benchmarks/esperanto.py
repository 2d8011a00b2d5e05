"""Measures how much real Esperanto the `eo` dictionary accepts, and how much made-up.

Run `python -m benchmarks.esperanto [--list HASH] [TEXT]...`. It fetches two Debian packages with apt.
"""

import gettext
import io
import random
import re
import unicodedata
from collections import Counter
from itertools import islice
from pathlib import Path

import click

from dictionaries.build.esperanto.stems import PLAYABLE
from dictionaries.build.sources import Source, SourceUnavailable
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped, shipped_words
from dictionaries.text import UnreadableText, decode_text

PROVERBS = Source(
    "apt", "fortunes-eo", "20020729b-1.1", "23e258836bd9c76c47c71f6a365aea469563748fd4c6737bb636328da97302bf"
)
STORY = Source(
    "apt",
    "wesnoth-1.16-httt",
    "1:1.16.9-1",
    "05b16a3f8f8204278794aae14d8e6a7c95d2b2faef7337c4997c827a146d1bbd",
)

_CONSONANTS = list("bcĉdfgĝhjklmnprsŝtvz")
_CLUSTERS = ["bl", "br", "dr", "fl", "fr", "gl", "gr", "kl", "kr", "pl", "pr", "sk", "sp", "st", "tr"]
_ENDINGS = ["o", "oj", "on", "a", "aj", "e", "i", "as", "is", "os", "u"]


def lower_case_words(text: str) -> list[str]:
    """Return the running words of two letters or more. A capital may mark a name, so those are left out."""
    words = re.findall(r"[^\W\d_]{2,}", unicodedata.normalize("NFC", text))
    return [word for word in words if word.islower()]


def made_up_words(count: int, syllables: list[int], *, plain: bool = False) -> list[str]:
    """Draw words of random syllables, a consonant and an ending, always the same ones.

    A plain syllable is a consonant and a vowel. Otherwise it may open with a cluster and, one time in four,
    is closed. Those that happen to be real words are not taken out.
    """
    draw = random.Random(1887)

    def syllable() -> str:
        start = draw.choice(_CONSONANTS if plain else _CONSONANTS * 3 + _CLUSTERS) + draw.choice("aeiou")
        return start if plain or draw.random() < 0.75 else start + draw.choice("lmnrs")

    def word() -> str:
        stem = "".join(syllable() for _ in range(draw.choice(syllables)))
        return stem + draw.choice("bdfgklmnprstvz") + draw.choice(_ENDINGS)

    return [word() for _ in range(count)]


def _story() -> str:
    """Return the Esperanto lines of a Battle for Wesnoth campaign: narration and dialogue."""
    catalogue = STORY.files()["usr/share/games/wesnoth/1.16/locale/eo/LC_MESSAGES/wesnoth-httt.mo"]
    lines: dict[object, str] = vars(gettext.GNUTranslations(io.BytesIO(catalogue)))["_catalog"]
    text = "\n".join(line for english, line in lines.items() if english and line != english)
    return re.sub(r"\$[\w.]+|<[^>]*>", " ", text)  # Variables and markup are English.


def _share(words: list[str], listed: WordGraph) -> str:
    accepted = sum(word in listed for word in words)
    return f"{accepted / len(words):.2%} of {len(words):,}" if words else "none"


def _describe(listed: WordGraph) -> None:
    notes = shipped("eo").notes
    lengths = Counter(map(len, listed))
    size = sum(map(len, listed.chunks())) / 1e6
    click.echo(
        f"words: {len(listed):,} in {size:.1f} MB, {lengths[2]} of two letters, {lengths[3]:,} of three"
    )
    click.echo(f"attested: {sum(word in listed for word in notes.attested or ()):,}")
    sample = list(islice(listed, 0, None, 500))
    glossed = sum(notes.gloss(word) is not None for word in sample)
    click.echo(f"glossed: {glossed / len(sample):.1%} of every 500th")


@click.command()
@click.argument("paths", metavar="[TEXT]...", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--list", "earlier", metavar="HASH", help="Measure this earlier list in place of today's.")
def measure(paths: tuple[str, ...], earlier: str | None) -> None:
    """Print the figures of docs/measurements.md, and the same for any further texts."""
    listed = shipped_words(earlier or shipped("eo").hash)
    if listed is None:
        raise click.ClickException(f"No list has the hash {earlier}. See dictionaries/data/eo/lists/.")
    try:
        texts = {
            "proverbs": PROVERBS.files()["usr/share/games/fortunes/eo/proverbaro"].decode(),
            "story": _story(),
        }
        texts |= {path: decode_text(Path(path).read_bytes()) for path in paths}
    except (SourceUnavailable, UnreadableText) as failure:
        raise click.ClickException(str(failure)) from None
    _describe(listed)
    for name, text in texts.items():
        running = lower_case_words(text)
        counts = Counter(running)
        repeated = [word for word, count in counts.items() if count > 1]
        short = [word for word in counts if len(word) <= PLAYABLE]
        click.echo(
            f"{name}: running words {_share(running, listed)}; types seen twice {_share(repeated, listed)}; "
            f"types of up to {PLAYABLE} letters {_share(short, listed)}"
        )
    click.echo(f"made up, 2 or 3 syllables: {_share(made_up_words(100_000, [2, 3]), listed)}")
    for syllables in (1, 2, 3):
        plain = made_up_words(100_000, [syllables], plain=True)
        click.echo(f"made up, {syllables} plain: {_share(plain, listed)}")


if __name__ == "__main__":
    measure()
