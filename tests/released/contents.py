"""Lists what this code can store and a backup does not hold: event types, optional fields and tables."""

from zipfile import ZipFile

from msgspec import Struct, inspect
from msgspec.structs import fields

from events.catalogue import EVENT_TYPES
from events.entry import Entry, read_event
from service.backup.archive import member, open_backup


def missing_from(backup, tables):
    """`tables` are the names of those that a database has today."""
    with open_backup(backup) as opened:
        empty = {f"table {name}" for name in tables if not opened.manifest.rows_of(name)}
    return sorted(empty | possible() - {use for event in events_in(backup) for use in uses(event)})


def possible():
    """Each type, each optional field, and both sides of each field that may be null."""
    found, waiting = set(), list(inspect.multi_type_info(EVENT_TYPES.values()))
    while waiting:
        match waiting.pop():
            case inspect.StructType(cls=kind, fields=members) if kind.__name__ not in found:
                found.add(kind.__name__)
                for each in members:
                    found.add(f"{kind.__name__}.{each.name}")
                    if each.required and getattr(each.type, "includes_none", False):
                        found.add(f"{kind.__name__}.{each.name} null")
                    waiting.append(each.type)
            case inspect.UnionType(types=types):
                waiting += types
            case inspect.CollectionType(item_type=item):
                waiting.append(item)
    return found


def uses(value):
    """A field counts if it is stored, and is not an empty list."""
    if isinstance(value, tuple):
        for item in value:
            yield from uses(item)
    elif isinstance(value, Struct):
        yield (name := type(value).__name__)
        for field in fields(value):
            if (held := getattr(value, field.name)) not in (field.default, ()):
                yield f"{name}.{field.name}" + " null" * (held is None)
                yield from uses(held)


def events_in(backup):
    with ZipFile(backup) as archive:
        rows = archive.read(member("events")).decode().splitlines()
    for row in rows:
        _, seq, body, opened = row.split("\t")[:4]
        yield read_event(Entry(int(seq), _bytes(body), _bytes(opened)))


def _bytes(copied):
    """From Postgres's COPY text."""
    return None if copied == r"\N" else bytes.fromhex(copied.removeprefix(r"\\x"))
