"""The server's one source of the present time. Tests pass in another."""

import time
from collections.abc import Callable
from typing import TypeAlias

from events.instant import Instant, later

Clock: TypeAlias = Callable[[], Instant]


def system_clock() -> Instant:
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    return later(Instant(f"1970-01-01T00:00:00.{millisecond:03}Z"), second)
