"""Makes Ed25519 signatures, and checks them strictly, so that every verifier comes to the same answer."""

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

_PRIME = 2**255 - 19
_Y_OF_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
# The eight points of small order have five values of y between them.
_SMALL_ORDER = frozenset({0, 1, _PRIME - 1, _Y_OF_ORDER_8, _PRIME - _Y_OF_ORDER_8})


class PrivateKey:
    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.public, self._secret = crypto_sign_seed_keypair(seed)

    def sign(self, message: bytes) -> bytes:
        return crypto_sign(message, self._secret)[:crypto_sign_BYTES]


def is_valid(key: bytes, message: bytes, signature: bytes) -> bool:
    """libsodium wants strong points for the key and R, an S in range, and the cofactorless equation."""
    try:
        VerifyKey(key).verify(message, signature)
    except CryptoError:
        return False
    return True


def is_strong(point: bytes) -> bool:
    """Whether it is canonical and not of small order. One signature would fit any text under such a key."""
    y = int.from_bytes(point, "little") & (2**255 - 1)
    return len(point) == 32 and y < _PRIME and y not in _SMALL_ORDER
