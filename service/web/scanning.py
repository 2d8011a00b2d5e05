"""Tells a module's code from its comments and literals, so that `linking.py` rewrites only the code."""

import re
from collections.abc import Iterator

_GUARD = "\0"

_MARK = re.compile(
    r"""(?P<comment>/\*.*?\*/|//[^\n]*)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[`{}/]""", re.DOTALL
)
_TEMPLATE_PART = re.compile(r".(?:\\.|[^`\\])*?(?:`|\$\{)", re.DOTALL)
_PATTERN = re.compile(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+/")
_DIVIDEND = re.compile(r"""(?:[)\]"'`]|\+\+|--|(?<![\w$])(?!(?:return|case|yield) *\Z)[\w$]+) *\Z""")


def guarded(source: str) -> str:
    """With no comments, the same lines, and nothing in a literal that looks like an import or indentation."""
    code: list[str] = []
    read = 0
    for found in _comments_and_literals(source):
        is_comment = found.lastgroup == "comment"
        kept = line_ends(found) if is_comment else re.sub("(?<=\n)|(?=mport)", _GUARD, found[0])
        code += source[read : found.start()], kept
        read = found.end()
    return "".join(code) + source[read:]


def unguarded(code: str) -> str:
    return code.replace(_GUARD, "")


def line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _comments_and_literals(source: str) -> Iterator[re.Match[str]]:
    braces: list[bool] = []  # For each that is open, whether it is a template's.
    at = 0
    while mark := _MARK.search(source, at):
        start, found = mark.start(), None
        if mark[0] == "{":
            braces.append(False)
        elif mark[0] == "`" or (mark[0] == "}" and braces and braces.pop()):
            found = _TEMPLATE_PART.match(source, start)
            if found and found[0].endswith("{"):
                braces.append(True)
        elif mark[0] == "/":
            if not _DIVIDEND.search(source, source.rfind("\n", 0, start) + 1, start):
                found = _PATTERN.match(source, start)
        elif mark[0] != "}":
            found = mark
        if found:
            yield found
        at = (found or mark).end()
