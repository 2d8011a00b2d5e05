"""Shows a stream as it is stored, with no fold. Only genuine events decide who may see behind a seal."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, cast

import msgspec
from msgspec import Raw

from events.entry import Entry, Envelope, UnreadableEvent, entry_json, read_event, tail
from events.event import Event, PlayerId, SealedEvent, Wanted
from events.formats import FIRST_FORMAT, LATEST_FORMAT
from events.game import (
    GameEnded,
    GameStarted,
    PlayerJoined,
    TilesDrawn,
    TilesMoved,
    TilesReturned,
    TilesSwapped,
)
from events.store.streams import StoredStream
from projections.stream_kinds import Kind

_decode_object = msgspec.json.Decoder(dict).decode
_decode_envelope = msgspec.json.Decoder(Envelope[dict[str, Any]]).decode


def genuine_events(stored: StoredStream, types: Collection[type[Wanted]]) -> dict[int, Wanted]:
    """Those of exactly these types, by `seq`, with their seals closed."""
    tails, found = _tails(types), {}
    for seq, genuine in stored.genuine.items():
        if genuine.entry.body.endswith(tails):
            with suppress(UnreadableEvent):  # A later release wrote it.
                found[seq] = cast("Wanted", read_event(Entry(seq, genuine.entry.body)))
    return found


def is_of_kind(stored: StoredStream, kind: Kind[Any]) -> bool:
    if stored.entries and stored.is_intact:
        return stored.entries[-1].body.endswith(_tails(kind.event_types))
    return _holds(stored, kind.event_types) if stored.genuine else stored.kind == kind.name


def format_of(stored: StoredStream) -> int:
    """As the first event has it, genuine or not, so that a verifier goes on to find any damage."""
    try:
        stated = _decode_envelope(stored.entries[0].body).data["format"]
    except (ValueError, RecursionError, LookupError):
        return FIRST_FORMAT
    is_genuine = type(stated) is int and 1 in stored.genuine
    return int(stated) if is_genuine or stated == LATEST_FORMAT else FIRST_FORMAT


def is_open_to_all(stored: StoredStream, kind: Kind[Any]) -> bool:
    """Whether the server is known to have ended it. No damage can forge that, since it takes a signature."""
    return _holds(stored, kind.opened_by)


def is_disputable(stored: StoredStream) -> bool:
    """Whether this is a finished game in which only the play is in doubt, and no seat or dispute."""
    marks = [*genuine_events(stored, [GameStarted]), *genuine_events(stored, [GameEnded])]
    if len(marks) != 2 or len(stored.entries) != stored.last_seq:
        return False
    started, ended = marks
    return all(seq in stored.genuine or started < seq < ended for seq in range(1, stored.last_seq + 1))


def seated(stored: StoredStream) -> list[PlayerJoined]:
    return list(genuine_events(stored, [PlayerJoined]).values())


def shown_entries(
    stored: StoredStream, kind: Kind[Any], viewer: PlayerId | None, after: int = 0
) -> list[Raw]:
    is_open = is_open_to_all(stored, kind)
    own = _own_seals(stored, viewer) if viewer and not is_open else ()
    has_secrets = issubclass(kind.begins_with, SealedEvent) and not is_open
    shown = []
    for entry in stored.entries:
        if entry.seq > after:
            genuine = stored.genuine.get(entry.seq)
            as_json = entry if genuine and genuine.fits_seal else _damaged_as_json(entry, kind, has_secrets)
            opened = entry.seq in own or (is_open and bool(genuine or not _is_misfiled(entry, stored.id)))
            shown.append(Raw(entry_json(as_json, opened=opened)))
    return shown


def _own_seals(stored: StoredStream, viewer: PlayerId) -> set[int]:
    """What does not fit its seal could be another's tiles."""
    seats = [joined.seat for joined in seated(stored) if joined.player == viewer]
    types: list[type[TilesMoved]] = [TilesDrawn, TilesSwapped, TilesReturned]
    moves = genuine_events(stored, types)
    return {seq for seq, moved in moves.items() if moved.seat in seats and stored.genuine[seq].fits_seal}


def _is_misfiled(damaged: Entry, stream: str) -> bool:
    """It may be a draw from a game that is still in play."""
    try:
        return bool(_decode_object(damaged.body).get("stream", stream) != stream)
    except (ValueError, RecursionError):
        return False


def _holds(stored: StoredStream, types: Collection[type[Event]]) -> bool:
    tails = _tails(types)
    return any(genuine.entry.body.endswith(tails) for genuine in reversed(stored.genuine.values()))


def _tails(types: Collection[type[Event]]) -> tuple[bytes, ...]:
    return tuple(tail(wanted.__name__) for wanted in types)


def _damaged_as_json(entry: Entry, kind: Kind[Any], has_secrets: bool) -> Entry:
    if has_secrets:
        return Entry(entry.seq, _if_public(entry.body, kind))
    opened = None if entry.opened is None else _object_or_string(entry.opened)
    return Entry(entry.seq, _object_or_string(entry.body), opened)


def _if_public(damaged: bytes, kind: Kind[Any]) -> bytes:
    """Bytes that have lost the form of a public event may have come from behind a seal, and are withheld.

    A doubtful ending goes into a string. A verifier would believe it, and blame the closed seals.
    """
    try:
        envelope = _decode_envelope(damaged)
    except (ValueError, RecursionError):
        return msgspec.json.encode(f"{len(damaged)} damaged bytes, withheld while the seals are closed")
    is_ending = any(envelope.type == ending.__name__ for ending in kind.opened_by)
    return _as_string(damaged) if is_ending else damaged


def _object_or_string(damaged: bytes) -> bytes:
    """Bytes that are no JSON object go into a string, so that the answer around them can still be read."""
    try:
        _decode_object(damaged)
    except (ValueError, RecursionError):
        return _as_string(damaged)
    return damaged


def _as_string(damaged: bytes) -> bytes:
    return msgspec.json.encode(damaged.decode(errors="backslashreplace"))
