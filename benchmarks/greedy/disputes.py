"""The attacks on the routes of disputes and arbiters."""

from collections.abc import Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import LONG, Attack, ask, longer, repeating, sending, spread
from benchmarks.load.ballast import add_games
from service.disputes.together import MOST_GAMES
from service.site import Site

ARBITER = slice(-1, None)


async def _disputes(site: Site, scene: Scene) -> list[Line]:
    games = await add_games(site, [scene.longest], 12, 1, site.clock())
    body = {"kind": "record", "statement": "x" * 5000}
    return spread(
        (ask(f"POST /games/{game}/disputes", who, body) for game in games for who in scene.own[:2]), 24
    )


def _statements(scene: Scene) -> list[bytes]:
    line = f"POST /games/{scene.long_game}/disputes/1/statements"
    return [
        ask(line, who, {"statement": f"{number:5000}."[1:]}) for number in range(20) for who in scene.own[:2]
    ]


def _rulings(scene: Scene) -> list[bytes]:
    games, body = [scene.long_game, *scene.finished[:200]], {"outcome": "void", "reason": "x" * 2000}
    return [ask(f"POST /games/{game}/disputes/1/ruling", scene.own[-1], body) for game in games]


def _questions(scene: Scene) -> list[bytes]:
    line = f"POST /games/{scene.long_game}/disputes/1/questions"
    return [ask(line, scene.own[-1], {"question": f"{number:2000}?"[1:]}) for number in range(20)]


def _withdrawals(scene: Scene) -> list[bytes]:
    games = [scene.long_game] * 200 + scene.finished[:200]
    return [ask(f"POST /games/{game}/disputes/1/withdraw", scene.own[0]) for game in games]


def _cases(scene: Scene) -> list[bytes]:
    body = {"player": scene.own[0].name, "reason": "x" * 2000}
    return [
        ask(f"POST /games/{game}/cases", scene.own[-1], body) for game in (scene.long_game, *scene.finished)
    ]


def _joint_rulings(scene: Scene) -> list[bytes]:
    line, games = f"POST /players/{scene.own[0].name}/rulings", [{"id": game} for game in scene.finished]
    return [
        ask(
            line, scene.own[-1], {"games": games[first : first + MOST_GAMES], "effect": effect, "reason": "x"}
        )
        for effect in ("void", "restore")
        for first in range(0, len(games), MOST_GAMES)
    ]


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "open_dispute": [longer(Attack(_disputes, 201))],
    "list_disputes": [repeating(f"GET {LONG}/disputes")],
    "read_dispute": [longer(repeating(f"GET {LONG}/disputes/1"))],
    "add_statement": [sending(_statements, 201)],
    "rule": [sending(_rulings, 201)],
    "withdraw_dispute": [sending(_withdrawals, 201)],
    "ask_parties": [sending(_questions, 201)],
    "open_case": [sending(_cases, 201)],
    "rule_together": [longer(sending(_joint_rulings, 201, connections=6))],
    "my_duties": [repeating("GET /me/duties", by=ARBITER)],
    "dispute_queue": [repeating("GET /disputes?limit=200", by=ARBITER)],
    "list_arbiters": [repeating("GET /arbiters")],
    "arbiters_record": [repeating("GET /arbiters/record")],
    "get_fair_play": [longer(repeating("GET /players/{0.own[0].name}/fair-play", by=ARBITER))],
}
