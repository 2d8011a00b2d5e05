"""When a mail or a push is tried again, and how many of a kind go out in an hour."""

from events.instant import MINUTE
from projections.notices import Notice, wording_of

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 15 * MINUTE
# Servers' clocks may differ. A time that is further ahead dates from before a step back.
SKEW_SECONDS = MINUTE


def retry_seconds(failures: int) -> float:
    doubled: int = FIRST_RETRY_SECONDS * 2 ** (failures - 1)
    return min(doubled, LONGEST_RETRY_SECONDS)


def most_an_hour(notice: Notice) -> int | None:
    """None if there is no limit, as for all that the operator does."""
    if notice.by_operator:
        return None
    return wording_of(notice.kind, act=notice.act, news=notice.news).mails_an_hour
