from datetime import UTC, datetime

import pytest

from events.instant import DAY, instant, is_instant, later
from service.clock import system_clock


@pytest.mark.parametrize(
    ("at", "seconds", "then"),
    [
        ("2028-02-28T23:59:59.007Z", 1, "2028-02-29T00:00:00.007Z"),
        ("2026-12-31T10:00:00.000Z", 2 * DAY, "2027-01-02T10:00:00.000Z"),
        ("2026-03-01T00:00:00.000Z", -0.001, "2026-02-28T23:59:59.999Z"),
    ],
)
def test_later(at, seconds, then):
    assert later(at, seconds) == then


def test_the_system_clock_tells_the_time_in_the_one_spelling():
    before, now, after = instant(datetime.now(UTC)), system_clock(), instant(datetime.now(UTC))
    assert before <= now <= after
    assert is_instant(now)
    assert not any(map(is_instant, [now[:19] + "Z", now[:-1] + "+00:00", "2026-02-30T00:00:00.000Z"]))
