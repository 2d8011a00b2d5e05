"""Sends a request until it is answered. Callers send only what is safe to send twice."""

import threading
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import msgspec
from msgspec import Struct

from dictionaries.rows import printable
from dictionaries.word_file import LARGEST_FILE
from projections.verify import LARGEST_RECORD
from service.client.remote import API, AWAY, web_address
from service.errors import Unusable
from service.loopback import LOOPBACK

Shape = TypeVar("Shape")

ANSWER_SECONDS = 20
PATIENCE_SECONDS = 120
HURRIED_SECONDS = 3.0
FIRST_PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 5
GZIP_MAGIC = b"\x1f\x8b"


class Refused(Unusable):
    """The server said no, and stored nothing."""

    def __init__(self, status: int, problem: "_Problem") -> None:
        super().__init__(printable(problem.detail))
        self.status = status
        self.code = problem.code
        self.facts = problem.facts


class Unanswered(Unusable):
    """Nobody knows whether the server stored it."""


class _Problem(Struct, frozen=True):
    code: str
    detail: str
    facts: dict[str, object] = {}


class _NoAnswer(Exception):
    def __init__(self, why: object, seconds: float = 0) -> None:
        super().__init__(printable(str(why)))
        self.seconds = seconds


class _Download(Request):
    """For a word list, which can be larger than any record."""


class _NoRedirects(HTTPRedirectHandler):
    """A token or a password goes to the address that the player gave, and to no other."""

    def redirect_request(self, *request: Any, **more: Any) -> None:
        return None


class Connection:
    def __init__(self, root: str, on_delay: Callable[[str], None]) -> None:
        self.root = root.rstrip("/")
        self.token: str | None = None
        self._on_delay = on_delay
        self._has_answered = False
        self._seconds_left: float | None = None  # while it is hurried
        # A proxy named in the environment cannot reach this machine's own servers.
        proxies = ProxyHandler({} if web_address(root).host in LOOPBACK else None)
        self._opener = build_opener(proxies, _NoRedirects)

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """The requests inside get one try each, and a few seconds in all."""
        self._seconds_left = HURRIED_SECONDS
        try:
            yield
        finally:
            self._seconds_left = None

    def get(self, path: str, shape: type[Shape], *, is_patient: bool = True) -> Shape:
        return self._decoded(self.read(path, is_patient=is_patient), shape)

    def read(self, path: str, *, is_patient: bool = True) -> bytes:
        return self._insist(Request(self.root + API + path), is_patient)

    def download(self, path: str) -> bytes:
        """A word list, tried once. Like any answer, it is cut off at its limit."""
        data = self._insist(_Download(self.root + API + path, headers={"Accept-Encoding": "gzip"}), False)
        if not data.startswith(GZIP_MAGIC):
            return data
        try:
            return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, LARGEST_FILE)
        except zlib.error as error:
            raise Unanswered(f"{self.root} sent a damaged word list: {error}.") from None

    def post(
        self,
        path: str,
        body: object,
        shape: type[Shape],
        headers: Mapping[str, str] = {},
        *,
        is_patient: bool = True,
        on_miss: Callable[[], None] | None = None,
    ) -> Shape:
        """`on_miss` is called after each try that gets no answer."""
        sent = {"Content-Type": "application/json", **headers}
        try:
            data = msgspec.json.encode(body)
        except UnicodeEncodeError:
            raise Unusable("What you typed is not UTF-8. Check your terminal's encoding.") from None
        request = Request(self.root + API + path, data, sent)
        return self._decoded(self._insist(request, is_patient, on_miss), shape)

    def _decoded(self, body: bytes, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(body or b"null", type=shape)
        except (ValueError, RecursionError) as error:
            raise Unanswered(printable(f"{self.root} does not answer as Vortejo does: {error}.")) from None

    def _insist(self, request: Request, is_patient: bool, on_miss: Callable[[], None] | None = None) -> bytes:
        """An address that has never answered is more likely mistyped than away, so it gets one try."""
        if self.token:
            request.add_header("Authorization", f"Bearer {self.token}")
        pause, give_up = FIRST_PAUSE_SECONDS, time.monotonic() + PATIENCE_SECONDS
        left = self._seconds_left
        is_patient = is_patient and left is None
        while True:
            try:
                return self._try(request) if left is None else self._try_within(left, request)
            except _NoAnswer as trouble:
                if on_miss:
                    on_miss()
                seconds = max(pause, trouble.seconds)
                if not (is_patient and self._has_answered) or time.monotonic() + seconds > give_up:
                    raise Unanswered(f"No answer from {self.root}: {trouble}") from None
                if pause == FIRST_PAUSE_SECONDS:
                    self._on_delay(f"No answer yet ({trouble}). Trying again.")
            time.sleep(seconds)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _try_within(self, seconds: float, request: Request) -> bytes:
        """From a thread, since a socket's own timeout starts afresh with each byte."""
        answer: Future[bytes] = Future()

        def ask() -> None:
            try:
                answer.set_result(self._try(request))
            except Exception as failure:
                answer.set_exception(failure)

        until = time.monotonic() + seconds
        if seconds > 0:
            threading.Thread(target=ask, daemon=True).start()
        try:
            return answer.result(seconds)
        except TimeoutError:
            raise _NoAnswer("timed out") from None
        finally:
            self._seconds_left = until - time.monotonic()

    def _try(self, request: Request) -> bytes:
        most = LARGEST_FILE if isinstance(request, _Download) else LARGEST_RECORD
        try:
            try:
                answer = self._opener.open(request, timeout=ANSWER_SECONDS)
            except HTTPError as error:
                answer = error
            with answer:
                body: bytes = answer.read(most)
                if getattr(answer, "length", None) and len(body) < most:
                    raise _NoAnswer("the answer was cut off")
        except (OSError, HTTPException) as error:
            raise _NoAnswer(getattr(error, "reason", error)) from None
        self._has_answered = True
        if answer.status < HTTPStatus.MULTIPLE_CHOICES:
            return body
        problem = self._problem(answer.status, answer.headers.get("Location"), body)
        if answer.status in AWAY or problem.code == "too_fast":
            wait = answer.headers.get("Retry-After", "")
            raise _NoAnswer(problem.detail, int(wait[:9]) if wait.isdecimal() else 0)
        raise Refused(answer.status, problem)

    def _problem(self, status: int, elsewhere: str | None, body: bytes) -> _Problem:
        try:
            return msgspec.json.decode(body, type=_Problem)
        except (ValueError, RecursionError):
            moved = f", and points to {elsewhere}" if elsewhere else ""
            return _Problem("", f"{self.root} answered with HTTP {status}{moved}.")
