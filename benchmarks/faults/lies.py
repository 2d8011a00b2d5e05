"""What a witness can answer in place of the truth. No lie may leave a cosignature behind."""

from collections.abc import Callable
from hashlib import sha256
from http import HTTPStatus
from typing import TypeAlias

from msgspec.structs import replace

from benchmarks.faults.witnesses import Reply, Witness
from events.checkpoint import Checkpoint
from events.cosignatures import Cosigner
from events.notes import Signature, signature_line
from service.clock import system_clock
from service.witness_client.asking import LARGEST_ANSWER

Lie: TypeAlias = Callable[[Witness, Checkpoint], Reply]


def another_tree(witness: Witness, ours: Checkpoint) -> Reply:
    """A true cosignature: on a fork if we have the key, and otherwise on an earlier checkpoint."""
    if witness.cosigner:
        fork = replace(ours, root=sha256(ours.root).digest())
        return Reply(HTTPStatus.OK, witness.cosigner.line(str(fork), system_clock()))
    earlier = [value for value, text in witness.given.items() if text != str(ours)]
    return _cosigned(witness, earlier[-1]) if earlier else forgery(witness, ours)


def forgery(witness: Witness, ours: Checkpoint) -> Reply:
    """The witness's name and id, on what another key has signed."""
    line = Cosigner.generate(witness.key.name).line(str(ours), system_clock())
    return _cosigned(witness, witness.key.id + Signature.parse(line.strip()).value[len(witness.key.id) :])


def another_key(witness: Witness, ours: Checkpoint) -> Reply:
    return Reply(HTTPStatus.OK, Cosigner.generate(witness.key.name).line(str(ours), system_clock()))


def _cosigned(witness: Witness, value: bytes) -> Reply:
    return Reply(HTTPStatus.OK, signature_line(witness.key.name, value))


LIES: tuple[Lie, ...] = (
    another_tree,
    another_tree,
    forgery,
    another_key,
    lambda witness, ours: Reply(HTTPStatus.OK, "<p>Welcome to our hotel's network</p>"),
    lambda witness, ours: Reply(HTTPStatus.OK, "\n" * (LARGEST_ANSWER + 1)),
    lambda witness, ours: Reply(HTTPStatus.CONFLICT, f"{ours.size + 1_000_000}\n"),
    lambda witness, ours: Reply(HTTPStatus.CONFLICT, f"{ours.size // 2}\n"),
    lambda witness, ours: Reply(HTTPStatus.UNPROCESSABLE_ENTITY),
    lambda witness, ours: Reply(HTTPStatus.NOT_FOUND),
)
