"""The attacks on the routes that say what a player may do about seats."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import LONG, Attack, ask, repeating, spread
from events.formats import SIGNED_FORMAT
from games.seats import MOST_INVITED
from service.ids import new_id
from service.site import Site

LONGEST_PAGE = 200


async def _open_games(site: Site, scene: Scene, count: int, *, by_link: bool) -> list[str]:
    """Each has as many guests as a game may."""
    guests = tuple(guest.id for guest in scene.crowd[-MOST_INVITED:])
    command = replace(scene.usual.command, invited=guests, format=SIGNED_FORMAT, by_link=by_link)
    streams = [new_id() for _ in range(count)]
    for stream in streams:
        await site.referee.create(stream, command)
    return streams


async def _reading_the_lobby(site: Site, scene: Scene) -> list[Line]:
    await _open_games(site, scene, LONGEST_PAGE, by_link=False)
    return spread(ask(f"GET /me/lobby?status=open&limit={LONGEST_PAGE}", who) for who in scene.own)


async def _trying_links(site: Site, scene: Scene) -> list[Line]:
    [game] = await _open_games(site, scene, 1, by_link=True)
    return spread(ask(f"POST /games/{game}/link", who, {"link": "0" * 200}) for who in scene.own)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "my_lobby": [Attack(_reading_the_lobby)],
    "try_link": [Attack(_trying_links)],
    "game_rematch": [repeating(f"GET {LONG}/rematch", by=slice(2))],
}
