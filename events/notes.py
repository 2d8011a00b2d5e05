"""Signed notes with Ed25519 keys, as c2sp.org/signed-note defines them."""

import hmac
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from hashlib import sha256
from secrets import token_bytes
from typing import ClassVar, Self

from msgspec import Struct

from events import ed25519

ED25519 = b"\x01"
COSIGNING = b"\x04"
WHOSE = {ED25519: "a server", COSIGNING: "a witness"}
PRIVATE = "PRIVATE+KEY+"
MOST_SIGNATURES = 100

# Surrogates are listed because a Python string can hold them and UTF-8 cannot.
FORBIDDEN = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]")
NAME = r"[^\s+\x00-\x1f\ud800-\udfff]+"
KEY = re.compile(rf"({NAME})\+([0-9a-fA-F]{{8}})\+(\S+)")
SIGNATURE_LINE = re.compile(rf"— ({NAME}) (\S+)")


class MalformedKey(ValueError):
    """The text is not a key, or not a key's name."""


class MalformedNote(ValueError):
    """The text is not a note, or not the kind of note that was expected."""


class BadSignature(ValueError):
    """The note is well formed, but the given keys do not vouch for it."""


class UnknownSigner(BadSignature):
    """The note does not even claim to be signed by one of the given keys."""


class NamedKey(Struct, frozen=True):
    """A named public key. Its type says what its signatures cover."""

    key_type: ClassVar[bytes]

    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        if text.startswith(PRIVATE):
            raise MalformedKey("this is a private key, where a public one is needed")
        name, key_id, public = split_key(text, cls.key_type)
        key = cls(name, public)
        key.require_id(key_id)
        return key

    def __str__(self) -> str:
        return self.spelled(self.public)

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + self.key_type + self.public).digest()[:4]

    def spelled(self, key: bytes) -> str:
        """The text of this key, or of its private half."""
        return f"{self.name}+{self.id.hex()}+{b64encode(self.key_type + key).decode()}"

    def require_id(self, key_id: bytes) -> None:
        if self.id != key_id:
            raise MalformedKey("the key's id does not match its name and bytes")


class Verifier(NamedKey, frozen=True):
    """The key of a server, which signs receipts and checkpoints."""

    key_type = ED25519

    def verifies(self, text: str, signature: bytes) -> bool:
        """Whether `signature`, key id included, is this key's for the text."""
        return signature[:4] == self.id and ed25519.is_valid(self.public, text.encode(), signature[4:])


class Signer:
    """A named private key. Only `private_text` reveals it."""

    def __init__(self, name: str, seed: bytes) -> None:
        require_name(name)
        self._key = ed25519.PrivateKey(seed)
        self.name = name
        self.verifier = Verifier(name, self._key.public)
        self._id = self.verifier.id

    @classmethod
    def generate(cls, name: str) -> Self:
        return cls(name, token_bytes(32))

    @classmethod
    def parse(cls, text: str) -> Self:
        name, key_id, seed = split_private_key(text, ED25519)
        signer = cls(name, seed)
        signer.verifier.require_id(key_id)
        return signer

    def private_text(self) -> str:
        return PRIVATE + self.verifier.spelled(self._key.seed)

    def signature(self, text: str) -> bytes:
        """The key id and the signature. Every move comes through here, so the text is not checked."""
        return self._id + self._key.sign(text.encode())

    def salt_for(self, label: bytes) -> str:
        """64 hex digits that are the same each time, and that nobody can guess without the key."""
        return hmac.digest(self._key.seed, b"text salt\0" + label, "sha256").hex()

    def sign(self, text: str) -> str:
        """The whole note."""
        _require_lines(text)
        return note(text, self.name, self.signature(text))


def note(text: str, name: str, signature: bytes) -> str:
    """The note for a text and the result of `Signer.signature`."""
    return f"{text}\n{signature_line(name, signature)}"


def signature_line(name: str, signature: bytes) -> str:
    return f"— {name} {b64encode(signature).decode()}\n"


class Signature(Struct, frozen=True):
    name: str
    value: bytes  # the key id, then the signature proper

    @classmethod
    def parse(cls, line: str) -> Self:
        match = SIGNATURE_LINE.fullmatch(line)
        if not match or len(value := from_base64(match[2])) <= 4:
            raise MalformedNote("a note's signature line is an em dash, a key's name and base64")
        return cls(match[1], value)


class Note(Struct, frozen=True):
    """A text and its signatures. The text proves nothing until `signed_by` has returned."""

    text: str
    signatures: tuple[Signature, ...]

    @classmethod
    def parse(cls, note: str) -> Self:
        _require_lines(note)
        text, blank, signatures = note.rpartition("\n\n")
        if not blank or not signatures:
            raise MalformedNote("a note is a text, an empty line and at least one signature")
        if signatures.count("\n") > MOST_SIGNATURES:
            raise MalformedNote(f"a note has at most {MOST_SIGNATURES} signatures")
        return cls(text + "\n", tuple(Signature.parse(line) for line in signatures[:-1].split("\n")))

    def claims_of(self, key: NamedKey) -> list[bytes]:
        """The signatures that bear this key's name and id. They have not been checked."""
        known = (key.name, key.id)
        return [each.value for each in self.signatures if (each.name, each.value[:4]) == known]

    def signed_by(self, verifiers: Iterable[Verifier]) -> list[Verifier]:
        """Those of the keys that signed the note: at least one, or `BadSignature` is raised."""
        signers = []
        for verifier in verifiers:
            claims = self.claims_of(verifier)
            if not all(verifier.verifies(self.text, claim) for claim in claims):
                raise BadSignature(f"the signature of key {verifier.id.hex()} does not match the text")
            if claims:
                signers.append(verifier)
        if not signers:
            raise UnknownSigner("the note is not signed by any of the known keys")
        return signers


def from_base64(text: str) -> bytes:
    """The bytes that `text` spells in canonical base64, or no bytes if it does not."""
    try:
        value = b64decode(text)
    except ValueError:
        return b""
    return value if b64encode(value).decode() == text else b""


def _require_lines(text: str) -> None:
    if found := FORBIDDEN.search(text):
        raise MalformedNote(f"a note cannot hold the character U+{ord(found[0]):04X}")
    if not text.endswith("\n"):
        raise MalformedNote("the last line of a note must end with a newline")


def require_name(name: str) -> None:
    if not re.fullmatch(NAME, name):
        raise MalformedKey("a key's name cannot be empty, or hold a space, a + or a control character")


def split_key(text: str, key_type: bytes) -> tuple[str, bytes, bytes]:
    """The name, the id and the 32 bytes of a key of this type."""
    match = KEY.fullmatch(text)
    if not match:
        raise MalformedKey("a key is written <name>+<8 hex digits>+<base64>")
    key = from_base64(match[3])
    if len(key) != 33 or key[:1] not in WHOSE:
        raise MalformedKey("the key's last part is not an Ed25519 key in base64")
    if key[:1] != key_type:
        raise MalformedKey(f"this is the key of {WHOSE[key[:1]]}, where that of {WHOSE[key_type]} is needed")
    return match[1], bytes.fromhex(match[2]), key[1:]


def split_private_key(text: str, key_type: bytes) -> tuple[str, bytes, bytes]:
    if not text.startswith(PRIVATE):
        raise MalformedKey(f"a private key starts with {PRIVATE}")
    return split_key(text.removeprefix(PRIVATE), key_type)
