"""Checks every stream that is due, in a fixed order, while the next ones are fetched and judged."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing

from projections.verify.record_file import RecordTooNew
from projections.verify.verdict import Faulty
from service.audit.allowed_words import require_uninvolved
from service.audit.derived_ratings import DerivedRatings
from service.audit.gifts import require_givers_entitled
from service.audit.judging import Finding, Sound
from service.audit.league_pages import require_seasons_shown
from service.audit.leagues import require_formed, require_promotions
from service.audit.notebook import Notebook
from service.audit.record_reader import RecordReader, in_batches
from service.audit.report import Observer, Report
from service.audit.rulings import require_entitled
from service.audit.standings import require_standings
from service.audit.streams import Streams, require_sound
from service.audit.tournaments import require_paired

SAVE_SECONDS = 5

# By kind of stream, what one record cannot show. Each raises `Faulty`, and may `consult` other streams.
ACROSS_STREAMS: Mapping[str | None, Sequence[Callable[[Sound, Streams], Awaitable[None]]]] = {
    "game": [require_entitled, require_paired, require_givers_entitled, require_uninvolved],
    "tournament": [require_entitled, require_standings, require_formed],
    "league": [require_entitled, require_promotions, require_seasons_shown],
}


class Checking:
    def __init__(self, records: RecordReader, notebook: Notebook, report: Report) -> None:
        self._records = records
        self._notebook = notebook
        self._report = report
        self._ratings = DerivedRatings(notebook)
        self._consulted: set[str] = set()

    async def check_due(self, observer: Observer, batches_ahead: int) -> None:
        notebook, report = self._notebook, self._report
        due, done, saved = notebook.due(), 0, time.monotonic()
        try:
            async with aclosing(self._findings(due, batches_ahead)) as findings:
                async for stream, finding in findings:
                    await self._check(stream, finding)
                    if time.monotonic() > saved + SAVE_SECONDS:
                        notebook.save()
                        saved = time.monotonic()
                    observer.progress("Verifying records", done := done + 1, len(due))
        finally:
            notebook.save()
        report.consulted = len(self._consulted.difference(due))
        report.unread = notebook.count() - len(due) - report.consulted

    async def _findings(self, due: Sequence[str], ahead: int) -> AsyncGenerator[tuple[str, Finding], None]:
        batches, reading = in_batches(due), deque[asyncio.Task[dict[str, Finding]]]()
        try:
            while True:
                while len(reading) < ahead and (batch := next(batches, None)):
                    reading.append(asyncio.create_task(self._records.findings(batch)))
                if not reading:
                    return
                for each in (await reading.popleft()).items():
                    yield each
        finally:
            for task in reading:
                task.cancel()
            await asyncio.gather(*reading, return_exceptions=True)

    async def _check(self, stream: str, finding: Finding) -> None:
        report, streams = self._report, Streams(self._records, self._notebook.last_judged(stream))
        try:
            sound = require_sound(finding)
            for check in ACROSS_STREAMS.get(sound.verdict.kind, ()):
                await check(sound, streams)
        except Faulty as faulty:
            streams.faults[stream] = faulty.fault
        except RecordTooNew:
            report.too_new.append(stream)
        else:
            self._note_sound(stream, sound, streams)
        finally:
            report.stream_faults.update(streams.faults)
            for at_fault in streams.faults:
                self._notebook.note_fault(at_fault)
        self._consulted |= streams.read

    def _note_sound(self, stream: str, sound: Sound, streams: Streams) -> None:
        self._ratings.add(stream, sound)
        self._report.verified[str(sound.verdict.kind)] += 1
        for code in sound.left_open:
            self._report.unchecked[code] += 1
            self._report.examples.setdefault(code, stream)
        # It stays due if a check had to do without another stream, or its end has yet to reach the ledger.
        if not streams.faults and sound.left_open.isdisjoint({"newer", "overdue"}):
            self._notebook.settle(stream, streams.followed)
