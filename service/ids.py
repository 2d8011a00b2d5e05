"""Makes the opaque ids of games and players."""

import secrets
from base64 import b32encode
from hashlib import sha256

from events.canonical import canonical

LENGTH = 12  # 60 bits


def new_id() -> str:
    return _spell(secrets.token_bytes(8))


def derived_id(*parts: str | int) -> str:
    """The same parts always give the same id, so that creating something twice creates it once."""
    return _spell(sha256(canonical(parts)).digest())


def _spell(entropy: bytes) -> str:
    return b32encode(entropy)[:LENGTH].decode().lower()
