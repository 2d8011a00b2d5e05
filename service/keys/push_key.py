"""Keeps the key by which push services know this site (RFC 8292), encrypted under the signing key."""

import logging

from cryptography.fernet import InvalidToken
from cryptography.hazmat.primitives.asymmetric import ec

from events.notes import Signer
from events.store.database import Connection, Database
from service.keys.cipher import cipher_for

_PURPOSE = b"push key"

log = logging.getLogger(__name__)


async def load_push_key(db: Database, signer: Signer) -> ec.EllipticCurvePrivateKey:
    """It is made on first use. If several servers make one at once, all take the one that was stored."""
    while (key := await _read(db, signer)) is None:
        await _offer(db, signer, ec.generate_private_key(ec.SECP256R1()))
    return key


async def hand_over(connection: Connection, old: Signer | None, new: Signer) -> None:
    """Put it under the next signing key, in the caller's transaction.

    It is lost if the old key is, and then so are the subscriptions, which are tied to it.
    """
    if await connection.fetchval("SELECT to_regclass('push_keys') IS NULL"):
        return  # `key rotate` runs no migration.
    key = await _read(connection, old) if old else None
    await connection.execute("DELETE FROM push_keys")
    if key:
        await _offer(connection, new, key)
    else:
        await connection.execute("DELETE FROM push_subscriptions")


async def _read(db: Database, signer: Signer) -> ec.EllipticCurvePrivateKey | None:
    stored = await db.fetchval("SELECT encrypted FROM push_keys WHERE signing_key = $1", str(signer.verifier))
    if stored is None:
        return None
    try:
        number = int.from_bytes(cipher_for(signer, _PURPOSE).decrypt(stored))
    except InvalidToken:
        log.error("The key for pushes is damaged, and is replaced. Players must turn push on again")
        await db.execute(
            """WITH damaged AS (DELETE FROM push_keys WHERE encrypted = $1 RETURNING true)
               DELETE FROM push_subscriptions WHERE EXISTS (SELECT FROM damaged)""",
            stored,
        )
        return None
    return ec.derive_private_key(number, ec.SECP256R1())


async def _offer(db: Database, signer: Signer, key: ec.EllipticCurvePrivateKey) -> None:
    await db.execute(
        "INSERT INTO push_keys VALUES ($1, $2) ON CONFLICT DO NOTHING",
        str(signer.verifier),
        cipher_for(signer, _PURPOSE).encrypt(key.private_numbers().private_value.to_bytes(32)),
    )
