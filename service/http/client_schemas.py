"""Rewrites msgspec's JSON Schemas, which describe decoding, so that generators make true clients of them."""

import json
import re
from collections.abc import Set
from typing import Any

from msgspec import Struct


def state_presence(schemas: dict[str, Any], structs: Set[type[Struct]], bodies: Set[type[Struct]]) -> None:
    """Only `required` says whether a field is there, and a default moves to the field's description.

    openapi-typescript takes a field with a `default` to be always there, even in a request.
    """
    for struct in structs:
        schema = schemas[struct.__name__]
        for name, field in schema["properties"].items():
            default = json.dumps(field.pop("default")) if "default" in field else None
            if name in schema["required"]:
                continue
            if struct not in bodies and not struct.__struct_config__.omit_defaults:
                schema["required"].append(name)
            elif default and "by default" not in field.get("description", "").lower():
                note = f"By default, `{default}`" if struct in bodies else f"Left out when `{default}`"
                field["description"] = ". ".join(filter(None, [field.get("description"), note]))


def drop_false_items(part: object) -> None:
    """openapi-python-client cannot read a tuple's `"items": false`, and its `maxItems` says the same."""
    if isinstance(part, dict):
        if part.get("items") is False:
            del part["items"]
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            drop_false_items(inner)


def retitle_lists(schemas: dict[str, Any]) -> None:
    """openapi-python-client would use one variable for a shape titled `Turns` and for its list `turns`."""
    for name, schema in schemas.items():
        namesake = schema.get("properties", {}).get(re.sub(r"\B(?=[A-Z])", "_", name).lower(), {})
        if namesake.get("type") == "array":
            schema["title"] = f"ListOf{name}"
