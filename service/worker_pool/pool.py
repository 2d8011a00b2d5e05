"""Keeps a bounded number of worker processes, each started on first need and replaced if it fails."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Hashable
from contextlib import suppress

from service.worker_pool.tasks import LENGTH, Message, Preparation, Result, Task, framed

PREPARING_SECONDS = 180  # The first task with a word list may have to compile the move search.


class WorkerFailed(Exception):
    """A worker crashed, hung or could not start. It is gone, and the next task gets another."""


class Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self._prepared: set[Hashable] = set()

    async def run(self, task: Task[Result], needs: Preparation | None, seconds: int) -> Result:
        message = Message(None, task, seconds)
        if needs and needs.key not in self._prepared:
            message = Message(needs.make(), task, PREPARING_SECONDS)
            self._prepared.add(needs.key)
        result: Result = pickle.loads(await self._exchange(message))
        return result

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def _exchange(self, message: Message) -> bytes:
        to_worker, from_worker = self.process.stdin, self.process.stdout
        assert to_worker
        assert from_worker
        try:
            async with asyncio.timeout(message.seconds):
                to_worker.write(framed(message))
                [length] = LENGTH.unpack(await from_worker.readexactly(LENGTH.size))
                return await from_worker.readexactly(length)
        except TimeoutError:
            raise WorkerFailed(f"worker {self.process.pid} gave no answer in {message.seconds} s") from None
        except (asyncio.IncompleteReadError, ConnectionError, RuntimeError):  # uvloop's, for a closed pipe
            raise WorkerFailed(f"worker {self.process.pid} ended without an answer") from None


class WorkerPool:
    """Tasks are served in the order in which they come. One that raises ends its worker, with a traceback."""

    def __init__(self, *, size: int, seconds: int, niceness: int = 0, keep_idle: bool = True) -> None:
        self.seconds = seconds
        self.running: set[Worker] = set()
        self._niceness = niceness
        self._keep_idle = keep_idle
        self._places = asyncio.Semaphore(size)
        self._idle: list[Worker] = []

    @property
    def is_empty(self) -> bool:
        return not self.running

    async def run(self, task: Task[Result], needs: Preparation | None = None) -> Result:
        async with self._places:
            worker = self._take_idle() or await self._start_worker()
            try:
                result = await worker.run(task, needs, self.seconds)
            except BaseException:
                await self._end_worker(worker)
                raise
            if self._keep_idle:
                self._idle.append(worker)
            else:
                await self._end_worker(worker)
            return result

    async def close(self) -> None:
        await asyncio.gather(*map(self._end_worker, self.running))

    def _take_idle(self) -> Worker | None:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            self.running.discard(worker)
        return None

    async def _start_worker(self) -> Worker:
        command = sys.executable, "-P", "-m", "service.worker_pool.worker", str(self._niceness)
        try:
            # In a session of its own, it is not interrupted by a Ctrl-C that is meant for the server.
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        except OSError as error:
            raise WorkerFailed(f"no worker could be started: {error}") from error
        worker = Worker(process)
        self.running.add(worker)
        return worker

    async def _end_worker(self, worker: Worker) -> None:
        await worker.end()
        self.running.discard(worker)
