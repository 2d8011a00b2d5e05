"""All that outside programs can rely on, a fact a line. `python -m tests.released.surface` saves new ones."""

import json
import re
import sys
from pathlib import Path

import click

from service.cli.main import vortejo
from service.http.app import topics
from service.http.openapi import describe

SNAPSHOT = Path(__file__).with_name("surface.txt")
NEEDS = " needs "


def offered():
    return {*route_facts(describe(topics())), *command_facts(vortejo, "vortejo")}


def released():
    return set(SNAPSHOT.read_text().splitlines())


def breaks(before, now):
    """What was offered must stay, and nothing more may be asked of a caller."""
    gone = [f"gone: {fact}" for fact in before - now if NEEDS not in fact]
    asked = [f"new: {fact}" for fact in now - before if NEEDS in fact and _asker(fact) in before]
    return sorted(gone + asked)


def _asker(need):
    """The route, command or object that has the need."""
    subject, _, needed = need.partition(NEEDS)
    return f"{subject} takes {needed.rpartition('.')[0]} object" if "." in needed else subject


def route_facts(document):
    schemas = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"
            yield route
            yield from (f"{route} {fact}" for fact in _asked(operation, schemas))
            yield from (f"{route} gives {fact}" for fact in _answered(operation))
    for name, schema in schemas.items():
        yield from (f"shape {fact}" for fact in _shape(name, schema))


def _asked(operation, schemas):
    if {} not in operation.get("security", [{}]):
        yield "needs token"
    inputs = [
        (f"{each['in']} {each['name']}", each) for each in operation["parameters"] if each["in"] != "path"
    ]
    if body := operation.get("requestBody"):
        inputs.append(("body", body | body["content"]["application/json"]))
    for name, given in inputs:
        if given.get("required"):
            yield f"needs {name}"
        for place, schema in _parts(name, given["schema"], schemas):
            yield from (f"takes {fact}" for fact in _kinds(place, schema))
            yield from (f"needs {place}.{field}" for field in schema.get("required", ()))


def _answered(operation):
    for status, answer in operation["responses"].items():
        yield status
        for media_type, content in answer.get("content", {}).items():
            yield from _shape(f"{status} {media_type}", content["schema"])


def _shape(name, whole):
    """A named shape inside it is only named, as in a client that was generated from the document."""
    for place, schema in _parts(name, whole, {}):
        yield from _kinds(place, schema)


def _kinds(place, schema):
    if kind := schema.get("type") or _named(schema):
        yield f"{place} {kind}"
    yield from (f"{place} = {json.dumps(value)}" for value in schema.get("enum", ()))


def _parts(place, schema, spelled_out):
    """A schema and all that is inside it, each with its place."""
    schema = spelled_out.get(_named(schema), schema)
    yield place, schema
    tags = {ref: f"<{tag}>" for tag, ref in schema.get("discriminator", {}).get("mapping", {}).items()}
    inside = [(place + tags.get(each.get("$ref"), ""), each) for each in schema.get("anyOf", ())]
    inside += [(f"{place}.{name}", each) for name, each in schema.get("properties", {}).items()]
    inside += [(f"{place}[]", schema.get(key)) for key in ("items", "additionalProperties")]
    for inner, each in inside:
        if isinstance(each, dict):
            yield from _parts(inner, each, spelled_out)


def _named(schema):
    return schema.get("$ref", "").rpartition("/")[2]


def command_facts(command, name):
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in command.params:
        is_argument = parameter in arguments
        spellings = [f"argument {arguments.index(parameter) + 1}"] if is_argument else parameter.opts
        for spelling in [*spellings, *parameter.secondary_opts]:
            yield f"{name} takes {spelling}"
        if parameter.required:
            yield f"{name}{NEEDS}{spellings[0]}"
        if parameter.envvar:
            yield f"{name} reads {parameter.envvar}"
        for choice in getattr(parameter.type, "choices", ()):
            yield f"{name} takes {spellings[0]} = {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from command_facts(command.get_command(context, each), f"{name} {each}")


if __name__ == "__main__":
    facts = offered()
    if broken := breaks(released(), facts):
        sys.exit("\n".join(["This would break programs written against a release:", *broken]))
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(facts)))
