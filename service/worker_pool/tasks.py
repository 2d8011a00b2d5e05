"""What a server asks of a worker process, and how it travels on the pipe between the two."""

import pickle
import struct
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from msgspec import Struct

Result = TypeVar("Result", covariant=True)

LENGTH = struct.Struct("!I")


class Task(Protocol[Result]):
    """A value that holds its own input. It is pickled and run in the worker, and its result comes back so."""

    def run(self) -> Result: ...


class Preparation(Struct, frozen=True):
    """A task that each worker runs once, before the first task that needs it."""

    key: Hashable
    make: Callable[[], Task[None]]


class Message(Struct, frozen=True):
    preparation: Task[None] | None
    task: Task[object]
    seconds: int  # after which the worker counts as hung


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return LENGTH.pack(len(pickled)) + pickled
