"""What a run did and found."""

from collections.abc import Iterator
from statistics import median

from msgspec import Struct

MOST_SHOWN = 5


class Finding(Struct, frozen=True):
    losses: list[str]
    planted: list[str] | None = None  # what it found once a loss was planted; none is, after a real loss


class Report(Struct, frozen=True):
    seed: int
    seconds: int
    faults: dict[str, int]
    skipped: dict[str, str]
    counts: dict[str, int]
    checks: dict[str, Finding]
    stops: dict[str, list[float]] = {}  # by kind of fault, the longest time with no receipt in each

    @property
    def sound(self) -> bool:
        return all(not finding.losses and finding.planted for finding in self.checks.values())

    def lines(self) -> Iterator[str]:
        yield f"{sum(self.faults.values())} faults in {self.seconds} s, seed {self.seed}"
        yield from (f"{count:8,}  {name}" for name, count in sorted(self.faults.items()))
        yield from (f" skipped  {name}: {why}" for name, why in self.skipped.items())
        yield "Meanwhile"
        yield from (f"{count:8,}  {name}" for name, count in sorted(self.counts.items()))
        if self.stops:
            yield "Seconds for which play stopped: median, longest"
            for name, stops in sorted(self.stops.items()):
                yield f"{median(stops):8.1f}{max(stops):6.1f}  {name}"
        yield "Checks"
        for claim, finding in self.checks.items():
            if finding.losses:
                yield f"  FAILED  {claim} ({len(finding.losses)})"
                yield from (f"            {loss}" for loss in finding.losses[:MOST_SHOWN])
            elif finding.planted == []:
                yield f"   BLIND  {claim}: it missed a planted loss"
            else:
                yield f"      ok  {claim}" + (" (and it finds a planted loss)" if finding.planted else "")
        yield "Nothing was lost." if self.sound else "The run FAILED."
