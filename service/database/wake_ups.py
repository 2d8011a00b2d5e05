"""Tells the other servers, in batches, that something has changed. It may be lost, so listeners also poll."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeAlias

from events.store.database import Connection
from service.database import DATABASE_AWAY, connect

CHANNEL = "vortejo"
BATCH_SECONDS = 0.03
QUIET_SECONDS = 5  # After this long with nothing to send, the connection is tested.
KEYS_A_PAYLOAD = 200  # A payload holds under 8,000 bytes.

Listener: TypeAlias = Callable[[Collection[str] | None], None]  # None: anything may have changed

log = logging.getLogger(__name__)


class WakeUps:
    def __init__(self, url: str) -> None:
        self.listening = asyncio.Event()
        self._url = url
        self._sender = secrets.token_hex(4)
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)
        self._unsent: defaultdict[str, set[str]] = defaultdict(set)
        self._wake = asyncio.Event()

    def on(self, topic: str, listener: Listener) -> None:
        """Hear what other servers send on a topic."""
        self._listeners[topic].append(listener)

    def send(self, topic: str, key: str) -> None:
        self._unsent[topic].add(key)
        self._wake.set()

    async def run(self) -> None:
        while True:
            try:
                await self._listen(await connect(self._url))
            except DATABASE_AWAY as error:
                log.debug("Wake-ups are paused: %r", error)
            except Exception:
                log.exception("Some wake-ups were lost")
            await asyncio.sleep(0.5)

    async def _listen(self, connection: Connection) -> None:
        try:
            connection.add_termination_listener(lambda _: self._wake.set())
            await connection.add_listener(CHANNEL, lambda _c, _pid, _channel, text: self._hear(str(text)))
            self.listening.set()
            self._assume_anything()
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(QUIET_SECONDS):
                        await self._wake.wait()
                self._wake.clear()
                await self._send_all(connection)
                await asyncio.sleep(BATCH_SECONDS)
        finally:
            self.listening.clear()
            connection.terminate()
            self._assume_anything()

    async def _send_all(self, connection: Connection) -> None:
        payloads = []
        for topic, unsent in self._unsent.items():
            keys = list(unsent)
            for start in range(0, len(keys), KEYS_A_PAYLOAD):
                payloads.append(" ".join([topic, self._sender, *keys[start : start + KEYS_A_PAYLOAD]]))
        self._unsent.clear()
        await connection.execute(
            "SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload",
            CHANNEL,
            payloads,
            timeout=QUIET_SECONDS,
        )

    def _hear(self, payload: str) -> None:
        match payload.split():
            case [topic, sender, *keys] if sender != self._sender:
                for listener in self._listeners.get(topic, ()):
                    listener(keys or None)

    def _assume_anything(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener(None)
