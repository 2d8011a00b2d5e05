"""Gives the checks of one stream the others that it depends on, and notes which those were."""

from collections.abc import Iterable

from projections.verify import Fault
from projections.verify.record_file import RecordTooNew
from projections.verify.verdict import Faulty
from service.audit.judging import Finding, Sound, TooNew
from service.audit.notebook import Judged
from service.audit.record_reader import RecordReader


class Streams:
    """Its methods raise `RecordTooNew` if a later release wrote what they are asked for."""

    def __init__(self, records: RecordReader, judged: Judged) -> None:
        self.server = records.server
        self.followed: set[str] = set()
        self.read: set[str] = set()
        self.faults: dict[str, Fault] = {}
        self._records = records
        self._judged = judged

    async def consult(self, stream: str) -> Sound | None:
        """For a check that no later event of that stream can undo. None if it is absent or not sound."""
        finding = (await self._records.findings([stream])).get(stream)
        if finding is None:
            return None
        self.read.add(stream)
        if isinstance(finding, Fault):
            self.faults[stream] = finding
            return None
        return require_sound(finding)

    async def follow(self, stream: str) -> Sound | None:
        """As `consult`, and the check is made again whenever that stream grows, or first appears."""
        self.followed.add(stream)
        return await self.consult(stream)

    async def read_ahead(self, streams: Iterable[str]) -> None:
        await self._records.read_ahead(streams)

    async def afresh(self, stream: str) -> Sound:
        return require_sound(await self._records.afresh(stream))

    def had_checked(self, index: int) -> bool:
        """Whether an earlier audit found this stream sound with that leaf in it."""
        return index < self._judged.size

    def are_unchanged(self, streams: Iterable[str]) -> bool:
        """Whether an earlier audit followed all these for this stream, and nothing has touched them since."""
        return all(stream in self._judged.unchanged for stream in streams)


def require_sound(finding: Finding) -> Sound:
    if isinstance(finding, Fault):
        raise Faulty.of(finding)
    if isinstance(finding, TooNew):
        raise RecordTooNew
    return finding
