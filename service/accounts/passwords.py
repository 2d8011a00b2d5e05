"""Hashes passwords with argon2id, off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from games.refusals import AgainstRules

SHORTEST_PASSWORD = 8

# OWASP's setting of 19 MiB and two passes. With two threads, a rush of sign-ins fits a small machine.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="argon2")


class WeakPassword(AgainstRules):
    message = "A password has at least {least} characters."


async def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise WeakPassword(least=SHORTEST_PASSWORD)
    return await asyncio.get_running_loop().run_in_executor(_THREADS, _HASHER.hash, _as_bytes(password))


async def is_password(password: str, stored: str) -> bool:
    try:
        return await asyncio.get_running_loop().run_in_executor(
            _THREADS, _HASHER.verify, stored, _as_bytes(password)
        )
    except (VerificationError, InvalidHashError):
        return False


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFKC", password).encode()
