"""Encrypts another key under the signing key, so that it can be kept in the database."""

import hmac
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet

from events.notes import Signer


def cipher_for(signer: Signer, purpose: bytes) -> Fernet:
    return Fernet(urlsafe_b64encode(hmac.digest(signer.private_text().encode(), purpose, "sha256")))
