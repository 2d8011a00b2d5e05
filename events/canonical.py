"""The one way to write a value as bytes, and the hash of those bytes."""

import re
from hashlib import sha256

import msgspec

# With ASCII keys and only integers for numbers, RFC 8785 is sorted keys, no spaces and UTF-8.
canonical = msgspec.json.Encoder(order="sorted").encode

_HASH = re.compile("[0-9a-f]{64}")


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def is_hash(text: str | None) -> bool:
    """Whether it is spelled as a hash is: 32 bytes in lower-case hex. Players' keys and nonces are too."""
    return text is not None and _HASH.fullmatch(text) is not None
