"""Keeps a bounded number of worker processes, each started on first need and replaced if it fails."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec

from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped_words
from service.bots.errands import LENGTH, Errand, Order, framed
from service.lexicon import Lexicon

FIRST_SECONDS = 180  # A worker's first errand with a word list may have to compile the move search.


class WorkerFailed(Exception):
    """A worker crashed, hung or could not start. It is gone, and the next errand gets another."""


class Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self._word_lists: set[str] = set()

    async def ask(self, errand: Errand, words: WordGraph, seconds: int) -> bytes:
        order = Order(errand, None, seconds)
        if words.hash not in self._word_lists:
            order = Order(errand, None if shipped_words(words.hash) else words.to_bytes(), FIRST_SECONDS)
            self._word_lists.add(words.hash)
        orders, answers = self.process.stdin, self.process.stdout
        assert orders
        assert answers
        try:
            async with asyncio.timeout(order.seconds):
                orders.write(framed(msgspec.msgpack.encode(order)))
                [length] = LENGTH.unpack(await answers.readexactly(LENGTH.size))
                return await answers.readexactly(length)
        except TimeoutError:
            raise WorkerFailed(f"worker {self.process.pid} gave no answer in {order.seconds} s") from None
        except (asyncio.IncompleteReadError, ConnectionError, RuntimeError):  # uvloop's, for a closed pipe
            raise WorkerFailed(f"worker {self.process.pid} ended without an answer") from None

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class Crew:
    """Errands are served in the order of their coming."""

    def __init__(self, lexicon: Lexicon, *, size: int, seconds: int, niceness: int) -> None:
        self.seconds = seconds
        self.workers: set[Worker] = set()
        self._lexicon = lexicon
        self._niceness = niceness
        self._places = asyncio.Semaphore(size)
        self._idle: list[Worker] = []

    async def run(self, errand: Errand) -> bytes:
        """The worker's answer, as JSON."""
        words = await self._lexicon.words(errand.language.pin.hash)
        async with self._places:
            worker = self._rested() or await self._hire()
            try:
                answer = await worker.ask(errand, words, self.seconds)
            except BaseException:
                await self._dismiss(worker)
                raise
            self._idle.append(worker)
            return answer

    async def close(self) -> None:
        await asyncio.gather(*map(self._dismiss, self.workers))

    def _rested(self) -> Worker | None:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            self.workers.discard(worker)
        return None

    async def _hire(self) -> Worker:
        command = sys.executable, "-P", "-m", "service.bots.worker", str(self._niceness)
        try:
            # In a session of its own, it is not interrupted by a Ctrl-C that is meant for the server.
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        except OSError as error:
            raise WorkerFailed(f"no worker could be started: {error}") from error
        worker = Worker(process)
        self.workers.add(worker)
        return worker

    async def _dismiss(self, worker: Worker) -> None:
        await worker.end()
        self.workers.discard(worker)
