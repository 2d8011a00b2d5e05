"""Reads from a server that is not trusted, so every answer is bounded in size and time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus

import aiohttp
from yarl import URL

from dictionaries.rows import printable
from service.errors import Unusable
from service.loopback import LOOPBACK
from service.urls import url_with_host

API = "/api/v1"
ANSWER_SECONDS = 60
LONGEST_WAIT = 600
MOST_WAITS = 20
MOST_RETRIES = 3
AWAY = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


class BadAnswer(Unusable):
    """The server was reached, and did not give what was asked for."""

    def __init__(self, url: str, why: str) -> None:
        super().__init__(f"Cannot read {printable(url)}: {printable(why)}.")
        self.why = why


class Remote:
    def __init__(self, session: aiohttp.ClientSession, on_wait: Callable[[int], None]) -> None:
        self._session = session
        self._on_wait = on_wait

    async def get(self, url: str, limit: int) -> bytes:
        """The body of a 200. Waits as long as the server asks when it is busy, within reason."""
        waits = 0
        while True:
            status, seconds, body = await self._ask(url, limit)
            if status == HTTPStatus.OK:
                return body
            if status != HTTPStatus.TOO_MANY_REQUESTS and status not in AWAY:
                there = "there is nothing at that address" if status == HTTPStatus.NOT_FOUND else "it failed"
                raise BadAnswer(url, f"the server says that {there} (HTTP {status})")
            waits += 1
            if waits > (MOST_RETRIES if status in AWAY else MOST_WAITS) or seconds > LONGEST_WAIT:
                raise Unusable(
                    f"Cannot read {printable(url)}: the server is busy (HTTP {status}). Try later."
                )
            self._on_wait(seconds)
            await asyncio.sleep(seconds)

    async def _ask(self, url: str, limit: int) -> tuple[int, int, bytes]:
        """The status, the seconds to wait before asking again, and the body."""
        try:
            async with self._session.get(url, max_redirects=5) as answer:
                body = bytearray()
                while answer.status == HTTPStatus.OK and (chunk := await answer.content.read(2**16)):
                    body += chunk
                    if len(body) > limit:
                        raise BadAnswer(url, f"the answer is larger than the limit of {limit:,} bytes")
                wait = answer.headers.get("Retry-After", "")
                return answer.status, max(1, int(wait[:9])) if wait.isdecimal() else 2, bytes(body)
        except TimeoutError:
            why = f"no whole answer came within {ANSWER_SECONDS} seconds"
        except aiohttp.ClientSSLError as error:
            why = f"no secure connection can be made ({error.os_error})"
        except aiohttp.ClientConnectorError:
            why = "no server can be reached at that address"
        except (aiohttp.ClientError, ValueError) as error:
            why = f"the answer is broken or was cut off ({type(error).__name__})"
        raise Unusable(f"Cannot read {printable(url)}: {printable(why)}.")


def web_address(text: str) -> URL:
    if url := url_with_host(text.strip(), "http", "https"):
        return url
    raise Unusable(f"{printable(text)} is not a web address such as https://example.org.")


def pasted_address(text: str) -> URL:
    """As people copy one: perhaps in quotes or brackets, or without its `https://`."""
    bare = text.strip().strip("\"'<>\u2018\u2019\u201c\u201d")
    if "://" in bare:
        return web_address(bare)
    secure = web_address(f"https://{bare}")
    return web_address(f"http://{bare}") if secure.host in LOOPBACK else secure


@asynccontextmanager
async def open_remote(url: URL, on_wait: Callable[[int], None]) -> AsyncIterator[Remote]:
    timeout = aiohttp.ClientTimeout(total=ANSWER_SECONDS, connect=15)
    # A proxy named in the environment cannot reach this machine's own servers.
    async with aiohttp.ClientSession(timeout=timeout, trust_env=url.host not in LOOPBACK) as session:
        yield Remote(session, on_wait)
