"""Gives the reason for nonsense that a player may remember from an earlier list."""

from collections.abc import Iterable, Iterator

from dictionaries.build.esperanto.stems import NOUN_ENDINGS, VERB_ENDINGS, Kind, Stem


def nonsense(roots: Iterable[Stem], particles: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each word with its reason. Some are real all the same, and the list then has them."""
    for root in roots:
        if root.kind in Kind.NOUN:
            reason = f"Mal- makes an opposite, and {root.text}o has none."
            yield from ((f"mal{root.text}{ending}", reason) for ending in (*NOUN_ENDINGS, "a"))
    for particle in particles:
        yield from ((particle + ending, f"The word {particle} makes no verb.") for ending in VERB_ENDINGS)
