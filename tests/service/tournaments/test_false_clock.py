"""A clock that was wrong for a while does not make an honest tournament fail its audit."""

from events.instant import HOUR
from tests.service.tournaments.test_stepping_in import started


async def test_the_secret_is_not_dated_before_an_ending_that_a_clock_dated_ahead(server, clock):
    club = await started(server, "round-robin", 2)
    clock.advance(HOUR)
    await club.finish()
    clock.advance(-HOUR)
    assert (await club.hurry())["status"] == "ended"
    assert await club.audit_faults() == []
