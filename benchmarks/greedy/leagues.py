"""The attacks on the routes of leagues."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, ask, longer, spread
from events.instant import DAY, Instant, later
from games.league.seasons import LARGEST_DIVISION
from games.tournament.commands import Enter
from service.ids import new_id
from service.leagues.feature import Leagues
from service.leagues.requests import NewLeague
from service.site import Site
from service.tournaments.feature import Tournaments

PLAYING = 3 * LARGEST_DIVISION  # which gives 1,488 games

Requests = Callable[[Scene, str, Instant], Iterable[bytes]]


def _terms(now: Instant) -> dict[str, object]:
    sizes = {"division_size": LARGEST_DIVISION, "description": "x" * 2000}
    return {"name": "Everyone", "ruleset": "vortludo", "starts": later(now, 300 * DAY), **sizes}


async def full_league(site: Site, scene: Scene, *, under_way: bool) -> str:
    """The whole crowd has signed up for its next season, unless that is its first."""
    leagues, stream, organiser = Leagues(site), new_id(), scene.own[0].id
    await leagues.found(stream, organiser, msgspec.convert(_terms(site.clock()), NewLeague))
    for member in scene.crowd[:PLAYING]:
        await leagues.commands.submit(stream, Enter(member.id))
    if under_way:
        await leagues.start_season(stream, organiser, 1)
        for division in (await leagues.views.season(stream, 1)).divisions:
            await Tournaments(site).director.advance(division.tournament)
        for member in scene.crowd:
            await leagues.commands.submit(stream, Enter(member.id))
    await site.follower.settle()
    return stream


def _on_league(requests: Requests, *, under_way: bool = True) -> Attack:
    async def prepare(site: Site, scene: Scene) -> list[Line]:
        league = await full_league(site, scene, under_way=under_way)
        return spread(requests(scene, f"/leagues/{league}", site.clock()))

    return Attack(prepare)


def reading(line: str) -> Attack:
    """In `line`, `{0}` is the league's path and `{1}` a member's name."""
    return _on_league(
        lambda scene, path, now: [
            ask(f"GET {line.format(path, scene.crowd[0].name)}", who) for who in scene.own
        ]
    )


def _organising(verb: str, bodies: Callable[[Scene, Instant], Iterable[object]]) -> Attack:
    return _on_league(
        lambda scene, path, now: [
            ask(f"POST {path}/{verb}", scene.own[0], body) for body in bodies(scene, now)
        ]
    )


def _as_members(verb: str) -> Attack:
    return _on_league(lambda scene, path, now: [ask(f"POST {path}/{verb}", who) for who in scene.crowd])


async def _new_leagues(site: Site, scene: Scene) -> list[Line]:
    return spread(ask("POST /leagues", who, _terms(site.clock())) for who in scene.own)


def _dates(scene: Scene, now: Instant) -> list[object]:
    return [{"starts": later(now, day * DAY), "ends": later(now, 300 * DAY)} for day in range(100, 200)]


def _orders(scene: Scene, now: Instant) -> list[object]:
    return [{"players": [who.name for who in scene.crowd[first:]]} for first in range(10)]


def _organisers(scene: Scene, now: Instant) -> list[object]:
    return [{verb: [who.name for who in scene.crowd[:8]]} for verb in ("add", "remove")]


_START = _on_league(
    lambda scene, path, now: [ask(f"POST {path}/start", scene.own[0], {"season": 1})], under_way=False
)

ATTACKS: Mapping[str, Sequence[Attack]] = {
    "list_leagues": [reading("/leagues")],
    "create_league": [Attack(_new_leagues, 201)],
    "league_view": [reading("{0}")],
    "league_season": [reading("{0}/seasons/1")],
    "own_part_in_league": [reading("{0}/me")],
    "league_record": [reading("{0}/record?witnessed=true")],
    "seasons_of_player": [reading("/players/{1}/seasons")],
    "sign_up_for_season": [_as_members("join")],
    "withdraw_from_season": [_as_members("withdraw")],
    "invite_to_league": [_organising("invite", lambda s, now: [{"invited": [who.name for who in s.crowd]}])],
    "remove_from_league": [_organising("remove", lambda s, now: [{"player": who.id} for who in s.crowd])],
    "order_newcomers": [_organising("order", _orders)],
    "schedule_season": [_organising("schedule", _dates)],
    "start_season": [longer(_START, 10)],
    "describe_league": [_organising("describe", lambda s, now: [{"description": c * 2000} for c in "xy"])],
    "change_league_organisers": [_organising("organisers", _organisers)],
    "close_league": [_organising("close", lambda s, now: [None])],
}
