"""Which names people may take, and when two spellings are one name."""

import re
import unicodedata

from games.refusals import AgainstRules

LONGEST_NAME = 40
_RESERVED = re.compile(r"\.{1,2}|\(erased\)|bot \(level.*")  # Dots vanish from URLs; views use the others.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")  # letters and marks, by category


class BadName(AgainstRules):
    message = "That name cannot be used: {why}."


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadName(why=f"a name has from 1 to {LONGEST_NAME} characters")
    for sign in name:
        if not sign.isprintable() or sign in _INVISIBLE:
            raise BadName(why=f"it holds the invisible character U+{ord(sign):04X}")
    if _RESERVED.fullmatch(folded(name)):
        raise BadName(why="it is reserved")
    return name


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or Unicode form."""
    caseless = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(caseless.split())
