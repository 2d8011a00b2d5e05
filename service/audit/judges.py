"""Has records judged, in worker processes if there are enough of them, and gets the word lists for that."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from events.notes import Verifier
from projections.verify.verdict import Faulty
from service.audit.judging import Case, Finding, Judge, Outcome, Unreadable, WordsNeeded
from service.audit.server import Server
from service.audit.word_lists import download_lines
from service.client.remote import BadAnswer
from service.clock import system_clock
from service.errors import Unusable
from service.whole_file import whole_file
from service.worker_pool.pool import WorkerFailed, WorkerPool

JUDGING_SECONDS = 600  # for one batch


class Judges:
    def __init__(self, server: Server, key: Verifier, folder: Path, processes: int) -> None:
        """With one process, it is this one. `folder` is for this audit alone."""
        self._server = server
        self._key = key
        self._folder = folder
        self._workers = WorkerPool(size=processes, seconds=JUDGING_SECONDS) if processes > 1 else None
        self._downloading = asyncio.Lock()

    async def judge(self, cases: Sequence[Case]) -> dict[str, Finding | Unreadable]:
        found: dict[str, Finding | Unreadable] = {}
        while cases := [case for case in cases if case.stream not in found]:
            for case, outcome in zip(cases, await self._run(cases), strict=True):
                if not isinstance(outcome, WordsNeeded):
                    found[case.stream] = outcome
                    continue
                try:
                    await self._fetch_words(outcome.hash)
                except BadAnswer as error:
                    detail = f"Its word list cannot be had: {error.why}."
                    found[case.stream] = Faulty("withheld", 1, detail).fault
        return found

    async def aclose(self) -> None:
        if self._workers:
            await self._workers.close()

    async def _run(self, cases: Sequence[Case]) -> list[Outcome]:
        task = Judge(cases, self._key, self._folder, system_clock())
        if self._workers is None:
            return task.run()
        try:
            with suppress(WorkerFailed):  # The pool starts another.
                return await self._workers.run(task)
            return await self._workers.run(task)
        except WorkerFailed as failure:
            advice = "The same command goes on from here, and needs no worker with --processes 1."
            raise Unusable(f"Records could not be verified: {failure}. {advice}") from None

    async def _fetch_words(self, sha256: str) -> None:
        async with self._downloading:
            if not (path := self._folder / sha256).exists():
                lines = await download_lines(self._server.remote, self._server.root, sha256)
                with whole_file(path) as file:
                    file.write(lines)
