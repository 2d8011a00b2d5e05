"""A player's signature on an action: what it covers, how an event holds it, and the key that makes it."""

from base64 import b64encode
from secrets import token_bytes
from typing import Self

from events import ed25519
from events.event import Fact, PlayerId


class Signed(Fact, frozen=True):
    key: str
    seen: int  # the last event that the player had seen
    digest: str  # the hash of the action's exact form
    signature: str
    locked: bool = False  # in a join that binds the seat to this key


def action_text(stream: str, player: PlayerId, seen: int, seen_hash: str, digest: str) -> str:
    return f"vortejo action 1\n{stream}\n{player}\n{seen}\n{seen_hash}\n{digest}\n"


class PlayerKey:
    """A player's private key. It is made on their own device, and no server ever has it."""

    def __init__(self, seed: bytes) -> None:
        self._private = ed25519.PrivateKey(seed)
        self.seed = seed
        self.public = self._private.public.hex()

    @classmethod
    def generate(cls) -> Self:
        return cls(token_bytes(32))

    def signature(self, text: str) -> str:
        return b64encode(self._private.sign(text.encode())).decode()
