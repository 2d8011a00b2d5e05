"""The attacks on the routes of messages and announcements."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeAlias

from benchmarks.greedy.flood import Line
from benchmarks.greedy.gifts import games_in_play
from benchmarks.greedy.leagues import full_league
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, ask, spread
from projections.view import Person
from service.ids import new_id
from service.log.texts import LONGEST
from service.site import Site
from service.talk.circles import Place
from service.talk.feature import Talk

WRITTEN = 250
LONGEST_MESSAGE = {"text": "ĉ" * LONGEST["message"]}
ALL_READ = {"through": 2**61}

Finder: TypeAlias = Callable[[Site, Scene], Awaitable[tuple[Place, str]]]


async def _game(site: Site, scene: Scene) -> tuple[Place, str]:
    [game] = await games_in_play(site, scene, 1, is_long=True)
    return "game", game


async def _tournament(site: Site, scene: Scene) -> tuple[Place, str]:
    return "tournament", scene.round_robin


async def _league(site: Site, scene: Scene) -> tuple[Place, str]:
    return "league", await full_league(site, scene, under_way=False)


async def _fill(site: Site, scene: Scene, place: Place, stream: str) -> list[int]:
    talk, author = Talk(site), Person(scene.own[0].id, scene.own[0].name)
    text = LONGEST_MESSAGE["text"]
    return [(await talk.write(place, stream, author, text, new_id())).id for _ in range(WRITTEN)]


def _on(find: Finder, method: str, ending: str = "", body: object = None, aim: int = 200) -> Attack:
    """By the one who has written there nearly all that they may."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        place, stream = await find(site, scene)
        await _fill(site, scene, place, stream)
        path = f"/{place}s/{stream}/{'messages' if place == 'game' else 'announcements'}"
        return spread([ask(f"{method} {path}{ending}", scene.own[0], body)])

    return Attack(prepare, aim)


async def _erasures(site: Site, scene: Scene) -> list[Line]:
    """Each wakes all the entrants."""
    written = await _fill(site, scene, *await _tournament(site, scene))
    return spread(ask(f"DELETE /messages/{message}", scene.own[0]) for message in written)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "list_messages": [_on(_game, "GET", "?limit=500")],
    "send_message": [_on(_game, "POST", body=LONGEST_MESSAGE, aim=201)],
    "mark_messages_read": [_on(_game, "POST", "/read", ALL_READ, 204)],
    "mute_game": [_on(_game, "POST", "/mute", aim=204)],
    "unmute_game": [_on(_game, "DELETE", "/mute", aim=204)],
    "erase_message": [Attack(_erasures, 204)],
    "list_announcements": [_on(_tournament, "GET", "?limit=500")],
    "announce": [_on(_tournament, "POST", body=LONGEST_MESSAGE, aim=201)],
    "mark_announcements_read": [_on(_tournament, "POST", "/read", ALL_READ, 204)],
    "list_league_announcements": [_on(_league, "GET", "?limit=500")],
    "announce_to_league": [_on(_league, "POST", body=LONGEST_MESSAGE, aim=201)],
    "mark_league_announcements_read": [_on(_league, "POST", "/read", ALL_READ, 204)],
}
