"""The attacks on the routes for accounts, their tokens and their inboxes."""

from collections.abc import Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import PASSWORD, Account, Scene
from benchmarks.greedy.tactics import (
    CONFIRMED,
    MOST_CONNECTIONS,
    PAIR,
    Attack,
    ask,
    longer,
    repeating,
    sending,
    spread,
)
from service.accounts.invitations import invite
from service.accounts.players import issue_token
from service.ids import new_id
from service.site import Site


async def _invitation_checks(site: Site, scene: Scene) -> list[Line]:
    return spread([ask("POST /sign-up/check", None, {"invitation": await invite(site.pool, 1, 1)})])


async def _sign_outs(site: Site, scene: Scene) -> list[Line]:
    """With 2,000 feeds of other accounts open."""
    signed_in = [Account(who.id, who.name, await issue_token(site.pool, who.id)) for who in scene.own * 300]
    feeds = spread((ask("GET /me/feed", who) for who in scene.crowd[50:250]), 2000)
    return spread(ask("DELETE /me/tokens/current", who) for who in signed_in) + feeds


async def _many_tokens(site: Site, scene: Scene) -> list[Line]:
    for who in scene.own[:2] * 600:
        await issue_token(site.pool, who.id, "x" * 200)
    return spread(ask("GET /me/tokens", who) for who in scene.own[:2])


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "get_admission": [repeating("GET /sign-up")],
    "check_invitation": [Attack(_invitation_checks, 204)],
    "sign_up": [
        sending(
            lambda _: [ask("POST /players", None, {"name": new_id(), **CONFIRMED}) for _ in range(300)], 201
        )
    ],
    "sign_in": [
        sending(lambda s: [ask("POST /tokens", who, {"name": who.name, **CONFIRMED}) for who in s.own], 201)
    ],
    "me": [repeating("GET /me", by=PAIR)],
    "my_feed": [
        repeating("GET /me/feed", by=PAIR, manner="hangs up"),
        sending(lambda s: [ask("GET /me/feed", who) for who in s.crowd], 200, "kept open", MOST_CONNECTIONS),
    ],
    "export_my_data": [repeating("GET /me/export")],
    "list_tokens": [Attack(_many_tokens)],
    "revoke_token": [longer(Attack(_sign_outs, 204))],
    "change_password": [repeating("POST /me/password", {"new_password": PASSWORD, **CONFIRMED}, aim=204)],
    "declare_bot": [repeating("POST /me/bot", CONFIRMED)],
    "erase_me": [
        longer(sending(lambda s: [ask("POST /me/erase", who, CONFIRMED) for who in s.own + s.crowd], 204))
    ],
    "list_notices": [repeating("GET /me/notices?limit=200", by=PAIR)],
    "mark_notices_read": [repeating("POST /me/notices/read", {"ids": ["x" * 12] * 4000}, by=PAIR)],
}
