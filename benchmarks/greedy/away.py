"""The attacks on the routes for being away."""

from collections.abc import Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, ask, repeating, spread
from events.instant import DAY, later, moment
from service.away import Away
from service.http.routes.away import MOST_ASKED
from service.site import Site


async def _new_dates(site: Site, scene: Scene) -> list[Line]:
    dates = [later(site.clock(), days * DAY) for days in range(1, 31)]
    return spread(ask("PUT /me/away", who, {"until": until}) for until in dates for who in scene.own)


async def _longest_list(site: Site, scene: Scene) -> list[Line]:
    """Everyone who is asked about is away."""
    absent = [who.id for who in scene.crowd[:MOST_ASKED]]
    for player in absent:
        await Away(site).leave(player, moment(later(site.clock(), DAY)))
    return spread(ask(f"GET /away?players={','.join(absent)}", who) for who in scene.own)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "go_away": [Attack(_new_dates)],
    "come_back": [repeating("DELETE /me/away", aim=204)],
    "list_away": [Attack(_longest_list)],
}
