"""Writes the log to standard error, as text or JSON lines, with no secret in it."""

import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Literal, TypeAlias

import msgspec
from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError

from service.database import without_password
from service.errors import Unusable

LogFormat: TypeAlias = Literal["text", "json"]

# Tokens, keys, salts and games' secrets are all long runs of base64 or hex.
_SECRET = re.compile(r"PRIVATE\+KEY\S+|\$argon2\S+|(?<=Bearer )\S+|[\w-]{32,}", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def start_logging(log_format: LogFormat) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if log_format == "json" else _Text())
    handler.addFilter(_is_our_concern)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    if log_format == "json":
        logging.getLogger("service").setLevel(logging.INFO)


class _Line(msgspec.Struct, frozen=True, omit_defaults=True):
    time: str
    level: str
    logger: str
    pid: int | None
    message: str
    error: str | None = None


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return msgspec.json.encode(_line(record)).decode()


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _line(record)
        text = "\n".join(filter(None, [line.message, line.error]))
        # Only a record's first line begins in the first column, so no text can pass for a record.
        safe = _CONTROL.sub("?", text).replace("\n", "\n  ")
        return f"{line.time} {line.level.upper()} {line.logger}: {safe}"


def _line(record: logging.LogRecord) -> _Line:
    time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
    message = _SECRET.sub("***", without_password(record.getMessage())).encode(errors="replace").decode()
    error = _error_in(record)
    trace = _trace(error) if error else None
    return _Line(time, record.levelname.lower(), record.name, record.process, message, trace)


def _error_in(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_our_concern(record: logging.LogRecord) -> bool:
    """aiohttp logs what a client got wrong, with its bytes. The client has been told, or has gone."""
    if record.name == "aiohttp.websocket":
        return False
    clients_fault = isinstance(_error_in(record), HttpProcessingError | RequestPayloadError | ConnectionError)
    return not (clients_fault and record.name.startswith("aiohttp"))


def _trace(error: BaseException, depth: int = 5) -> str:
    """Frames and classes. An exception's own words may quote a password or a row, so they are left out."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    before = f"{_trace(cause, depth - 1)}\nwhich led to\n" if cause and depth else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    match error:
        case Unusable():
            detail = str(error)
        case _:
            detail = getattr(error, "sqlstate", None) or getattr(error, "strerror", None) or ""
    return f"{before}{frames}{type(error).__qualname__} {detail}".rstrip()
