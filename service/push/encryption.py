"""Encrypts a push for one browser, so that its push service cannot read it (RFC 8291 and RFC 8188)."""

from base64 import b64decode, urlsafe_b64encode
from typing import Self

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct

from games.refusals import AgainstRules

RECORD_SIZE = 4096
SECRET_BYTES = 16
SALT_BYTES = 16

_LAST_RECORD = b"\x02"


class BadPushKeys(AgainstRules):
    message = "`p256dh` must be a point of P-256, and `auth` must be 16 bytes, both in base64url."


class Recipient(Struct, frozen=True):
    public_key: bytes
    secret: bytes

    @classmethod
    def parse(cls, p256dh: str, auth: str) -> Self:
        try:
            public_key, secret = point_of(_key_at(_decoded(p256dh))), _decoded(auth)
        except ValueError:
            raise BadPushKeys from None
        if len(secret) != SECRET_BYTES:
            raise BadPushKeys
        return cls(public_key, secret)


def encrypt(text: bytes, to: Recipient, key: ec.EllipticCurvePrivateKey, salt: bytes) -> bytes:
    """The body of a push, as one record. `key` and `salt` are for this message alone."""
    own = point_of(key.public_key())
    shared = key.exchange(ec.ECDH(), _key_at(to.public_key))
    material = HKDF(SHA256(), 32, to.secret, b"WebPush: info\0" + to.public_key + own).derive(shared)
    cipher = AESGCM(HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material))
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    header = salt + RECORD_SIZE.to_bytes(4) + len(own).to_bytes(1) + own
    return header + cipher.encrypt(nonce, text + _LAST_RECORD, None)


def point_of(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    """From either alphabet of base64, with or without its padding."""
    return b64decode(text.replace("-", "+").replace("_", "/") + "=" * (-len(text) % 4), validate=True)


def _key_at(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
