"""Keeps the witness's private key in the database, encrypted under the signing key.

So every server of a site has it with no second file to hand round, and a reader of the database does not.
"""

from cryptography.fernet import Fernet, InvalidToken

from events.cosignatures import Cosigner
from events.notes import Signer
from events.store.database import Connection, Database
from service.errors import Unusable
from service.keys.cipher import cipher_for


async def load_cosigner(db: Database, signer: Signer) -> Cosigner:
    """It is made on first use. If several servers make one at once, all take the one that was stored."""
    while (cosigner := await _read(db, signer)) is None:
        await _offer(db, signer, Cosigner.generate(f"{signer.name}/witness"))
    return cosigner


async def hand_over(connection: Connection, old: Signer | None, new: Signer) -> None:
    """Put it under the next signing key, in the caller's transaction. It is lost if the old key is."""
    if await connection.fetchval("SELECT to_regclass('witness_keys') IS NULL"):
        return  # `key rotate` runs no migration.
    cosigner = await _read(connection, old) if old else None
    await discard_cosigner(connection)
    if cosigner:
        await _offer(connection, new, cosigner)


async def discard_cosigner(db: Database) -> None:
    """For a database that has gone back in time, and so may have forgotten what the key has cosigned."""
    await db.execute("DELETE FROM witness_keys")


async def _read(db: Database, signer: Signer) -> Cosigner | None:
    encrypted = await db.fetchval(
        "SELECT encrypted FROM witness_keys WHERE signing_key = $1", str(signer.verifier)
    )
    try:
        return None if encrypted is None else Cosigner.parse(_cipher(signer).decrypt(encrypted).decode())
    except InvalidToken:
        raise Unusable("The witness's key is damaged. Replace it with `vortejo witness new-key`.") from None


async def _offer(db: Database, signer: Signer, cosigner: Cosigner) -> None:
    await db.execute(
        "INSERT INTO witness_keys VALUES ($1, $2) ON CONFLICT DO NOTHING",
        str(signer.verifier),
        _cipher(signer).encrypt(cosigner.private_text().encode()),
    )


def _cipher(signer: Signer) -> Fernet:
    return cipher_for(signer, b"witness key")
