"""Answers every failure with an RFC 9457 problem document."""

import logging
from http import HTTPStatus
from typing import Annotated

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from asyncpg import ForeignKeyViolationError
from msgspec import Meta, Struct

from games.refusals import AgainstRules, Malformed, NotAllowed, Refusal, WrongMoment
from service.database import DATABASE_AWAY
from service.limits import OverLimit
from service.log.journal import Contended, UnknownStream
from service.refusals import DamagedRecord, NotFound, NotSignedIn, Unavailable

MEDIA_TYPE = "application/problem+json"
_REQUEST_HEADERS = "Authorization, Content-Type, Idempotency-Key, If-None-Match, Prefer"

log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    type: str
    title: str
    status: int
    code: Annotated[str, Meta(description="Stable, for programs")]
    detail: Annotated[str, Meta(description="For people, in English")]
    facts: Annotated[dict[str, str | int], Meta(description="The values in `detail`, for translating it")]


class MethodNotAllowed(Refusal):
    message = "This address takes {methods}."


class CompressedBody(Malformed):
    message = "Send the body as it is, with no Content-Encoding."


class TooLarge(Refusal):
    message = "A request's body has at most {most} bytes."


class ServerFault(Refusal):
    message = "The server has a fault, and has logged it."


STATUS: dict[type[Refusal], int] = {
    Malformed: 400,
    NotSignedIn: 401,
    NotAllowed: 403,
    NotFound: 404,
    MethodNotAllowed: 405,
    WrongMoment: 409,
    TooLarge: 413,
    AgainstRules: 422,
    OverLimit: 429,
    ServerFault: 500,
    DamagedRecord: 500,
    Unavailable: 503,
}


def status_of(refusal: type[Refusal]) -> int:
    return next(status for kind, status in STATUS.items() if issubclass(refusal, kind))


def problem(refusal: Refusal) -> web.Response:
    status = status_of(type(refusal))
    # What a client sent is echoed, and a URL or a header can hold bytes that are not text.
    facts = {name: _text(fact) if isinstance(fact, str) else fact for name, fact in refusal.facts.items()}
    title = HTTPStatus(status).phrase
    body = msgspec.json.encode(Problem("about:blank", title, status, refusal.code(), _text(refusal), facts))
    response = web.Response(body=body, status=status, content_type=MEDIA_TYPE)
    match refusal:
        case NotSignedIn():
            response.headers["WWW-Authenticate"] = "Bearer"
        case MethodNotAllowed():
            response.headers["Allow"] = str(facts["methods"])
        case OverLimit() | Unavailable():
            response.headers["Retry-After"] = str(facts.get("seconds", 1))
    return response


@web.middleware
async def problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.headers.get("Content-Encoding", "identity") != "identity":
        return _hang_up(request, CompressedBody())
    try:
        return await handler(request)
    except Refusal as refusal:
        return problem(refusal)
    except UnknownStream as unknown:
        return problem(NotFound(what=unknown.kind))
    except web.HTTPNotFound:
        return problem(NotFound(what="address"))
    except web.HTTPMethodNotAllowed as wrong:
        methods = ", ".join(sorted(wrong.allowed_methods))
        return (
            _preflight(methods) if request.method == "OPTIONS" else problem(MethodNotAllowed(methods=methods))
        )
    except web.HTTPException:
        raise
    # A foreign key fails when the sender's account is being erased. Sent again, the request gets its 401.
    except (*DATABASE_AWAY, Contended, ForeignKeyViolationError) as error:
        log.debug("Answered 503: %r", error)
        return problem(Unavailable())
    except Exception:
        # The route's pattern and not its address, which could hold a secret.
        log.exception("%s %s failed", request.method, request.match_info.route.resource)
        return problem(ServerFault())


def _hang_up(request: web.Request, refusal: Refusal) -> web.Response:
    """aiohttp reads an unwanted body to its end, and would inflate a megabyte of this one to a gigabyte."""
    request.protocol.close()
    response = problem(refusal)
    response.force_close()
    return response


def _preflight(methods: str) -> web.Response:
    return web.Response(
        status=204,
        headers={
            "Access-Control-Allow-Methods": methods,
            "Access-Control-Allow-Headers": _REQUEST_HEADERS,
            "Access-Control-Max-Age": "86400",
        },
    )


def _text(value: object) -> str:
    return str(value).encode(errors="replace").decode()
