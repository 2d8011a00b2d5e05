"""What other programs send: witnesses, browsers, proxies, push services and mail servers."""

import asyncio
from contextlib import suppress
from functools import cache
from ipaddress import ip_network

import msgspec
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from aiosmtplib import SMTPDataError, SMTPRecipientRefused, SMTPResponseException, SMTPSenderRefused
from cryptography.hazmat.primitives.asymmetric import ec
from multidict import CIMultiDict

from benchmarks.fuzz.forgery import SIGNER
from benchmarks.fuzz.inputs import argument
from events.checkpoint import Checkpoint
from events.cosignatures import Cosigner
from events.endorsement import verify_endorsement
from events.instant import Instant
from events.notes import BadSignature, MalformedNote, Note, Signer
from games.refusals import Refusal
from service.client.witnesses import WitnessList, named
from service.http.requests import has_copy, languages_asked, prefers_minimal, read_token, takes_gzip
from service.http.senders import client_address
from service.mail.failures import failure_of, summary_of
from service.push.courier import _seconds_asked
from service.push.encryption import Recipient, encrypt
from service.push.endpoints import service_of
from service.witness_client.address import WitnessAt
from service.witness_client.asking import OtherSize, WitnessClient, WitnessTrouble

NOW = Instant("2026-03-01T10:00:00.000Z")
COSIGNER = Cosigner("witness.example.org", bytes(32))
CHECKPOINT = SIGNER.sign(str(Checkpoint(SIGNER.name, 5, bytes(32))))
STAMPED = "ab" * 32
NEXT_KEY = Signer(SIGNER.name, bytes([1] * 32)).verifier
PROXIES = [ip_network("192.0.2.0/24"), ip_network("2001:db8::/32")]

_PUSH_KEY = ec.derive_private_key(1, ec.SECP256R1())


class _Answered(WitnessClient):
    """It gets the same answer to every request."""

    def __init__(self, status: int, body: str) -> None:
        self._witness = WitnessAt(COSIGNER.key, "https://witness.example.org")
        self._answer = status, body

    async def _ask(self, method: str, route: str, body: str | None = None) -> tuple[int, str]:
        return self._answer


def witness_answer(data: bytes) -> None:
    asyncio.run(_ask_witness(data.decode(errors="replace")))


async def _ask_witness(body: str) -> None:
    willing, unwilling = _Answered(200, body), _Answered(409, body)
    for client in (willing, unwilling):
        with suppress(WitnessTrouble, OtherSize):
            cosignature = await client.add_checkpoint(3, [], CHECKPOINT)
            assert COSIGNER.key.cosigned_at(Note.parse(CHECKPOINT + cosignature.line)) == cosignature.at
    with suppress(WitnessTrouble):
        await willing.latest(SIGNER.name)
    with suppress(WitnessTrouble):
        stamp, at = await willing.stamp(STAMPED)
        assert COSIGNER.key.cosigned_at(Note.parse(stamp)) == at


def witness_list(data: bytes) -> None:
    try:
        answer = msgspec.json.decode(data, type=WitnessList)
    except (ValueError, RecursionError):
        return
    for witness in named("https://example.org", answer):
        assert WitnessAt.parse(str(witness)) == witness, "what is remembered is read back the same"


def endorsement(data: bytes) -> None:
    with suppress(MalformedNote, BadSignature):
        verify_endorsement(data.decode(errors="replace"), SIGNER.verifier, NEXT_KEY)


def push_subscription(data: bytes) -> None:
    """Three lines: `endpoint`, `p256dh` and `auth`."""
    endpoint, p256dh, auth, *_ = (*data.decode(errors="replace").split("\n"), "", "")
    with suppress(Refusal):
        assert service_of(endpoint, ()).startswith("https://")
    with suppress(Refusal):
        encrypt(b"Saluton", Recipient.parse(p256dh, auth), _PUSH_KEY, bytes(16))


def mail_answer(data: bytes) -> None:
    """Each line is a code and the server's words."""
    for line in argument(data).split("\n"):
        if line[:3].isdecimal():
            code, words = int(line[:3]), line[4:]
            for error in (
                SMTPResponseException(code, words),
                SMTPSenderRefused(code, words, "club@example.org"),
                SMTPRecipientRefused(code, words, "ana@example.org"),
                SMTPDataError(code, words),
            ):
                failure_of(error)
                assert "@" not in summary_of(error), "the log holds no address"


def headers(data: bytes) -> None:
    lines = (line.partition(":") for line in argument(data).split("\n"))
    given = CIMultiDict((name, value.strip()) for name, _, value in lines if name.isascii())
    request = _request().clone(headers={}, remote="192.0.2.1")
    request._headers = given  # type: ignore[assignment]
    client_address(request, PROXIES).encode()
    takes_gzip(request)
    prefers_minimal(request)
    assert all(code.isprintable() for code in languages_asked(request))
    has_copy(request, "abc")
    _seconds_asked(given.get("Retry-After", ""), NOW)
    with suppress(Refusal):
        read_token(request)


@cache
def _request() -> web.Request:
    return make_mocked_request("GET", "/")
