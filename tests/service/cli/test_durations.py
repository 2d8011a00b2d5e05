import pytest

from service.cli.durations import read_duration, spell_duration


@pytest.mark.parametrize(
    "typed", ["90m", "1h30m", "1.5h", "1,5 H", " 1 hour and 30 mins. ", "PT1H30M", "+5400s"]
)
def test_durations_are_read_as_people_type_them(typed):
    assert spell_duration(read_duration(typed)) == "1h30m"


@pytest.mark.parametrize("typed", ["", "2", "-2h", "1:30", "1h30", "1,500s", "2 months", "P1M", "h", "1e9s"])
def test_an_unclear_duration_is_refused(typed):
    with pytest.raises(ValueError, match="its unit"):
        read_duration(typed)
