"""Stands between one server and Postgres, and breaks a connection at a chosen statement."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from events.store.locks import Lock
from service.postgres.layout import NAME, PORT, SOCKET

# What a server sends at the moments that matter. An append is one statement, which commits by itself.
APPEND = b'"prev":"'
COMMIT = b"COMMIT;"
LEDGER_LOCK = Lock.LEDGER.to_bytes(8)
KEYS_LOCK = Lock.KEYS.to_bytes(8)  # taken on connecting to append

READY = b"Z\0\0\0\x05"  # ReadyForQuery, without the last byte, which tells the transaction's state
CHUNK = 2**16


class Link:
    """One connection, as a pair of sockets."""

    def __init__(self, server: asyncio.StreamWriter, postgres: asyncio.StreamWriter) -> None:
        self.server = server
        self.postgres = postgres
        self.muted = False  # whether Postgres's answers are dropped
        self.answered = asyncio.Event()

    async def send_unheard(self, statement: bytes) -> None:
        self.muted = True
        await self.send(statement)

    async def send(self, statement: bytes) -> None:
        """Returns once Postgres has carried the statement out, or has gone."""
        self.answered.clear()
        if not self.postgres.is_closing():
            self.postgres.write(statement)
            await self.answered.wait()

    def cut(self) -> None:
        self.server.transport.abort()
        self.postgres.transport.abort()
        self.answered.set()


Mishap: TypeAlias = Callable[[Link, bytes], Awaitable[None]]  # It gets the statement in Postgres's place.


class Proxy:
    def __init__(self, folder: Path, postgres: Path) -> None:
        self.url = f"postgresql://{NAME}@/{NAME}?host={folder}&port={PORT}"
        self._folder = folder
        self._postgres = postgres
        self._links: set[Link] = set()
        self._trap: tuple[bytes, Mishap, asyncio.Future[None]] | None = None

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        self._folder.mkdir(0o700)
        listener = await asyncio.start_unix_server(self._relay, self._folder / SOCKET)
        try:
            yield
        finally:
            listener.close()
            self.cut_all()

    def cut_all(self) -> None:
        for link in self._links:
            link.cut()

    async def at_next(self, marker: bytes, mishap: Mishap) -> None:
        """Returns once a statement with this marker has met its mishap."""
        over = asyncio.get_running_loop().create_future()
        self._trap = marker, mishap, over
        try:
            await over
        finally:
            self._trap = None

    async def _relay(self, questions: asyncio.StreamReader, server: asyncio.StreamWriter) -> None:
        try:
            answers, postgres = await asyncio.open_unix_connection(self._postgres / SOCKET)
        except OSError:
            server.transport.abort()
            return
        link = Link(server, postgres)
        self._links.add(link)
        await asyncio.gather(self._pass_questions(questions, link), self._pass_answers(answers, link))
        self._links.discard(link)

    async def _pass_questions(self, questions: asyncio.StreamReader, link: Link) -> None:
        with suppress(OSError):
            while (data := await questions.read(CHUNK)) and not link.postgres.is_closing():
                if self._trap and self._trap[0] in data:
                    (_, mishap, over), self._trap = self._trap, None
                    await mishap(link, data)
                    if not over.done():
                        over.set_result(None)
                else:
                    link.postgres.write(data)
        link.cut()

    async def _pass_answers(self, answers: asyncio.StreamReader, link: Link) -> None:
        with suppress(OSError):
            while data := await answers.read(CHUNK):
                if not link.muted and not link.server.is_closing():
                    link.server.write(data)
                if data[:-1].endswith(READY):
                    link.answered.set()
        link.cut()
