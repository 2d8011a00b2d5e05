"""Finds and words the facts that notices of tournaments and leagues hold."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from events.entry import Entry, UnreadableEvent, read_entry
from events.event import Event
from events.instant import DAY, HOUR, MINUTE
from events.store.database import Database
from events.tournament import TournamentCreated
from projections.news.telling import in_tournament
from projections.notices import Notice
from projections.view import Person, marked_name

MOST_NAMED = 12

_UNITS = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


async def with_tournaments(db: Database, notices: Sequence[Notice]) -> Sequence[Notice]:
    """Each notice about a tournament's game gains that tournament's name."""
    firsts = await first_events(db, {notice.tournament for notice in notices if notice.tournament})
    terms: dict[str | None, TournamentCreated] = {
        stream: first for stream, first in firsts.items() if isinstance(first, TournamentCreated)
    }
    return [in_tournament(it, terms[it.tournament]) if it.tournament in terms else it for it in notices]


async def first_events(db: Database, streams: Collection[str]) -> dict[str, Event]:
    """Those that can be read, by stream."""
    if not streams:
        return {}
    firsts = {}
    for stream, body in await db.fetch(
        "SELECT stream, body FROM events WHERE stream = ANY($1::text[]) AND seq = 1", list(streams)
    ):
        with suppress(UnreadableEvent):
            firsts[stream] = read_entry(Entry(1, body)).event
    return firsts


def title_in_words(title: str, notice: Notice) -> str:
    """The divisions of a league all have its name."""
    if notice.league in (None, notice.stream):
        return title
    return f"{title} (season {notice.season}, division {notice.division})"


def names_in_words(people: Sequence[Person]) -> str:
    names = [marked_name(person) for person in people]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return _joined(names)


def length_in_words(seconds: int) -> str:
    return _joined([f"{count} {unit}{'' if count == 1 else 's'}" for count, unit in parts_of_length(seconds)])


def parts_of_length(seconds: int) -> Iterator[tuple[int, str]]:
    """How many days, hours, minutes and seconds, leaving out those of which there are none."""
    for size, unit in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            yield count, unit


def _joined(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
