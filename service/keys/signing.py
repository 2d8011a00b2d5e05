"""Keep the private key in its file and the latest public key in the database in step."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from secrets import token_hex

from events.endorsement import endorse
from events.notes import MalformedKey, Signer, Verifier
from events.store.database import Connection
from events.store.keys import add_key, public_keys
from events.store.locks import Lock, locked
from service.errors import Unusable
from service.keys import push_key, witness_key
from service.keys.key_file import move_key, read_key, write_key

REMEDY = (
    "Restore the server's key file from a backup, or name it with --key-file. "
    "If the key is lost, run `vortejo key rotate` with no file at that path."
)

log = logging.getLogger(__name__)


async def load_signer(connection: Connection, key_file: Path, origin: str | None = None) -> Signer:
    """The server's key. A database that has none gets the file's, which is created if need be."""
    key_file = Path(realpath(key_file))
    async with locked(connection, Lock.KEYS):
        known = [key.verifier for key in await public_keys(connection)]
        signer = _latest(key_file, known) if known else _first(key_file, origin)
        if signer is None:
            raise Unusable(f"The database has a signing key, but its file {key_file} is missing. {REMEDY}")
        if origin is not None and origin != signer.name:
            raise Unusable(
                f"The key in {key_file} has the origin {signer.name}, which cannot be changed to {origin!r}. "
                "Leave the origin out."
            )
        if not known:
            await add_key(connection, signer.verifier, None)
    return signer


async def rotate(connection: Connection, key_file: Path) -> Signer:
    """Replace the key with a new one of the same origin, endorsed by the old if its file survives.

    The new key waits beside the old until the database names it, so a crash at any point leaves
    the latest key on disk, where `load_signer` finds it.
    """
    key_file = Path(realpath(key_file))
    async with locked(connection, Lock.KEYS):
        known = [key.verifier for key in await public_keys(connection)]
        if not known:
            raise Unusable("The database has no key to replace. `vortejo serve` creates the first one.")
        old = _latest(key_file, known)
        new = Signer.generate(known[-1].name)
        write_key(_successor(key_file), new)
        await add_key(connection, new.verifier, endorse(old, new.verifier) if old else None)
        await witness_key.hand_over(connection, old, new)
        await push_key.hand_over(connection, old, new)
    return await load_signer(connection, key_file)


def _first(key_file: Path, origin: str | None) -> Signer:
    if signer := _read(key_file, "Restore it from a backup, or move it away to get a new key."):
        log.warning(
            "The database is empty, but there is a key in %s. If this site has run before, "
            "stop it and check that the URL names the right database.",
            key_file,
        )
        return signer
    try:
        signer = Signer.generate(f"vortejo/{token_hex(8)}" if origin is None else origin)
    except MalformedKey as error:
        raise Unusable(f"{origin!r} cannot be the origin: {error}. Try one like example.org/words.") from None
    write_key(key_file, signer)
    return signer


def _latest(key_file: Path, known: Sequence[Verifier]) -> Signer | None:
    """The private half of the last known key, or None if there is no file. Any other key is refused."""
    _finish_rotation(key_file, known[-1])
    signer = _read(key_file, REMEDY)
    if signer is None or signer.verifier == known[-1]:
        return signer
    cause = "has been replaced" if signer.verifier in known else "this database does not know"
    raise Unusable(f"{key_file} holds a key that {cause}. The latest key is {known[-1]}. {REMEDY}")


def _finish_rotation(key_file: Path, latest: Verifier) -> None:
    with suppress(MalformedKey):
        waiting = read_key(_successor(key_file))
        if waiting and waiting.verifier == latest:
            move_key(_successor(key_file), key_file)


def _successor(key_file: Path) -> Path:
    return Path(f"{key_file}.next")


def _read(key_file: Path, remedy: str) -> Signer | None:
    try:
        return read_key(key_file)
    except MalformedKey as error:
        raise Unusable(f"The key file {key_file} is damaged: {error}. {remedy}") from None
