"""The attacks on the routes for giving time."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, ask, spread
from benchmarks.load.ballast import add_games
from events.formats import SIGNED_FORMAT
from events.game import Seat
from games.banks import MOST_GIFTS
from games.commands import GiveTime
from games.seats import create
from service.site import Site

GAMES = 500
GIFT, KEY = {"seat": 1, "seconds": 1}, "Idempotency-Key: again\r\n"


async def games_in_play(site: Site, scene: Scene, count: int, *, is_long: bool = False) -> list[str]:
    """Of format 2, and in play. Nothing after a game's first event shows its format."""
    script, now = scene.longest if is_long else scene.usual, site.clock()
    created = create(replace(script.command, format=SIGNED_FORMAT), now)
    script = replace(script, appends=[created, *script.appends[1:]])
    return await add_games(site, [script], count, 0.99 if is_long else 0, now)


async def _gifts(site: Site, scene: Scene) -> list[Line]:
    games = await games_in_play(site, scene, GAMES) * MOST_GIFTS
    return spread(ask(f"POST /games/{game}/time", scene.own[0], GIFT) for game in games)


async def _as_arbiter(site: Site, scene: Scene) -> list[Line]:
    """Each opens a connection to the database, and waits for the arbiters' lock."""
    games = await games_in_play(site, scene, GAMES) * MOST_GIFTS
    return spread(ask(f"POST /games/{game}/time", scene.own[-1], GIFT) for game in games)


async def _repeats(site: Site, scene: Scene) -> list[Line]:
    """The first receipt is looked for through the whole of a long game."""
    [game] = await games_in_play(site, scene, 1, is_long=True)
    return spread([ask(f"POST /games/{game}/time", scene.own[0], GIFT, KEY)])


async def _listings(site: Site, scene: Scene) -> list[Line]:
    [game] = await games_in_play(site, scene, 1, is_long=True)
    for seat in [0, 1] * MOST_GIFTS:
        await site.referee.give_time(game, GiveTime(Seat(seat), 1, scene.own[1 - seat].id))
    return spread(ask(f"GET /games/{game}/time", who) for who in scene.own)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "give_time": [
        Attack(_gifts),
        Attack(_as_arbiter, variant="arbiter"),
        Attack(_repeats, variant="repeats"),
    ],
    "given_time": [Attack(_listings)],
}
