"""Shows a push service that a push comes from the site to which the browser subscribed (RFC 8292)."""

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from events.instant import HOUR, Instant, moment
from service.push.encryption import base64url, point_of

RENEWAL_SECONDS = 6 * HOUR
# Apple refuses a token whose contact is at a name such as localhost.
NO_CONTACT = "mailto:vortejo@example.org"


def public_key_of(key: ec.EllipticCurvePrivateKey) -> str:
    return base64url(point_of(key.public_key()))


def authorization(key: ec.EllipticCurvePrivateKey, audience: str, contact: str | None, now: Instant) -> str:
    """Every server makes the same token for six hours, since push services ask that one be used again."""
    expires = (int(moment(now).timestamp()) // RENEWAL_SECONDS + 2) * RENEWAL_SECONDS
    parts = {"typ": "JWT", "alg": "ES256"}, {"aud": audience, "exp": expires, "sub": contact or NO_CONTACT}
    text = ".".join(base64url(msgspec.json.encode(part)) for part in parts)
    r, s = decode_dss_signature(key.sign(text.encode(), ec.ECDSA(SHA256(), deterministic_signing=True)))
    return f"vapid t={text}.{base64url(r.to_bytes(32) + s.to_bytes(32))}, k={public_key_of(key)}"
