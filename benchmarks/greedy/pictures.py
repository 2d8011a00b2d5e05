"""The attacks on pictures. A game has one for each event, so each request there has a new one drawn."""

from collections.abc import Iterable, Mapping, Sequence

from benchmarks.greedy.leagues import reading
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, ask, repeating, sending


def _every_board(root: str) -> Attack:
    def requests(scene: Scene) -> Iterable[bytes]:
        return (ask(f"GET {root}/games/{scene.long_game}/board.png?seq={seq}") for seq in range(2000, 2900))

    return sending(requests)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "board_picture": [_every_board("")],
    "picture_of_site": [repeating("GET //vortejo.png")],
    "picture_of_game": [_every_board("/")],
    "picture_of_player": [repeating("GET //players/{0.crowd[0].id}/ratings.png")],
    "picture_of_tournament": [repeating("GET //tournaments/{0.round_robin}/standings.png")],
    "picture_of_league": [reading("/{0}/standings.png")],
    "picture_of_season": [reading("/{0}/1/standings.png")],
}
