"""Finds where a recorded event departs from the right one, and says so plainly."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from events.entry import Entry
from events.event import Event
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from projections.verify.wording import describe

MOST_SHOWN = 3
_ABSENT = object()
_FROM_THE_DEAL = "that the sealed secret and the players' entropy give."

# By a field's name, alone or after its event's type. The first that applies is the one that is said.
_MEANINGS = {
    "seat": "This is not the seat that the rules give.",
    "GameStarted.first": f"This is not the first player {_FROM_THE_DEAL}",
    "GameStarted.bonuses": f"This is not the layout of bonuses {_FROM_THE_DEAL}",
    "TilesDrawn.tiles": f"These are not the tiles {_FROM_THE_DEAL}",
    "count": "This is not the number of tiles that the rules give.",
    "TilesPlaced.bonuses": "These are not the bonuses that lie under the tiles.",
    "score": "This is not the score that the rules give.",
    "words": "These are not the words and scores that the tiles make.",
    "winners": "This is not the winner that the rules give.",
    "scores": "These are not the final scores that the rules give.",
    "deadline": "This is not the deadline that the rules give.",
    "signed": "This is not the action that the player signed.",
    "salt": "This seal's salt does not come from the sealed secret.",
    "at": "The events of one decision do not share one time.",
    "last": "The end of a decision is marked in the wrong place.",
    "stream": "This event belongs to another stream.",
    "seal": "This is not the seal that the rules give.",
}


def difference(link: Link, event: Event, right: Entry) -> Faulty:
    kind = type(event).__name__
    if link.envelope.type != kind:
        detail = "This is not what the rules say happens next."
        return Faulty("rule", link.seq, detail, describe(link.event), describe(event))
    is_open = link.entry.opened is not None
    for recorded, wanted in zip(_parts(link.entry, is_open), _parts(right, is_open), strict=True):
        if fields := [name for name in recorded | wanted if _differs(recorded, wanted, name)]:
            break
    keys = {key: name for name in fields for key in (name, f"{kind}.{name}")}
    meant = next((key for key in _MEANINGS if key in keys), None)
    fields.sort(key=lambda name: name != keys.get(meant or ""))
    every = (
        each
        for name in fields
        for each in _within(name, *(side.get(name, _ABSENT) for side in (recorded, wanted)))
    )
    shown = list(islice(every, MOST_SHOWN))
    return Faulty(
        "rule",
        link.seq,
        _MEANINGS[meant] if meant else f"This is not what the rules give for “{describe(event)}”.",
        "; ".join(f"{path}: {_show(value)}" for path, value, _ in shown),
        "; ".join(f"{path}: {_show(value)}" for path, _, value in shown),
    )


def _parts(entry: Entry, is_open: bool) -> list[dict[str, Any]]:
    """What happened comes before its wrapping, since a wrong draw also has a wrong seal."""
    envelope = msgspec.json.decode(entry.body)
    opening = msgspec.json.decode(entry.opened) if is_open and entry.opened else {}
    return [envelope.pop("data"), opening.pop("data", None) or {}, opening, envelope]


def _differs(recorded: dict[str, Any], wanted: dict[str, Any], name: str) -> bool:
    return bool(recorded.get(name, _ABSENT) != wanted.get(name, _ABSENT))


def _within(path: str, recorded: Any, wanted: Any) -> Iterator[tuple[str, Any, Any]]:
    """The smallest parts that differ, except that a row of plain values is shown whole."""
    match recorded, wanted:
        case _ if recorded == wanted:
            return
        case dict(), dict():
            for name in recorded | wanted:
                yield from _within(f"{path}.{name}", recorded.get(name, _ABSENT), wanted.get(name, _ABSENT))
        case [dict(), *_], [dict(), *_] if len(recorded) == len(wanted):
            for index, pair in enumerate(zip(recorded, wanted, strict=True)):
                yield from _within(f"{path}[{index}]", *pair)
        case _:
            yield path, recorded, wanted


def _show(value: Any) -> str:
    if value is _ABSENT or value == []:
        return "none"
    if isinstance(value, list):
        return " ".join(map(_show, value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
