"""Asks a witness for a cosignature, its latest checkpoint or a stamp. Every answer is bounded."""

from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from hashlib import sha256
from http import HTTPStatus
from typing import Literal, TypeAlias

import aiohttp
from msgspec import Struct
from yarl import URL

from events.checkpoint import SIZE
from events.cosignatures import stamp_text
from events.instant import Instant
from events.notes import BadSignature, MalformedNote, Note, Signature, signature_line
from service.loopback import LOOPBACK
from service.witness_client.address import WitnessAt

ANSWER_SECONDS = 8
LARGEST_ANSWER = 64 * 1024  # room for a few post-quantum signatures, which are ignored
LARGEST_SIZE = 2**40  # No ledger has a trillion entries.

Trouble: TypeAlias = Literal["away", "unknown_log", "wrong", "refused"]


class WitnessTrouble(Exception):
    """The witness did not give what was asked for. The message quotes nothing of its answer."""

    def __init__(self, trouble: Trouble, why: str) -> None:
        super().__init__(why)
        self.trouble = trouble


class OtherSize(Exception):
    """The witness says that the last checkpoint which it cosigned has this size."""

    def __init__(self, size: int) -> None:
        self.size = size


class Cosignature(Struct, frozen=True):
    """One that has been checked."""

    signature: Signature
    at: Instant

    @property
    def line(self) -> str:
        return signature_line(self.signature.name, self.signature.value)


class WitnessClient:
    def __init__(self, session: aiohttp.ClientSession, witness: WitnessAt) -> None:
        self._session = session
        self._witness = witness

    async def add_checkpoint(self, old: int, proof: Sequence[bytes], checkpoint: str) -> Cosignature:
        """Raises `OtherSize` or `WitnessTrouble`."""
        lines = [f"old {old}", *(b64encode(part).decode() for part in proof), "", checkpoint]
        status, answer = await self._ask("POST", "add-checkpoint", "\n".join(lines))
        match status:
            case HTTPStatus.OK:
                text = Note.parse(checkpoint).text
                return self._cosignature(Note(text, _note(f"{text}\n{answer}").signatures))
            case HTTPStatus.CONFLICT:
                raise OtherSize(_size(answer))
            case HTTPStatus.NOT_FOUND:
                raise WitnessTrouble("unknown_log", "it does not know this log, or the address is wrong")
            case HTTPStatus.FORBIDDEN:
                raise WitnessTrouble("unknown_log", "it does not know this log's present key")
            case HTTPStatus.UNPROCESSABLE_ENTITY if old:
                raise WitnessTrouble("refused", f"it says that it has cosigned {old:,} other entries")
        raise _unexpected(status)

    async def latest(self, origin: str) -> tuple[Note, Cosignature]:
        """What it last cosigned for a log. Only the cosignature is checked. Raises `WitnessTrouble`."""
        status, answer = await self._ask("GET", f"{sha256(origin.encode()).hexdigest()}/checkpoint")
        if status == HTTPStatus.NOT_FOUND:
            raise WitnessTrouble(
                "unknown_log", "it has cosigned nothing for this log, or the address is wrong"
            )
        if status != HTTPStatus.OK:
            raise _unexpected(status)
        note = _note(answer)
        return note, self._cosignature(note)

    async def stamp(self, digest: str) -> tuple[str, Instant]:
        """A note which shows that this hash existed, and its time. Raises `WitnessTrouble`."""
        status, answer = await self._ask("POST", "stamp", digest)
        if status != HTTPStatus.OK:
            raise _unexpected(status)
        text = stamp_text(digest)
        cosignature = self._cosignature(Note(text, _note(answer).signatures))
        return f"{text}\n{cosignature.line}", cosignature.at

    def _cosignature(self, note: Note) -> Cosignature:
        """Only its first is checked and kept, however many it sends."""
        key = self._witness.key
        signatures = tuple(Signature(key.name, claim) for claim in note.claims_of(key)[:1])
        try:
            at = key.cosigned_at(Note(note.text, signatures))
        except BadSignature:
            raise WitnessTrouble("wrong", "its cosignature does not hold") from None
        if at is None:
            raise WitnessTrouble("wrong", "its answer has no cosignature by the key that was given for it")
        return Cosignature(signatures[0], at)

    async def _ask(self, method: str, route: str, body: str | None = None) -> tuple[int, str]:
        url = f"{self._witness.url}/{route}"
        try:
            async with self._session.request(method, url, data=body, allow_redirects=False) as answer:
                return answer.status, await _text(answer)
        except TimeoutError:
            raise WitnessTrouble("away", f"no whole answer came within {ANSWER_SECONDS} seconds") from None
        except aiohttp.ClientSSLError:
            raise WitnessTrouble("away", "no secure connection to it can be made") from None
        except (aiohttp.ClientConnectionError, aiohttp.ClientHttpProxyError, OSError):
            raise WitnessTrouble("away", "it cannot be reached") from None
        except (aiohttp.ClientError, ValueError):
            raise WitnessTrouble("wrong", "its answer is broken or was cut off") from None


@asynccontextmanager
async def open_witness(witness: WitnessAt) -> AsyncIterator[WitnessClient]:
    async with aiohttp.ClientSession(
        timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
        headers={"Accept-Encoding": "identity"},
        auto_decompress=False,
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=URL(witness.url).host not in LOOPBACK,  # A proxy cannot reach this machine's own servers.
    ) as session:
        yield WitnessClient(session, witness)


async def _text(answer: aiohttp.ClientResponse) -> str:
    body = bytearray()
    while chunk := await answer.content.read(LARGEST_ANSWER):
        body += chunk
        if len(body) > LARGEST_ANSWER:
            raise WitnessTrouble("wrong", f"its answer is larger than {LARGEST_ANSWER:,} bytes")
    return body.decode(errors="replace")


def _note(text: str) -> Note:
    try:
        return Note.parse(text)
    except MalformedNote:
        raise WitnessTrouble("wrong", "its answer is not in the form of a signed note") from None


def _size(answer: str) -> int:
    digits = answer.removesuffix("\n")
    if not SIZE.fullmatch(digits) or int(digits) > LARGEST_SIZE:
        raise WitnessTrouble("wrong", "it names no real size for the checkpoint that it last cosigned")
    return int(digits)


def _unexpected(status: int) -> WitnessTrouble:
    passes = status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    hint = ", and redirects are not followed" if 300 <= status < 400 else ""
    return WitnessTrouble("away" if passes else "wrong", f"it answers with HTTP {status}{hint}")
