"""Reads and writes the small file in which an auditor keeps the checkpoint that it saw last."""

from pathlib import Path

import msgspec

from dictionaries.rows import printable
from events.notes import Verifier
from projections.verify.signatures import signed_checkpoint
from service.audit.report import Memory
from service.errors import Unusable
from service.input_files import read_text
from service.whole_file import whole_file

LARGEST_STATE = 100_000


def notebook_beside(state: Path) -> Path:
    """A file of its own, since the first release refuses a state file with more in it."""
    return state.with_name(f"{state.name}.notebook")


def read_state(path: Path) -> Memory | None:
    """None for a file that is new or empty."""
    if not path.exists():
        return None
    if not path.is_file():
        raise Unusable(f"{path} cannot keep an audit's state: it is not an ordinary file.")
    if not (text := read_text(path, LARGEST_STATE)).strip():
        return None
    try:
        memory = msgspec.json.decode(text, type=Memory)
        if memory.resume_at > signed_checkpoint(memory.checkpoint, Verifier.parse(memory.key)).size:
            raise ValueError("it resumes beyond its own checkpoint")
    except (ValueError, RecursionError) as error:
        why = printable(str(error)[:200])
        raise Unusable(f"{path} is not an audit's state file, or is damaged: {why}. Name another.") from None
    return memory


def write_state(path: Path, memory: Memory) -> None:
    """Whole or not at all: the old checkpoint may be the only evidence that there is."""
    try:
        with whole_file(path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(memory)) + b"\n")
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {(error.strerror or str(error)).lower()}.") from error
