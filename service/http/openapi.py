"""Describes the routes in OpenAPI 3.1, from their handlers' signatures and msgspec types."""

import inspect
import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType
from typing import Annotated, Any, TypeAlias, get_args, get_origin

import msgspec

from service.http.client_schemas import drop_false_items, retitle_lists, state_presence
from service.http.entry_schema import ENTRY, name_entries
from service.http.problems import MEDIA_TYPE, Problem
from service.http.routing import Route, Routes
from service.http.shapes import structs_in

Json: TypeAlias = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_ABOUT = "A word-game server whose results anyone can prove. Every failure is an RFC 9457 problem document."
_AS_BYTES = "The same bytes, for a tool that lacks their media type. The `Content-Type` does not change"
_PATH_PARTS = {
    "game": "A game's `id`",
    "tournament": "A tournament's `id`",
    "league": "A league's `id`",
    "season": "A season's number, from 1",
    "dispute": "A dispute's `id`, from 1 in each game",
    "ruleset": "A ruleset's `name`",
    "opponent": "A player's name or id",
    "word": "In any case and any typed spelling",
    "sha256": "The `hash` of a game's `dictionary`",
}


def describe(topics: Sequence[Routes]) -> Json:
    wanted: list[tuple[Any, Json]] = []

    def schema(shape: Any, default: object = None) -> Json:
        """Filled in below: all are made at once, so that they share their components."""
        wanted.append((shape, {} if default in (None, msgspec.NODEFAULT) else {"default": default}))
        return wanted[-1][1]

    paths: dict[str, Json] = {}
    bodies: list[Any] = []
    for topic in topics:
        for route in topic.routes if topic.documented else ():
            path = re.sub(r"{(\w+):[^}]*}", r"{\1}", route.path)
            paths.setdefault(path, {})[route.method.lower()] = _operation(topic, route, schema)
            bodies.append(route.takes.get("body"))
    refused = {"description": "A problem document", "content": {MEDIA_TYPE: {"schema": schema(Problem)}}}
    retry = {"description": "With 429 and 503: the seconds to wait", "schema": schema(int)}
    entry = schema(ENTRY)
    shapes = [shape for shape, _ in wanted]
    made, components = msgspec.json.schema_components(shapes, ref_template=_REFERENCE)
    for (_, empty), filled in zip(wanted, made, strict=True):
        empty.update(filled)
    name_entries(components, entry)
    state_presence(components, structs_in(*shapes), structs_in(*bodies))
    drop_false_items([paths, components])
    retitle_lists(components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Vortejo", "version": version("vortejo"), "description": _ABOUT},
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {"Problem": {**refused, "headers": {"Retry-After": retry}}},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(topic: Routes, route: Route, schema: Callable[..., Json]) -> Json:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    refused = {"$ref": "#/components/responses/Problem"}
    operation: Json = {
        "operationId": route.handler.__name__,
        "tags": [topic.topic],
        "summary": summary,
        "description": description,
        "parameters": _parameters(route, schema),
        "responses": {str(route.status): _success(route, schema), "4XX": refused, "503": refused},
    }
    if "body" in route.takes:
        content = {"application/json": {"schema": schema(route.takes["body"])}}
        operation["requestBody"] = {"required": not _may_be_empty(route.takes["body"]), "content": content}
    if "player" in route.takes:
        operation["security"] = [{"token": []}] if route.needs_token else [{}, {"token": []}]
    return operation


def _success(route: Route, schema: Callable[..., Json]) -> Json:
    success: Json = {"description": HTTPStatus(route.status).phrase}
    if route.answer or route.media_type != "application/json":
        success["content"] = {route.media_type: {"schema": schema(route.answer or str)}}
    if route.media_type != "application/json" and not route.media_type.startswith("text/"):
        # openapi-python-client warns of an answer that is not JSON, text or plain bytes, and leaves it out.
        success["content"]["application/octet-stream"] = {"schema": {"description": _AS_BYTES}}
    return success


def _parameters(route: Route, schema: Callable[..., Json]) -> list[Json]:
    fields = msgspec.structs.fields(route.takes["query"]) if "query" in route.takes else ()
    return [
        *(
            {"name": name, "in": "path", "required": True, "schema": schema(route.takes.get(name, str))}
            | ({"description": _PATH_PARTS[name]} if name in _PATH_PARTS else {})
            for name in route.path_names
        ),
        *(
            {
                "name": field.encode_name,
                "in": "query",
                "required": field.required,
                "schema": schema(_never_null(field.type), field.default),
            }
            for field in fields
        ),
        *(
            {"name": name, "in": "header", "description": meaning, "schema": schema(str)}
            for name, meaning in route.headers.items()
        ),
    ]


def _never_null(shape: Any) -> Any:
    """A query has no way to spell null: a parameter is left out instead."""
    inner, *notes = get_args(shape) or (shape,)
    if get_origin(shape) is Annotated:
        return Annotated[_never_null(inner), *notes]
    return inner if notes == [NoneType] else shape


def _may_be_empty(shape: Any) -> bool:
    try:
        msgspec.json.decode(b"{}", type=shape)
    except msgspec.ValidationError:
        return False
    return True
