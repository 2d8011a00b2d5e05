"""A clock that was wrong for a while does not make an honest tournament or league fail its audit."""

import pytest

from events.instant import HOUR
from tests.service.tournaments.test_stepping_in import started
from tests.support.leagues import Secretary


async def test_the_secret_is_not_dated_before_an_ending_that_a_clock_dated_ahead(server, clock):
    club = await started(server, "round-robin", 2)
    clock.advance(HOUR)
    await club.finish()
    clock.advance(-HOUR)
    assert (await club.hurry())["status"] == "ended"
    assert await club.audit_faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("ahead", ["the last game", "the next start"])
async def test_a_season_follows_what_the_ledger_has_before_it_whatever_the_dates(server, clock, ahead):
    league = await Secretary.found(server, ["Ana", "Bo"])
    await server.site.jobs.stop()
    [division] = await league.next_season()
    await league.sign_up("Ana", "Bo")
    clock.advance(HOUR if ahead == "the last game" else 0)
    await division.finish()
    await league.hurry()
    clock.advance(-HOUR if ahead == "the last game" else HOUR)
    await league.order("start", {"season": 2})
    if ahead == "the next start":
        clock.advance(-HOUR)
        await division.order("disqualify", {"player": "Ana", "reason": "Found out too late"})
    assert await division.audit_faults() == []
