"""Holds the dates of a record's events against a time that does not come from its server."""

from collections.abc import Sequence

from events.instant import MINUTE, Instant, seconds_between
from projections.verify.links import Link
from projections.verify.verdict import Fault, Remark, brief

CLOCKS_DIFFER_SECONDS = 5 * MINUTE


def is_well_after(late: Instant, early: Instant) -> bool:
    """By more than honest clocks differ."""
    return late > early and seconds_between(early, late) > CLOCKS_DIFFER_SECONDS


def first_dated_after(links: Sequence[Link], at: Instant) -> Link | None:
    return next((link for link in links if is_well_after(link.envelope.at, at)), None)


def dated_ahead(links: Sequence[Link], now: Instant) -> list[Remark]:
    """An operator can call time early and date it at the deadline. It is no fault: our clock may be wrong."""
    if (link := first_dated_after(links, now)) is None:
        return []
    detail = (
        f"Event {link.seq} is dated {link.envelope.at}, which has not come yet. Unless this "
        "computer's clock is wrong, the server's time is false: show the record to an arbiter now."
    )
    return [Remark("dated_ahead", detail, link.seq)]


def false_date(link: Link, witness: str, seen_at: Instant) -> Fault:
    detail = brief(f"This event's date is false: the witness {witness} had seen it before that time.")
    return Fault(
        "time", link.seq, detail, f"at {link.envelope.at}", f"{seen_at} or earlier", against_operator=True
    )
