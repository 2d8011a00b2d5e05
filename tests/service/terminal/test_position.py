from games.evolve import fold
from games.seats import create
from projections.view import view
from service.terminal.position import seat_names
from tests.support.positions import NOW, creation


def test_bots_are_told_apart_by_their_seats_as_on_the_page():
    game = fold(create(creation("triwordz", seats=4, bots=(2, 3, 2)), NOW))
    names = seat_names(view(game, "g", "", {}, None))
    assert names == ["Bot (level 2)", "Bot (level 3) #2", "Bot (level 2) #3", "(empty)"]
