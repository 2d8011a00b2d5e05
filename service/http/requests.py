"""Reads a request's body, query, path and token, and refuses what is malformed."""

import asyncio
import re
from codecs import BOM_UTF8
from functools import lru_cache
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from msgspec import Meta
from msgspec.inspect import AnyType, DataclassType, RawType, StructType, TypedDictType

from dictionaries.text import MOST_ACCENTS, piled_accents
from games.refusals import Malformed
from service.http.problems import TooLarge
from service.http.shapes import types_in
from service.limits import LARGEST_BODY
from service.refusals import BadQuery, NotFound, NotSignedIn

Shape = TypeVar("Shape")

MINIMAL = "return=minimal"
BODY_SECONDS = 10
SHORT_BODY = 2048  # Whatever it holds is quick to normalise, so a move needs no search for accents.
Seq: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]

_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_GZIP = re.compile(r"\bgzip(?!\s*;\s*q=0\.?0*\s*(?:,|$))", re.IGNORECASE)  # A weight of 0 refuses it.
_QUOTED = r'"(?:[^"\\]|\\.)*"?'
_PREFERENCE = re.compile(rf'(?:[^,"]|{_QUOTED})+')  # A comma between quotes does not end one.


class BadBody(Malformed):
    message = "The body cannot be read: {why}."


class TokenNeeded(NotSignedIn):
    message = "Sign in, and send the token as `Authorization: Bearer TOKEN`."


def body_decoder(shape: type[Shape]) -> "msgspec.json.Decoder[Shape]":
    """Every body refuses an unknown field, at any depth: a route whose body would not cannot be declared."""
    for part in types_in(shape):
        match part:
            case StructType(forbid_unknown_fields=False):
                raise TypeError(f"{part.cls.__name__} is in a body, so it needs forbid_unknown_fields=True")
            case AnyType() | RawType() | DataclassType() | TypedDictType():
                raise TypeError(f"A part of the body {shape} would take any field. Make that part a Struct")
    return msgspec.json.Decoder(shape)


async def read_body(request: web.Request, decoder: "msgspec.json.Decoder[Shape]") -> Shape:
    """A missing body is an empty object."""
    data = await _body_bytes(request)
    # Postgres takes no NUL, so none gets past this point.
    if b"\\u0000" in data and _NUL.search(data):
        raise BadBody(why="it holds a NUL character")
    try:
        body = decoder.decode(data.removeprefix(BOM_UTF8) or b"{}")
    except msgspec.DecodeError as error:
        raise BadBody(why=str(error)[:300]) from None
    except UnicodeDecodeError:
        raise BadBody(why="it is not UTF-8") from None
    except RecursionError:
        raise BadBody(why="it is nested too deeply") from None
    if len(data) > SHORT_BODY and piled_accents(msgspec.json.encode(body).decode()) is not None:
        raise BadBody(why=f"a letter in it has more than {MOST_ACCENTS} accents")
    return body


async def read_body_if_possible(
    request: web.Request, decoder: "msgspec.json.Decoder[Shape]"
) -> tuple[Shape, BadBody | None]:
    """For a route that was released with no body, and so ignored whatever it was sent."""
    try:
        return await read_body(request, decoder), None
    except BadBody as unread:
        return decoder.decode(b"{}"), unread


async def read_text(request: web.Request) -> str:
    """The body exactly as it came, whatever its Content-Type says."""
    try:
        return (await _body_bytes(request)).decode()
    except UnicodeDecodeError:
        raise BadBody(why="it is not UTF-8") from None


def read_query(request: web.Request, shape: type[Shape]) -> Shape:
    """A parameter with no value counts as absent."""
    given = {name: value for name, value in request.query.items() if value}
    for name, value in given.items():
        if not _is_text(name + value):
            raise BadQuery(why="it holds a NUL or is not UTF-8")
        if len(request.query.getall(name)) > 1:
            raise BadQuery(why=f"`{name}` is given twice")
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadQuery(why=str(error)[:300]) from None


def read_path(request: web.Request, name: str, shape: Any) -> Any:
    text = request.match_info[name]
    if not _is_text(text):
        raise NotFound(what="address")
    try:
        return text if shape is str else msgspec.convert(text, shape, strict=False)
    except msgspec.ValidationError:
        raise NotFound(what=name) from None


def read_token(request: web.Request) -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise TokenNeeded
    return token.strip()


def takes_gzip(request: web.Request) -> bool:
    return _GZIP.search(request.headers.get("Accept-Encoding", "")) is not None


def prefers_minimal(request: web.Request) -> bool:
    return _return_preferred(",".join(request.headers.getall("Prefer", ()))) == "minimal"


def languages_asked(request: web.Request) -> list[str]:
    """Each tag of `Accept-Language` in turn, and after it the same without its region."""
    tags = re.findall(r"(?:^|,) *((\w+)[\w-]*)", request.headers.get("Accept-Language", ""))
    return [code for tag in tags for code in tag]


def has_copy(request: web.Request, tag: str) -> bool:
    """Whether the sender says that it already holds the answer with this ETag."""
    return any(held.value in (tag, "*") for held in request.if_none_match or ())


async def _body_bytes(request: web.Request) -> bytes:
    if (request.content_length or 0) > LARGEST_BODY:
        raise TooLarge(most=LARGEST_BODY)
    try:
        if request.content.is_eof() and request.content_length:  # It is all here, and within the limit.
            return request.content.read_nowait()
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise TooLarge(most=LARGEST_BODY) from None
    except TimeoutError:
        raise BadBody(why=f"it did not arrive within {BODY_SECONDS} seconds") from None
    except (OSError, HttpProcessingError, web.RequestPayloadError):
        raise BadBody(why="it did not arrive whole") from None


@lru_cache(maxsize=8)
def _return_preferred(header: str) -> str | None:
    """By RFC 7240, only the first `return` counts, and what we do not understand is ignored."""
    for preference in _PREFERENCE.finditer(header):
        name, _, value = preference[0].partition(";")[0].partition("=")
        if name.strip().lower() == "return":
            return value.strip().strip('"')
    return None


def _is_text(text: str) -> bool:
    return text.isprintable() or not any(sign == "\0" or "\ud800" <= sign <= "\udfff" for sign in text)
