"""Both ends of the line by which a worker asks the follower's process to catch up.

A line is a pair of datagram sockets, and any message may be lost. A worker that gets no answer does the
work itself, which is safe for the same reason that several servers are.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from socket import socket

import msgspec
from msgspec import Struct

ANSWER_SECONDS = 1
LONGEST_MESSAGE = 2048

log = logging.getLogger(__name__)


class _Question(Struct, frozen=True):
    ticket: int
    models: list[str]  # With none, it asks for the ledger alone.


class _Answer(Struct, frozen=True):
    ticket: int | None  # None: nobody asked, but some read models have caught up
    is_settled: bool = True


class FollowerLine:
    """A worker's end."""

    def __init__(self, end: socket, on_catching_up: Callable[[], None]) -> None:
        self.is_answering = False
        self._end = end
        self._on_catching_up = on_catching_up
        self._tickets = count(secrets.randbits(60))  # The line may hold answers to a worker that has died.
        self._waiting: dict[int | None, asyncio.Future[bool]] = {}
        self._heard = 0

    async def run(self) -> None:
        try:
            with _hearing(self._end, self._hear):
                await asyncio.Future()
        finally:
            self.is_answering = False

    async def ask(self, models: Collection[str]) -> bool:
        """True once the ledger and these models hold all that was committed before the call."""
        if not self.is_answering:
            return False
        ticket, heard = next(self._tickets), self._heard
        answer = self._waiting[ticket] = asyncio.get_running_loop().create_future()
        try:
            _send(self._end, _Question(ticket, list(models)))
            await asyncio.wait([answer], timeout=ANSWER_SECONDS)
        finally:
            self._waiting.pop(ticket, None)
        if self._heard == heard:
            self.is_answering = False
        return answer.done() and answer.result()

    def _hear(self, message: bytes) -> None:
        answer = msgspec.json.decode(message, type=_Answer)
        if answer.is_settled:
            self.is_answering, self._heard = True, self._heard + 1
        if answer.ticket is None:
            self._on_catching_up()
        elif waiting := self._waiting.pop(answer.ticket, None):
            waiting.set_result(answer.is_settled)


async def answer_lines(
    ends: Sequence[socket],
    settle: Callable[[Collection[str]], Awaitable[None]],
    listeners: list[Callable[[], None]],
) -> None:
    """The follower's ends. Each worker also hears whenever the `listeners` are called."""

    async def answer(end: socket, question: _Question) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await settle(question.models)
        except Exception as error:  # The worker will meet it too, and can tell its client.
            log.debug("Left to a worker: %r", error)
            _send(end, _Answer(question.ticket, is_settled=False))
        else:
            _send(end, _Answer(question.ticket))

    def hear(end: socket, message: bytes) -> None:
        answering.create_task(answer(end, msgspec.json.decode(message, type=_Question)))

    async with asyncio.TaskGroup() as answering:
        with ExitStack() as stack:
            for end in ends:
                stack.enter_context(_hearing(end, partial(hear, end)))
                listeners.append(partial(_send, end, _Answer(None)))
            await asyncio.Future()


@contextmanager
def _hearing(end: socket, hear: Callable[[bytes], None]) -> Iterator[None]:
    def hear_all() -> None:
        with suppress(BlockingIOError):
            while True:
                hear(end.recv(LONGEST_MESSAGE))

    loop = asyncio.get_running_loop()
    end.setblocking(False)
    loop.add_reader(end.fileno(), hear_all)
    try:
        yield
    finally:
        loop.remove_reader(end.fileno())


def _send(end: socket, message: _Question | _Answer) -> None:
    with suppress(OSError):  # The line is full, since nobody reads its other end.
        end.send(msgspec.json.encode(message))
