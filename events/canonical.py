"""The one way to write a value as bytes, and the hash of those bytes."""

from hashlib import sha256

import msgspec

# With ASCII keys and only integers for numbers, RFC 8785 is sorted keys, no spaces and UTF-8.
canonical = msgspec.json.Encoder(order="sorted").encode


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()
