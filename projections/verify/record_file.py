"""Reads the text of a record file, leaving its events for the verifier to judge."""

import json
from typing import Any

import msgspec

from dictionaries.rows import excerpt
from events.formats import LATEST_FORMAT
from projections.record import LedgerProof, Record, Stamp, Witnessed
from projections.verify.strict_json import Ambiguous, unique_keys

# A game of 1,000 turns has about 3,000 events in under 2 MB. The rest is room for an editor's indentation.
LARGEST_RECORD = 16_000_000
MOST_EVENTS = 10_000
MOST_KEYS = 100
MOST_ATTESTATIONS = 1000  # stamps, and cosigned checkpoints
MOST_VALUES = 1_000_000


class UnreadableRecord(ValueError):
    """The text is no record. The message names the cause and reads well after the file's name."""


class RecordTooNew(UnreadableRecord):
    """A later release wrote it. That is no sign of a fault."""


class _Object(list[tuple[str, Any]]):
    """A JSON object's fields, repeats included."""


def parse_record(text: str) -> Record:
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise UnreadableRecord("it holds far more than any record does")
    try:
        record = _as_served(text) or _strictly_read(text)
    except json.JSONDecodeError as error:
        raise UnreadableRecord(_why_not_json(text, error)) from None
    except RecursionError:
        raise UnreadableRecord("it is nested too deeply to be a record") from None
    except (msgspec.DecodeError, Ambiguous, UnicodeError) as error:
        raise UnreadableRecord(f"it is not a well-formed record: {error}") from None
    if not 1 <= len(record.events) <= MOST_EVENTS:
        raise UnreadableRecord(f"it has {len(record.events):,} events, and a record has 1 to {MOST_EVENTS:,}")
    if len(record.earlier_keys) > MOST_KEYS or len(record.receipts) > MOST_EVENTS:
        raise UnreadableRecord("it has more keys or receipts than any record does")
    if max(len(record.stamps), len(record.witnessed or ())) > MOST_ATTESTATIONS:
        raise UnreadableRecord(f"it has more than {MOST_ATTESTATIONS:,} stamps or cosigned checkpoints")
    return record


def too_new(stated: int) -> str:
    return f"too new: upgrade Vortejo. It has format {stated}, and this release reads up to {LATEST_FORMAT}"


def _as_served(text: str) -> Record | None:
    """A text that is written back as it came has no field twice, and none that is unknown."""
    try:
        record = msgspec.json.decode(text, type=Record)
        is_plain = 1 <= record.format <= LATEST_FORMAT and msgspec.json.encode(record) == text.encode()
    except (ValueError, RecursionError):
        return None
    return record if is_plain else None


def _strictly_read(text: str) -> Record:
    _require_shape(json.loads(text, object_pairs_hook=_Object, parse_int=_short_integer))
    return msgspec.json.decode(text, type=Record)


def _short_integer(digits: str) -> int:
    """Python refuses very long numbers, and this first reading needs only that of `format`."""
    return int(digits[:20])


def _require_shape(whole: object) -> None:
    fields = unique_keys(whole) if isinstance(whole, _Object) else {}
    if "format" not in fields or "events" not in fields:
        raise UnreadableRecord("it is JSON, but not a record, which has the fields `format` and `events`")
    if type(fields["format"]) is int and fields["format"] > LATEST_FORMAT:
        raise RecordTooNew(f"it is {too_new(fields['format'])}")
    if type(fields["format"]) is int and fields["format"] < 1:
        raise UnreadableRecord(f"it has format {fields['format']}, which no release has written")
    _require_known(fields, Record)
    for name, shape in ("ledger", LedgerProof), ("witnessed", Witnessed), ("stamps", Stamp):
        value = fields.get(name)
        for each in value if type(value) is list else [value]:
            if isinstance(each, _Object):
                _require_known(unique_keys(each), shape)
    _require_unique(fields.get("stamps"))


def _require_unique(value: object) -> None:
    if isinstance(value, list):
        for inner in unique_keys(value).values() if isinstance(value, _Object) else value:
            _require_unique(inner)


def _require_known(fields: dict[str, Any], shape: type[msgspec.Struct]) -> None:
    for name in fields:
        if name not in shape.__struct_fields__:
            raise UnreadableRecord(f"it has a field {excerpt(name)}, which this release does not know")


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    match text.lstrip()[:1]:
        case "":
            return "it is empty"
        case "<":
            return "it is a web page, not a record; save the game's record file instead"
        case "{" if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            return "it stops before the record's end; download it again"
        case "{":
            return f"its JSON is broken in line {error.lineno}, column {error.colno}"
    return f"it is not a record, which is a JSON object: it begins with {excerpt(text.lstrip()[:200], 20)}"
