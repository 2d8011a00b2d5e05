"""What an audit remembers between runs, and what it finds."""

from collections import Counter
from typing import Annotated, Literal, Protocol, TypeAlias

from msgspec import Meta, Struct, field

from projections.verify import Fault

# Resumed is the rest of a full audit that was interrupted.
Extent: TypeAlias = Literal["full", "resumed", "new"]


class Memory(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    audit: Literal[1]  # the version of this shape
    url: str
    key: str
    checkpoint: str  # as signed, so that it is evidence
    resume_at: Annotated[int, Meta(ge=0)] = 0  # The first release needs it. Ours resumes by its notebook.


class LedgerFault(Exception):
    """The ledger itself is wrong, so no stream can be held against it."""

    def __init__(self, detail: str, *evidence: str) -> None:
        super().__init__(detail)
        self.evidence = evidence  # signed notes


class Report(Struct):
    key: str = ""
    size: int = 0
    size_before: int | None = None  # None on a first audit
    ledger_faults: list[LedgerFault] = []
    stream_faults: dict[str, Fault] = {}
    too_new: list[str] = []  # streams of a later format, and those that cannot be checked without them
    verified: Counter[str] = field(default_factory=Counter)  # sound streams, by kind
    extent: Extent = "full"
    sampled: int = 0  # old streams that were drawn by chance
    consulted: int = 0  # old streams that were read because a due one depends on them
    unread: int | None = None  # streams that an earlier run had found sound; None if cut short by a fault
    unread_entries: int = 0
    unread_profiles: int = 0
    unchecked: Counter[str] = field(default_factory=Counter)  # streams, by the code of a remark
    examples: dict[str, str] = {}  # the first of those streams
    notes: list[str] = []
    witnessed: list[str] = []  # a sentence for each witness whose checkpoint the ledger extends
    silent_witnesses: list[str] = []  # likewise for each that vouches for nothing, which is no fault

    @property
    def sound(self) -> bool:
        return not self.ledger_faults and not self.stream_faults

    @property
    def finished(self) -> bool:
        return self.unread is not None and not self.too_new and not self.silent_witnesses


class Observer(Protocol):
    def progress(self, task: str, done: int, total: int) -> None: ...

    def waiting(self, seconds: int) -> None: ...

    def remember(self, memory: Memory) -> None: ...
