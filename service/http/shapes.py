"""Finds all the types that a request's body or an answer is made of."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.inspect import Field, StructType, Type, multi_type_info
from msgspec.structs import astuple


def types_in(*shapes: Any) -> Iterator[Type]:
    """At any depth, and each once."""
    waiting: list[object] = [multi_type_info(shapes)]
    seen: set[int] = set()
    while waiting:
        match part := waiting.pop():
            case tuple():
                waiting += part
            case Field():
                waiting.append(part.type)
            case Type() if id(part) not in seen:
                seen.add(id(part))
                waiting += astuple(part)
                yield part


def structs_in(*shapes: Any) -> set[type[Struct]]:
    return {part.cls for part in types_in(*shapes) if isinstance(part, StructType)}
