"""What the holder of the server's key might do to a game that is joined by link."""

from copy import deepcopy

import pytest

from events.game import Table
from games.commands import Join
from tests.support.records import Match, forged, record_of, verdict_on


def test_the_creators_seat_cannot_go_to_a_stranger():
    match = Match(join=False, format=2, by_link=True).do(Join("guest"))
    assert verdict_on(record_of(match.entries)).sound
    entries = deepcopy(Match(join=False, format=2).do(Join("guest")).do(Join("stranger")).entries)
    assert verdict_on(forged(entries)).sound
    entries[0]["event"]["data"]["by_link"] = True
    fault = verdict_on(forged(entries)).fault
    assert (fault.seq, fault.against_operator) == (3, True)


@pytest.mark.parametrize(
    "terms", [{"format": 1}, {"format": 2, "tournament": Table("season", 1, 1), "invited": ("p0", "p1")}]
)
def test_a_game_of_format_1_or_of_a_tournament_is_never_by_link(terms):
    entries = deepcopy(Match(join=False, **terms).entries)
    entries[0]["event"]["data"]["by_link"] = True
    assert verdict_on(forged(entries)).fault.seq == 1
