from collections import Counter

from msgspec.structs import replace

from games.commands import Pass, Swap
from tests.support.positions import after, position, score, started


def test_the_board_has_the_usual_fixed_bonuses_in_plain_sight():
    game = started("classic")
    assert game.visible == game.layout == started("classic", seed=1).layout
    assert Counter(game.layout.values()) == {"word3": 8, "word2": 17, "letter3": 12, "letter2": 24}
    corners = [game.layout[square] for square in ("O15", "N14", "J14", "L15", "H8")]
    assert corners == ["word3", "word2", "letter3", "letter2", "word2"]


def test_seven_tiles_add_50():
    game = replace(position("classic", rack="JUKEBOX"), layout=started("classic").layout)
    assert score(game, "8D jukebox") == (8 * 2 + 1 + 5 + 1 + 3 + 1 + 8) * 2 + 50


def test_six_passes_or_swaps_in_a_row_end_it():
    game = after(
        position("classic", rack="Q", other="Z"), Pass(0), Pass(1), Pass(0), Swap(1, ("Z",)), Pass(0)
    )
    assert game.status == "playing"
    ending = after(game, Pass(1)).ending
    assert (ending.reason, ending.adjustments) == ("passes", (-10, -1))
