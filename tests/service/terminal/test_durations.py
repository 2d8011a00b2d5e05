import pytest

from service.terminal.durations import read_duration, spell_duration
from tests.support.commands import run


@pytest.mark.parametrize(
    "typed", ["90m", "1h30m", "1.5h", "1,5 H", " 1 hour and 30 mins. ", "PT1H30M", "+5400s"]
)
def test_durations_are_read_as_people_type_them(typed):
    assert spell_duration(read_duration(typed)) == "1h30m"


@pytest.mark.parametrize("typed", ["", "2", "-2h", "1:30", "1h30", "1,500s", "2 months", "P1M", "h", "1e9s"])
def test_an_unclear_duration_is_refused(typed):
    with pytest.raises(ValueError, match="its unit"):
        read_duration(typed)


@pytest.mark.parametrize(
    ("typed", "cause"), [("60", "unit"), ("0s", "To forgive none, write off"), ("no", "2h")]
)
def test_a_shortest_outage_that_cannot_be_used_is_refused_with_the_cause(typed, cause):
    refused = run("serve", "--forgive-outages", typed)
    assert refused.exit_code == 2
    assert "--forgive-outages" in refused.output
    assert cause in refused.output
