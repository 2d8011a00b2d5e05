"""Hashes passwords with argon2id, off the event loop."""

import asyncio
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from games.refusals import AgainstRules
from service.bills import BilledThreads

SHORTEST_PASSWORD = 8

# OWASP's setting of 19 MiB and two passes. With two threads, a rush of sign-ins fits a small machine.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# argon2 leaves the interpreter to the event loop, and so is billed at half price.
_THREADS = BilledThreads(2, "argon2", price=0.5)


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
