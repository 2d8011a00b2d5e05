"""Parses and prints what follows the nickname in an event line."""

import re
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
_PATTERNS = {kind: re.compile(_RACK + deed + _SCORE, re.IGNORECASE) for kind, deed in _DEEDS.items()}
# Word processors and mail programs put these in place of hyphens and dots.
_PLAIN = str.maketrans({"−": "-", "–": "-", "‑": "-", "—": "--", "…": "..."})


def parse_event(text: str, line: int) -> Event | None:
    """The event, as yet the first player's. Any text after the total is a comment."""
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(text.translate(_PLAIN)):
            parts, negative = found.groupdict(""), found["sign"].endswith("-")
            return Event(
                player=0,
                kind="loss" if kind == "gain" and negative else kind,
                rack="" if parts["rack"] in _NO_RACK else parts["rack"],
                square=parts.get("square", "").upper(),
                tiles=parts.get("tiles", ""),
                points=-int(parts["points"]) if negative else int(parts["points"]),
                total=int(parts["total"]) if parts["total"] else None,
                line=line,
            )
    return None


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
