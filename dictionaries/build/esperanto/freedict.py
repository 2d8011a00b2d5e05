"""Reads the headwords and English glosses of FreeDict's Esperanto-English dictionary."""

import gzip
import re

from dictionaries.build.esperanto.letters import ALPHABET
from dictionaries.build.sources import Source

FREEDICT = Source(
    "apt",
    "dict-freedict-epo-eng",
    "2022.04.21-1",
    "d4202c4ae11ed1b17b1db24f3e3f210bca576354bf222ace19c86d86cd95b04d",
)

_HEADING = re.compile(r"^(\S.*?) /[^/\n]+/(?: <v>)?$", re.MULTILINE)
_ONE_WORD = re.compile(f"[{''.join(ALPHABET)}]{{2,}}", re.IGNORECASE)
_FROM_NAME = re.compile("(.{4,}?)(an|anin|anism|ism|ist)o")
_COMMON_NOUN = re.compile("(an|in|ism|ist|ec|ul|aĵ|ar|il|ej)oj?$")


def read_glosses(packed: bytes) -> dict[str, str]:
    """Return each one-word headword, as it was entered, with its gloss."""
    _, *entries = _HEADING.split(gzip.decompress(packed).decode())
    glosses: dict[str, str] = {}
    for headword, text in zip(entries[::2], entries[1::2], strict=True):
        if _ONE_WORD.fullmatch(headword) and text.strip():
            glosses.setdefault(headword, " ".join(text.split()).replace(" ,", ","))
    # What a suffix makes of a name is a common noun, however it was entered: Kristo, but kristano.
    for headword, gloss in list(glosses.items()):
        if (found := _FROM_NAME.fullmatch(headword)) and found[1] + "o" in glosses:
            glosses.setdefault(headword.lower(), gloss)
    return glosses


def is_name(headword: str, glosses: dict[str, str]) -> bool:
    """Tell a name, also one entered in lower case (finlando), from a word that only English capitalises."""
    if not headword.islower():
        return True
    senses = re.sub(r"\[.*?\]", "", glosses[headword]).split(",")
    if not headword.endswith(("o", "oj")) or not all(sense.strip()[:1].isupper() for sense in senses):
        return False
    if _COMMON_NOUN.search(headword) or any(word.islower() for sense in senses for word in sense.split()):
        return False
    is_people = headword[:-1] + "a" in glosses or headword[:-1] + "ino" in glosses
    return headword.capitalize() in glosses or not is_people


def licence(copyright_file: str) -> str:
    """Cut the text of CC BY 3.0 out of Debian's copyright file, which covers every FreeDict dictionary."""
    indented = copyright_file.partition("\nLicense: CC-by-3.0\n")[2].partition("\n\n")[0]
    return "".join("\n" if line == " ." else f"{line[1:]}\n" for line in indented.splitlines())
