"""Gives OpenAPI the shape of an entry, which routes send as stored bytes and so never as a typed value."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import defstruct
from msgspec.structs import fields

from events.catalogue import EVENT_TYPES, OPENED_TYPES
from events.entry import Envelope, Opening


def _filled(name: str, generic: Any, data: Any, **config: Any) -> Any:
    parts: list[Any] = [
        (part.name, data if part.name == "data" else part.type, *([] if part.required else [part.default]))
        for part in fields(generic)
        if part.name != "type"
    ]
    return defstruct(name, parts, omit_defaults=True, **config)


_ENVELOPES = [
    _filled(f"{name}Envelope", Envelope, kind, tag=name, tag_field="type")
    for name, kind in EVENT_TYPES.items()
]
_OPENING = _filled("Opening", Opening, dict[str, Any])

ENTRY = defstruct(
    "Entry",
    [("event", reduce(or_, _ENVELOPES)), ("opened", _OPENING, None)],
    omit_defaults=True,
    namespace={"__doc__": "An event as it is hashed, and what its seal hides if you may see that."},
)


def name_entries(components: dict[str, Any], entry: dict[str, Any]) -> None:
    """An event's own `opened` moves to the entry, and an untyped list of `events` becomes one of entries."""
    hidden: dict[str, Any] = {}
    for schema in components.values():
        properties = schema.get("properties", {})
        if schema.get("title") in OPENED_TYPES:
            hidden |= {each["$ref"]: each for each in properties.pop("opened")["anyOf"] if "$ref" in each}
        if properties.get("events") == {"type": "array", "items": {}}:
            properties["events"]["items"] = entry
    components["Opening"]["properties"]["data"] = {"anyOf": list(hidden.values())}
    del components["Entry"]["properties"]["opened"]["default"]
