"""Moments in time as events spell them: UTC to the millisecond, so that text order is time order."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NewType

Instant = NewType("Instant", str)

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def instant(moment: datetime) -> Instant:
    return Instant(moment.astimezone(UTC).isoformat(timespec="milliseconds")[:-6] + "Z")


def moment(at: Instant) -> datetime:
    return datetime.fromisoformat(at)


def later(at: Instant, seconds: float) -> Instant:
    if isinstance(seconds, int):
        return Instant(_second_after(at[:19], seconds) + at[19:])
    return instant(moment(at) + timedelta(seconds=seconds))


@lru_cache(maxsize=256)
def _second_after(second: str, seconds: int) -> str:
    """Every move sets a deadline, and the moves of one second share the arithmetic."""
    return (datetime.fromisoformat(second) + timedelta(seconds=seconds)).isoformat()


def seconds_between(start: Instant, end: Instant) -> float:
    return (moment(end) - moment(start)).total_seconds()


def is_instant(text: str) -> bool:
    """Whether text from outside is a real moment in exactly this spelling."""
    try:
        return text.endswith("Z") and instant(datetime.fromisoformat(text)) == text
    except (ValueError, OverflowError):
        return False
