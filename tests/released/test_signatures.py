"""A program that calls what a release's stable packages offered can still make each of those calls."""

import pytest

from tests.released.signatures import SNAPSHOT, require_callable_as


def test_every_released_function_and_class_takes_its_arguments_as_before():
    lines, broken = SNAPSHOT.read_text().splitlines(), []
    for line in lines:
        try:
            require_callable_as(line)
        except (AssertionError, AttributeError, ImportError, TypeError):
            broken.append(line)
    assert len(lines) > 500
    assert broken == []


@pytest.mark.parametrize(
    "line",
    [
        "games.ending:gone",
        "games.ending:rank scores",
        "games.ending:end game now finish",
        "games.ending:end game",
    ],
)
def test_a_lost_name_and_a_renamed_moved_or_added_parameter_are_noticed(line):
    with pytest.raises((AssertionError, AttributeError, TypeError)):
        require_callable_as(line)
