"""Spells a player's key for copying by hand, with a check against slips, and reads it back."""

import re
import unicodedata
from base64 import b32decode, b32encode
from hashlib import sha256

from dictionaries.rows import excerpt
from events.signed import PlayerKey
from service.errors import Unusable

SIGNS = 56
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_DECORATION = re.compile(r"[\s\"'`\u2018\u2019\u201c\u201d\u2010-\u2015\u2212\u00ad\u200b\ufeff-]")


def recovery_code(key: PlayerKey) -> str:
    signs = b32encode(key.seed + _check(key.seed)).decode().translate(str.maketrans(_STANDARD, _CROCKFORD))
    return "-".join(re.findall("....", signs))


def read_recovery_code(typed: str) -> PlayerKey:
    """The code may be given as the link in a QR code, which has it after a `#`."""
    code = typed.rpartition("#")[2]
    signs = _DECORATION.sub("", unicodedata.normalize("NFKC", code)).upper().translate(_LOOK_ALIKES)
    if stray := next((sign for sign in signs if sign not in _CROCKFORD), None):
        raise Unusable(f"A recovery code has no {excerpt(stray)}. Give the code alone, and check each sign.")
    if len(signs) != SIGNS:
        raise Unusable(f"A recovery code has {SIGNS} letters and digits, and this has {len(signs)}.")
    data = b32decode(signs.translate(str.maketrans(_CROCKFORD, _STANDARD)))
    if data[32:] != _check(data[:32]):
        raise Unusable("That recovery code has a mistake in it. Check each letter and digit.")
    return PlayerKey(data[:32])


def _check(seed: bytes) -> bytes:
    return sha256(seed).digest()[:3]
