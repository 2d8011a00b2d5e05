"""The attacks on the routes for creating, entering, starting and reading tournaments."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import (
    OLD_SIGNATURE,
    Attack,
    ask,
    longer,
    repeating,
    sending,
    spread,
)
from service.site import Site

BIG = "/tournaments/{0.round_robin}"
MORE_TIME = {"seconds": 1, "reason": "Why not."}
ORGANISER = slice(1)


async def _tournament_cancellations(site: Site, scene: Scene) -> list[Line]:
    """Asking again makes the server look through the whole log for its first answer."""
    return spread(
        ask(f"POST /tournaments/{each}/cancel", scene.own[0])
        for each in (scene.long_tournament, scene.round_robin)
    )


def _organising(verb: str, bodies: Callable[[Scene], Iterable[object]]) -> Attack:
    return sending(
        lambda scene: [
            ask(f"POST /tournaments/{scene.long_tournament}/{verb}", scene.own[0], body)
            for body in bodies(scene)
        ]
    )


def _entering(verb: str) -> Attack:
    return sending(
        lambda scene: [
            ask(f"POST /tournaments/{scene.long_tournament}/{verb}", who) for who in scene.crowd[:50]
        ]
    )


def _new_tournaments(scene: Scene) -> list[bytes]:
    guests = [who.name for who in scene.crowd]
    terms = {"name": "Everyone", "ruleset": "vortludo", "system": "swiss", "invited": guests}
    return [ask("POST /tournaments", who, terms) for who in scene.own]


def _starts(scene: Scene) -> list[bytes]:
    return [ask(f"POST /tournaments/{each}/start", scene.own[0]) for each in scene.startable]


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "list_tournaments": [repeating("GET /tournaments?limit=200")],
    "create_tournament": [sending(_new_tournaments, 201)],
    "tournament_view": [repeating(f"GET {BIG}")],
    "tournament_csv": [repeating(f"GET {BIG}/standings.csv")],
    "tournament_record": [repeating("GET /tournaments/{0.long_tournament}/record?witnessed=true")],
    "join_tournament": [
        _entering("join"),
        repeating("POST /tournaments/{0.long_tournament}/join", OLD_SIGNATURE, aim=409, variant="signed"),
    ],
    "withdraw_from_tournament": [_entering("withdraw")],
    "invite_to_tournament": [_organising("invite", lambda s: [{"invited": [who.name for who in s.crowd]}])],
    "schedule_tournament": [_organising("schedule", lambda s: [{"starts": None}])],
    "remove_from_tournament": [_organising("remove", lambda s: [{"player": who.id} for who in s.crowd[:50]])],
    "start_tournament": [longer(sending(_starts, connections=2), 10)],
    "cancel_tournament": [Attack(_tournament_cancellations)],
    "extend_tournament_games": [
        longer(repeating(f"POST {BIG}/extend", MORE_TIME, by=ORGANISER, connections=2), 7)
    ],
}
