"""The attacks on the routes for declining an invitation, and on a profile's list of tournaments."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Account, Scene
from benchmarks.greedy.tactics import Attack, ask, repeating, spread
from games.seats import MOST_INVITED
from service.declines import Declines
from service.ids import new_id
from service.site import Site
from service.tournaments.feature import Tournaments

GAMES = 100


def _guests(scene: Scene) -> list[Account]:
    return scene.crowd[-MOST_INVITED:]


async def _games(site: Site, scene: Scene, count: int) -> list[str]:
    """Each has as many guests as a game may."""
    command = replace(scene.usual.command, invited=tuple(guest.id for guest in _guests(scene)))
    streams = [new_id() for _ in range(count)]
    for stream in streams:
        await site.referee.create(stream, command)
    return streams


async def _longest_tournament(site: Site, scene: Scene) -> str:
    """Its invitations are looked for among the most events."""
    names = [guest.name for guest in _guests(scene)]
    await Tournaments(site).invite(scene.long_tournament, scene.own[0].id, names)
    return scene.long_tournament


async def _declining_games(site: Site, scene: Scene) -> list[Line]:
    games = await _games(site, scene, GAMES)
    return spread(ask(f"POST /games/{game}/decline", guest) for game in games for guest in _guests(scene))


async def _reading_a_game(site: Site, scene: Scene) -> list[Line]:
    [game], declines = await _games(site, scene, 1), Declines(site)
    for guest in _guests(scene):
        await declines.decline_game(game, guest.id)
    return spread([ask(f"GET /games/{game}/declines")])


async def _declining_a_tournament(site: Site, scene: Scene) -> list[Line]:
    tournament = await _longest_tournament(site, scene)
    return spread(ask(f"POST /tournaments/{tournament}/decline", guest) for guest in _guests(scene))


async def _reading_a_tournament(site: Site, scene: Scene) -> list[Line]:
    tournament, declines = await _longest_tournament(site, scene), Declines(site)
    for guest in _guests(scene):
        await declines.decline_tournament(tournament, guest.id)
    return spread([ask(f"GET /tournaments/{tournament}/declines")])


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "decline_game": [Attack(_declining_games, 204)],
    "game_declines": [Attack(_reading_a_game)],
    "decline_tournament": [Attack(_declining_a_tournament, 204)],
    "tournament_declines": [Attack(_reading_a_tournament)],
    "list_player_tournaments": [repeating("GET /players/{0.crowd[0].id}/tournaments?limit=500")],
}
