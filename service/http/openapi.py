"""Describes the routes in OpenAPI 3.1, from their handlers' signatures and msgspec types."""

import inspect
import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, TypeAlias

import msgspec

from service.http.problems import MEDIA_TYPE, Problem
from service.http.routing import Route, Routes

Json: TypeAlias = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"


def describe(topics: Sequence[Routes]) -> Json:
    wanted: list[tuple[Any, Json]] = []

    def schema(shape: Any) -> Json:
        """Filled in below: all are made at once, so that types that share a name are told apart."""
        wanted.append((shape, {}))
        return wanted[-1][1]

    paths: dict[str, Json] = {}
    for topic in topics:
        for route in topic.routes if topic.documented else ():
            path = re.sub(r"{(\w+):[^}]*}", r"{\1}", route.path)
            paths.setdefault(path, {})[route.method.lower()] = _operation(topic, route, schema)
    refused = {"description": "A problem document", "content": {MEDIA_TYPE: {"schema": schema(Problem)}}}
    made, components = msgspec.json.schema_components([shape for shape, _ in wanted], ref_template=_REFERENCE)
    for (_, empty), filled in zip(wanted, made, strict=True):
        empty.update(filled)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Vortejo", "version": version("vortejo")},
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {"Problem": refused},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(topic: Routes, route: Route, schema: Callable[[Any], Json]) -> Json:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    success: Json = {"description": HTTPStatus(route.status).phrase}
    if route.status not in (HTTPStatus.NO_CONTENT, HTTPStatus.SWITCHING_PROTOCOLS):
        success["content"] = {route.media_type: {"schema": schema(route.answer)} if route.answer else {}}
    operation: Json = {
        "operationId": route.handler.__name__,
        "tags": [topic.topic],
        "summary": summary,
        "description": description,
        "parameters": _parameters(route, schema),
        "responses": {str(route.status): success, "default": {"$ref": "#/components/responses/Problem"}},
    }
    if "body" in route.takes:
        content = {"application/json": {"schema": schema(route.takes["body"])}}
        operation["requestBody"] = {"required": not _may_be_empty(route.takes["body"]), "content": content}
    if "player" in route.takes:
        operation["security"] = [{"token": []}] if route.needs_token else [{}, {"token": []}]
    return operation


def _parameters(route: Route, schema: Callable[[Any], Json]) -> list[Json]:
    fields = msgspec.structs.fields(route.takes["query"]) if "query" in route.takes else ()
    return [
        *(
            {"name": name, "in": "path", "required": True, "schema": schema(route.takes.get(name, str))}
            for name in route.path_names
        ),
        *(
            {
                "name": field.encode_name,
                "in": "query",
                "required": field.required,
                "schema": schema(field.type),
            }
            for field in fields
        ),
        *(
            {"name": name, "in": "header", "description": meaning, "schema": schema(str)}
            for name, meaning in route.headers.items()
        ),
    ]


def _may_be_empty(shape: Any) -> bool:
    try:
        msgspec.json.decode(b"{}", type=shape)
    except msgspec.ValidationError:
        return False
    return True
