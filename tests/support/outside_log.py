"""A log that submits to a witness, with its bytes written from the C2SP texts and not by our code."""

from base64 import b64decode, b64encode
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tests.support.rfc9162 import subproof, tree_hash


def base64(value):
    return b64encode(value).decode()


class OutsideLog:
    """Its tree has any size that is asked for. With another `fork`, it has other leaves."""

    def __init__(self, origin="example.org/log"):
        self.origin = origin
        self._private = Ed25519PrivateKey.generate()
        typed = b"\x01" + self._private.public_key().public_bytes_raw()
        self._id = sha256(f"{origin}\n".encode() + typed).digest()[:4]
        self.key = f"{origin}+{self._id.hex()}+{base64(typed)}"
        self.monitored = f"/{sha256(origin.encode()).hexdigest()}/checkpoint"

    def text(self, size, fork=""):
        return f"{self.origin}\n{size}\n{base64(tree_hash(_leaves(size, fork)))}\n"

    def line(self, text):
        return f"— {self.origin} {base64(self._id + self._private.sign(text.encode()))}\n"

    def signed(self, text):
        return f"{text}\n{self.line(text)}"

    def request(self, old, size, fork=""):
        proof = subproof(old, _leaves(size, fork)) if 0 < old <= size else []
        lines = "".join(f"{base64(part)}\n" for part in proof)
        return f"old {old}\n{lines}\n{self.signed(self.text(size, fork))}"


def submit(witness, body):
    data = body.encode() if isinstance(body, str) else body
    return witness.send("POST", "/add-checkpoint", root="/witness", data=data)


def time_of(line, text, key):
    """The seconds in a cosignature's line. It fails unless the witness with this key cosigned the text."""
    name, key_id, typed = str(key).strip().split("+", 2)
    dash, signer, encoded = line.removesuffix("\n").split(" ")
    value, typed = b64decode(encoded, validate=True), b64decode(typed)
    assert (dash, signer, line[-1], typed[0], len(value)) == ("—", name, "\n", 4, 76)
    assert value[:4].hex() == key_id == sha256(f"{name}\n".encode() + typed).hexdigest()[:8]
    seconds = int.from_bytes(value[4:12], "big")
    message = f"cosignature/v1\ntime {seconds}\n{text}".encode()
    Ed25519PublicKey.from_public_bytes(typed[1:]).verify(value[12:], message)
    return seconds


def _leaves(size, fork):
    return [f"{fork}{number}".encode() for number in range(size)]
