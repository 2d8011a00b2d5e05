"""The server's one source of the present time. Tests pass in another."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeAlias

from events.instant import Instant, instant

Clock: TypeAlias = Callable[[], Instant]


def system_clock() -> Instant:
    return instant(datetime.now(UTC))
