"""The attacks on the routes of moderators, reports and blocks."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import PASSWORD, Scene
from benchmarks.greedy.tactics import Attack, ask, repeating, sending, spread
from service.blocks.feature import Blocks
from service.disputes.feature import Arbitration
from service.ids import new_id
from service.moderation.feature import Moderation
from service.reports.feature import Reports
from service.reports.subjects import PlayerReport
from service.site import Site

MODERATOR = slice(-2, -1)
TEXT = "x" * 2000
REASON = {"reason": TEXT}
LONGEST_PAGE = 500


def _acting(lines: Callable[[Scene], Iterable[tuple[str, object]]], aim: int = 200) -> Attack:
    return sending(lambda scene: [ask(line, scene.own[-2], body) for line, body in lines(scene)], aim)


def _on_crowd(*verbs: str, aim: int = 200, **more: str) -> Attack:
    return _acting(
        lambda scene: [
            (f"POST /moderation/players/{who.id}/{verb}", {**REASON, **more})
            for who in scene.crowd
            for verb in verbs
        ],
        aim,
    )


def _renamings(scene: Scene) -> list[tuple[str, object]]:
    return [
        (f"POST /moderation/players/{who.id}/rename", {"name": new_id(), **REASON}) for who in scene.crowd * 3
    ]


def _with_full_pages(attack: Attack) -> Attack:
    """Invitations, the log, reports and the moderator's own blocks, all with the longest texts."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        moderator, reports, arbitration = scene.own[-2].id, Reports(site), Arbitration(site)
        for _ in range(LONGEST_PAGE):
            await Moderation(site).invite(moderator, 1, 1, TEXT)
        for who in scene.crowd:
            await Blocks(site).block(moderator, who.name)
            for reported in scene.own[:2]:
                await reports.file(who.id, PlayerReport(player=reported.name, comment=TEXT), arbitration)
        return await attack.prepare(site, scene)

    return Attack(prepare, attack.aim)


def _each_number(line: str, body: object, aim: int = 200) -> Attack:
    numbers = range(1, LONGEST_PAGE + 1)
    return _with_full_pages(_acting(lambda _: [(line.format(number), body) for number in numbers], aim))


def _reading(path: str) -> Attack:
    return _with_full_pages(repeating(f"GET {path}?limit={LONGEST_PAGE}", by=MODERATOR))


async def _reports_of_texts(site: Site, scene: Scene) -> list[Line]:
    """The server reads the whole game to learn that it has no such text."""
    report = {"about": "text", "game": scene.long_game, "text": "0" * 64, "comment": TEXT}
    return spread(ask("POST /reports", who, report) for who in scene.own)


def _blocking(method: str) -> Attack:
    return sending(
        lambda scene: [
            ask(f"{method} /me/blocks/{other.name}", who) for other in scene.crowd for who in scene.own
        ],
        204,
    )


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "find_accounts": [repeating("GET /moderation/players?name=e&limit=500", by=MODERATOR)],
    "get_account": [repeating("GET /moderation/players/{0.own[0].name}", by=MODERATOR)],
    "rename_player": [_acting(_renamings)],
    "suspend_player": [_on_crowd("suspend")],
    "restore_player": [_on_crowd("suspend", "restore")],
    "mute_player": [_on_crowd("mute")],
    "unmute_player": [_on_crowd("mute", "unmute")],
    "make_reset_link": [_on_crowd("reset-link", aim=201, password=PASSWORD)],
    "make_invitation": [repeating("POST /moderation/invitations", REASON, by=MODERATOR, aim=201)],
    "withdraw_invitation": [_each_number("POST /moderation/invitations/{}/withdraw", REASON)],
    "list_invitations": [_reading("/moderation/invitations")],
    "read_moderation_log": [_reading("/moderation/log")],
    "file_report": [Attack(_reports_of_texts, 404)],
    "list_reports": [_reading("/reports")],
    "close_report": [_each_number("POST /reports/{}/close", {"outcome": "dismissed", **REASON}, 204)],
    "block_player": [_blocking("POST")],
    "unblock_player": [_blocking("DELETE")],
    "list_blocks": [_reading("/me/blocks")],
}
