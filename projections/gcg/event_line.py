"""Parses and prints what follows the nickname in an event line."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import assert_never

from projections.gcg.transcript import Event, Kind

_NO_RACK = ("_", "UNKNOWN")  # as Quackle writes it
_RACK = r"(?:(?P<rack>[^\s()]+)\s+)?"
_SCORE = r"\s+(?P<sign>\+?-|\+?)(?P<points>[0-9]{1,6})(?:\s+(?P<total>[+-]?[0-9]{1,7}))?(?:\s.*)?"
_DEEDS: dict[Kind, str] = {
    "play": r"(?P<square>[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})\s+(?P<tiles>[^\s0-9+-]+)",
    "withdrawal": "--",
    "pass": "-0?",
    "swap": r"-(?P<tiles>[1-9]|[^\s0-9+-]+)",
    "challenge": r"\(challenge\)",
    "time": r"\(time\)",
    "gain": r"\((?P<tiles>[^\s()]*)\)",
}
_SCORELESS: tuple[Kind, ...] = ("pass", "swap")
# These can have only one score, so people leave it out. The forms without it are tried last.
_SCORE_OPTIONAL: tuple[Kind, ...] = ("withdrawal", *_SCORELESS)
_PATTERNS = [
    *((kind, re.compile(_RACK + deed + _SCORE, re.IGNORECASE)) for kind, deed in _DEEDS.items()),
    *((kind, re.compile(_RACK + _DEEDS[kind], re.IGNORECASE)) for kind in _SCORE_OPTIONAL),
]
# Word processors and mail programs put these in place of hyphens and dots.
_PLAIN = str.maketrans({"−": "-", "–": "-", "‑": "-", "—": "--", "…": "..."})


def parse_event(text: str, line: int) -> Event | None:
    """The event, as yet the first player's. Any text after the total is a comment."""
    for kind, pattern in _PATTERNS:
        if found := pattern.fullmatch(text.translate(_PLAIN)):
            return _event(kind, defaultdict(str, found.groupdict("")), line)
    return None


def _event(kind: Kind, parts: Mapping[str, str], line: int) -> Event:
    negative = parts["sign"].endswith("-")
    points, total = int(parts["points"] or 0), int(parts["total"]) if parts["total"] else None
    if kind in _SCORELESS and points and not parts["sign"] and total is None:
        points, total = 0, points  # A lone number with no sign, after a move that cannot score.
    return Event(
        player=0,
        kind="loss" if kind == "gain" and negative else kind,
        rack="" if parts["rack"] in _NO_RACK else parts["rack"],
        square=parts["square"].upper(),
        tiles=parts["tiles"],
        points=-points if negative else points,
        total=total,
        line=line,
    )


def lacks_score(text: str) -> bool:
    """Whether a line that is no event would be one with a score."""
    return parse_event(f"{text} +0", 0) is not None


def print_event(event: Event) -> str:
    match event.kind:
        case "play":
            deed = f"{event.square} {event.tiles}"
        case "swap" | "pass":
            deed = f"-{event.tiles}"
        case "withdrawal":
            deed = "--"
        case "challenge" | "time":
            deed = f"({event.kind})"
        case "gain" | "loss":
            deed = f"({event.tiles})"
        case _:
            assert_never(event.kind)
    # Other programs know a loss by its sign, even when it is 0.
    points = "-0" if event.kind == "loss" and not event.points else f"{event.points:+}"
    total = "" if event.total is None else event.total
    return f"{event.rack} {deed} {points} {total}".strip()
