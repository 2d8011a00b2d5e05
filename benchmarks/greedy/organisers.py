"""The attacks on the routes for organisers' tools."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import CONNECTIONS, Attack, ask, longer, repeating, spread
from events.instant import DAY
from games.tournament.commands import Enter, Remove, Start
from games.tournament.stepping_in import MOST_GRANTS
from service.ids import new_id
from service.site import Site
from service.tournaments.feature import Tournaments
from service.tournaments.requests import NewTournament

ENTRANTS = 50
TEXT = "x" * 2000


async def _in_play(site: Site, scene: Scene, leavers: int) -> str:
    """A round robin of format 2 with all its 1,225 games in play."""
    stream, tournaments, organiser = new_id(), Tournaments(site), scene.own[0].id
    terms = NewTournament(
        "Everyone", "vortludo", "round-robin", together=True, forfeit_spread=50, round_seconds=30 * DAY
    )
    await tournaments.organise(stream, organiser, terms)
    for entrant in scene.crowd[:ENTRANTS]:
        await tournaments.submit(stream, Enter(entrant.id))
    await tournaments.submit(stream, Start(organiser))
    for leaver in scene.crowd[:leavers]:
        await tournaments.submit(stream, Remove(organiser, leaver.id))
    await site.follower.settle()
    return stream


def _organising(
    line: str, bodies: Callable[[Scene], Iterable[object]], leavers: int = 0, connections: int = CONNECTIONS
) -> Attack:
    async def prepare(site: Site, scene: Scene) -> list[Line]:
        asked = line.format(await _in_play(site, scene, leavers))
        return spread((ask(asked, scene.own[0], body) for body in bodies(scene)), connections)

    return Attack(prepare)


def _each_entrant(**more: object) -> Callable[[Scene], list[object]]:
    """Two are spared, so that the tournament goes on."""
    return lambda scene: [{"player": who.id, **more} for who in scene.crowd[: ENTRANTS - 2]]


def _grants(scene: Scene) -> list[object]:
    """Each is an append to 49 games."""
    return _each_entrant(seconds=DAY)(scene) * MOST_GRANTS


def _appointments(scene: Scene) -> list[object]:
    return [{verb: [who.name]} for who in scene.crowd[:8] for verb in ("add", "remove")]


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "give_entrant_time": [longer(_organising("POST /tournaments/{}/time", _grants, connections=2))],
    # Few are taken. Each that is refused is then looked for in the whole record, as a possible repeat.
    "postpone_time_limit": [_organising("POST /tournaments/{}/postpone", lambda _: [{"seconds": DAY}])],
    "disqualify_entrant": [_organising("POST /tournaments/{}/disqualify", _each_entrant(reason=TEXT))],
    "count_forfeits": [longer(_organising("POST /tournaments/{}/forfeit", _each_entrant(), ENTRANTS - 2))],
    "describe_tournament": [
        _organising(
            "POST /tournaments/{}/describe", lambda _: [{"description": sign * 2000} for sign in "xyz"]
        )
    ],
    "change_organisers": [_organising("POST /tournaments/{}/organisers", _appointments)],
    "own_part_in_tournament": [_organising("GET /tournaments/{}/me", lambda _: [None], ENTRANTS - 2)],
    "tournaments_at_erasure": [repeating("GET /me/erase/tournaments", by=slice(1))],
}
