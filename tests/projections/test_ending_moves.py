import pytest
from msgspec.structs import replace

from games.commands import Pass, Surrender
from projections.ending_moves import ending_moves
from projections.view import view
from tests.support.positions import after, position


@pytest.mark.parametrize(
    ("name", "state", "ending"),
    [
        ("vortludo", {"passes": 1, "turns_without_placing": 9}, ()),
        ("vortludo", {"passes": 2, "turns_without_placing": 2}, ("pass",)),
        ("vortludo", {"turn": 1000}, ("pass", "swap")),
        ("classic", {"passes": 4, "turns_without_placing": 4}, ()),
        ("classic", {"turns_without_placing": 5}, ("pass", "swap")),
        ("classic", {"turns_without_placing": 5, "pool": ("E",) * 6}, ("pass",)),
    ],
)
def test_the_moves_that_would_end_a_game(name, state, ending):
    game = replace(position(name, rack="AEIOSTR"), **state)
    assert ending_moves(game) == ending
    assert after(game, Pass(0)).is_over == ("pass" in ending)


def test_only_the_mover_is_told():
    game = replace(position(rack="AEIOSTR"), passes=2)
    assert [view(game, "g", "", {}, seat).ending_moves for seat in (0, 1, None)] == [("pass",), (), ()]
    assert view(after(game, Surrender(1)), "g", "", {}, None).ending_moves == ()
