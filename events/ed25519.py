"""Checks an Ed25519 signature strictly, so that every verifier of a record comes to the same answer."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

_PRIME = 2**255 - 19
_Y_OF_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
# The eight points of small order have five values of y between them.
_SMALL_ORDER = frozenset({0, 1, _PRIME - 1, _Y_OF_ORDER_8, _PRIME - _Y_OF_ORDER_8})


def is_valid(key: bytes, message: bytes, signature: bytes) -> bool:
    """The library sees to the range of S and the cofactorless equation, but lets weak points pass."""
    if not is_strong(key) or not is_strong(signature[:32]):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def is_strong(point: bytes) -> bool:
    """Whether it is canonical and not of small order. One signature would fit any text under such a key."""
    y = int.from_bytes(point, "little") & (2**255 - 1)
    return len(point) == 32 and y < _PRIME and y not in _SMALL_ORDER
