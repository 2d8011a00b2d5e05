"""Recognises the files of the Hunspell spelling checker, and says how to make a word list from them."""

import re
import shlex
from collections import Counter
from itertools import islice

from dictionaries.rows import Row, excerpt, rows
from dictionaries.word_layout import MOST_TITLE_ROWS, BadWordFile

TOP = 4096  # The characters in which a first line is sought.
SAMPLE_STEMS = 20_000
TELLING_STEMS = 10

_FLAGGED = re.compile(r'^[ \t"]*+([^\s/,;:|"#]++)/([^\s"/]++)', re.MULTILINE)
_COUNT = re.compile(r'[\s"]*+\d+[\s",;]*+(#.*)?')
_ENCODING = r"(?:UTF-8|ISO-?8859-\d+|KOI8-[RU]|microsoft-cp1251)"
_AFFIX_LINE = re.compile(
    rf"^(?:[PS]FX[ \t]++\S++[ \t]++[YN][ \t]++\d|SET[ \t]++{_ENCODING}[ \t]*+$)", re.MULTILINE
)
_SET = re.compile(rf"^SET[ \t]+({_ENCODING})", re.MULTILINE)
_LONG_FLAGS = re.compile(r"^(?:FLAG[ \t]+(?:long|num|UTF-8)|AF[ \t]+\d)", re.MULTILINE)


class HunspellFile(BadWordFile):
    """Half of a Hunspell dictionary. `cause` is the message without its advice."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. {how_to_expand()}")
        self.cause = cause


def refuse_hunspell(text: str) -> None:
    """Raise BadWordFile for stems with flags, affix rules, hyphenation patterns or a thesaurus."""
    top = list(islice(rows(text[:TOP]), MOST_TITLE_ROWS))
    if top and re.fullmatch(_ENCODING, top[0].text.strip()):
        raise BadWordFile(
            "it begins with the name of an encoding, as the hyphenation patterns and thesauruses "
            "that come with Hunspell dictionaries do. Those are not word lists"
        )
    if ("FX" in text or "SET" in text) and _AFFIX_LINE.search(text):
        raise HunspellFile("it is a Hunspell affix file (.aff), which holds rules and no words")
    if "/" in text and (row := _flagged_stem(text, any(_COUNT.fullmatch(row.text) for row in top))):
        raise HunspellFile(
            "it is a Hunspell dictionary, which lists stems with flags for their other forms, "
            f"as in line {row.line}, {excerpt(row.text)}"
        )


def how_to_expand(stem: str = "NAME", affixes: str | None = None) -> str:
    """Advice for the files `stem`.dic and `stem`.aff, given the text of the second if it is at hand."""
    # A list in another encoding must be converted. unmunch also makes forms that are no words, which
    # hunspell drops, and in some languages millions with a hyphen or apostrophe, which sed does.
    declared = _SET.search(affixes or "")
    encoding = declared[1].removeprefix("microsoft-") if declared else "UTF-8"
    path = shlex.quote(stem if stem.startswith(("/", "./", "../")) else f"./{stem}")
    result = shlex.quote(f"./{stem.rpartition('/')[2]}-words.txt")
    lines = [
        "Expand it with this command, from the packages hunspell and hunspell-tools:",
        f"  unmunch {path}.dic {path}.aff 2>/dev/null | iconv -c -f {encoding} -t UTF-8"
        f""" | sed "s,/.*,,; /[-']/d" | hunspell -d {path} -i UTF-8 -G | sort -u > {result}""",
    ]
    if affixes is None:
        lines.append(
            "It needs the .aff file beside the .dic, and after -f the encoding that its SET line names."
        )
    elif _LONG_FLAGS.search(affixes):
        lines += [
            "unmunch misreads this dictionary's kind of flags, and may miss many forms. If Aspell has "
            "the language, this is better, with its code for LANG:",
            "  aspell -d LANG --encoding=utf-8 dump master | aspell -l LANG --encoding=utf-8 expand"
            f" | tr ' ' '\\n' > {result}",
        ]
    return "\n".join([*lines, f"Then use {result} as the word list"])


def _flagged_stem(text: str, has_count: bool) -> Row | None:
    """The first stem with flags, if there are too many to be the likes of and/or, km/h and AC/DC."""
    slashed = list(islice(_FLAGGED.finditer(text), SAMPLE_STEMS))
    uses = Counter(found[2] for found in slashed)
    stems = [found for found in slashed if _are_flags(found[1], found[2], uses[found[2]] > 1, has_count)]
    lines = text.count("\n", 0, slashed[-1].end() if len(slashed) == SAMPLE_STEMS else None)
    if len(stems) < (min(TELLING_STEMS, 1 + lines // 100) if has_count else max(2, lines // 50)):
        return None
    return Row(text.count("\n", 0, stems[0].start()) + 1, stems[0][0])


def _are_flags(stem: str, after: str, recurs: bool, has_count: bool) -> bool:
    """Small letters may be an ending, as in ami/e. Others must recur, or differ in case from their stem."""
    if after.islower():
        return has_count and recurs
    is_name = len(after) > 3 and after.istitle() and stem.istitle()
    return not is_name and (recurs or stem != stem.upper())
