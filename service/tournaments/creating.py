"""Begins a tournament or a league with its name and description, once however often it is asked for."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from events.entry import read_entry, read_event
from events.event import Event, PlayerId
from events.instant import Instant
from events.store.database import Database
from events.store.texts import drop_text, keep_text, read_texts
from games.refusals import Refusal
from service.log.journal import Journal, Stored, StreamExists
from service.log.retries import IdempotencyKeyReused, append_holding
from service.tournaments.appointments import State


class Texts(Struct, frozen=True):
    """As they were typed, or as their hashes."""

    name: str
    description: str | None


# The first events, from the texts' hashes, another secret than the request's if one is given, and the time.
Beginning: TypeAlias = Callable[[Texts, str | None, Instant], Sequence[Event]]


async def begin_once(
    db: Database,
    journal: Journal[State],
    stream: str,
    by: PlayerId,
    typed: Texts,
    first: Beginning,
    now: Instant,
) -> Stored[State]:
    name = await keep_text(db, typed.name, by)
    hashes = Texts(name, typed.description and await keep_text(db, typed.description, by))
    try:
        return await journal.begin(stream, first(hashes, None, now), now)
    except (Refusal, StreamExists) as error:
        for text in filter(None, (hashes.name, hashes.description)):
            await drop_text(db, text)
        if isinstance(error, Refusal):
            raise
    return await _begun_before(db, journal, stream, typed, first)


async def _begun_before(
    db: Database, journal: Journal[State], stream: str, typed: Texts, first: Beginning
) -> Stored[State]:
    entries = await journal.entries(stream)
    folded, append = journal.fold(stream, entries), append_holding(entries, 1)
    terms = folded.state.terms
    asked = {terms.name: typed.name}
    if terms.description and terms.description == folded.state.description:  # An edit deletes the text.
        asked[terms.description] = typed.description or ""
    kept = {text_hash: free.text for text_hash, free in (await read_texts(db, asked)).items()}
    same_texts = kept == asked and bool(typed.description) == bool(terms.description)
    hashes, at = Texts(terms.name, terms.description), read_entry(append[0]).at
    if not same_texts or first(hashes, folded.state.secret, at) != [*map(read_event, append)]:
        raise IdempotencyKeyReused
    return await journal.recall(folded, append)
