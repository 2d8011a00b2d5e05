"""Reads a length of time as people type it, and writes one for them."""

import re
from math import ceil

from events.instant import DAY, HOUR, MINUTE

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk week weeks",
    }.items()
    for name in names.split()
}
# A comma before three digits could as well mark thousands.
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]+|,[0-9]{1,2})?|\.[0-9]+)\s*([a-z]+)\.?(?:\s|,|and\b)*")
_ISO = re.compile(r"p([0-9.]+[wd])?(?:t((?:[0-9.]+[hms])+))?")


def read_duration(typed: str) -> int:
    """The seconds in `2h`, `1h30m`, `1.5 hours` or `PT2H`. Raises ValueError, with the cause."""
    text = typed.strip().lower().removeprefix("+")
    if iso := _ISO.fullmatch(text):
        text = "".join(iso.groups(""))
    seconds, position = 0.0, 0
    while (part := _PART.match(text, position)) and part[2] in _UNITS:
        seconds += float(part[1].replace(",", ".")) * _UNITS[part[2]]
        position = part.end()
    if position == 0 or position < len(text):
        raise ValueError("give each number its unit (s, m, h, d or w), as in 2h, 90m or '1 day 6 hours'")
    return round(seconds)


def spell_duration(seconds: float) -> str:
    left, parts = ceil(seconds), []
    for unit in "dhms":
        count, left = divmod(left, _UNITS[unit])
        if count:
            parts.append(f"{count}{unit}")
    return "".join(parts) or "0s"
