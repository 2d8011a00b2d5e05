"""Hands a push to a push service, within a bounded time, and says what its answer means."""

import asyncio
import socket
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum
from http import HTTPStatus
from typing import Any, TypeAlias

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from msgspec import Struct
from yarl import URL

from events.instant import Instant, moment
from service.bills import BilledThreads
from service.push.endpoints import is_public_address
from service.witness_client.address import origin_of

ANSWER_SECONDS = 10
AT_ONCE = 256

LookUp: TypeAlias = Callable[[str, int, int, int], Sequence[tuple[Any, ...]]]  # like `socket.getaddrinfo`


class Outcome(Enum):
    ACCEPTED = "accepted"
    GONE = "gone"  # the subscription, for good
    REFUSED = "refused"  # this push, for good
    PASSING = "passing"


class Answer(Struct, frozen=True):
    outcome: Outcome
    cause: str  # for the log, and so with nothing that the service wrote
    wait: float = 0  # the seconds that it asks for


class NotPublic(OSError):
    """A push service's name has led to an address that is not on the public Internet."""


class Courier:
    """It follows no redirect, takes no proxy from the environment, and reads no answer's body."""

    def __init__(self, trusted: Collection[str], look_up: LookUp = socket.getaddrinfo) -> None:
        self._trusted = trusted
        self._resolver = _Resolver(look_up)
        self._to_public = _session(self._resolver, _public_socket)
        self._to_trusted = _session(self._resolver, None)

    async def post(self, endpoint: str, headers: Mapping[str, str], body: bytes, now: Instant) -> Answer:
        session = self._to_trusted if origin_of(endpoint) in self._trusted else self._to_public
        url = URL(endpoint, encoded=True)
        try:
            async with session.post(url, headers=headers, data=body, allow_redirects=False) as answer:
                wait = _seconds_asked(answer.headers.get("Retry-After", ""), now)
                return Answer(_outcome_of(answer.status), f"HTTP {answer.status}", wait)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
            return Answer(Outcome.PASSING, type(cause).__name__)

    async def close(self) -> None:
        await self._to_public.close()
        await self._to_trusted.close()
        await self._resolver.close()


class _Resolver(AbstractResolver):
    """It has threads of its own, so that a name server which hangs holds up no other look-up."""

    def __init__(self, look_up: LookUp) -> None:
        self._look_up = look_up
        self._threads = BilledThreads(AT_ONCE, "push", price=1)

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await asyncio.get_running_loop().run_in_executor(
            self._threads, self._look_up, host, port, family, socket.SOCK_STREAM
        )
        return [
            ResolveResult(hostname=host, host=address[0], port=port, family=kind, proto=proto, flags=0)
            for kind, _, proto, _, address in found
        ]

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _session(resolver: AbstractResolver, sockets: aiohttp.SocketFactoryType | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(resolver=resolver, socket_factory=sockets, limit=0),
        timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
        auto_decompress=False,
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=False,
    )


def _public_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    """The very address that is connected to is checked, so a name cannot change its answer in between."""
    family, kind, proto, _, address = target
    if not is_public_address(str(address[0])):
        raise NotPublic
    return socket.socket(family, kind, proto)


def _outcome_of(status: int) -> Outcome:
    if 200 <= status < 300:
        return Outcome.ACCEPTED
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    # Microsoft's service says 406 when it wants fewer pushes.
    is_busy = status in (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return Outcome.PASSING if is_busy or status >= 500 else Outcome.REFUSED


def _seconds_asked(retry_after: str, now: Instant) -> float:
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdecimal():
            return float(retry_after)
        return (parsedate_to_datetime(retry_after) - moment(now)).total_seconds()
    return 0
