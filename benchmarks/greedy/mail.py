"""The attacks on the routes for mail addresses and mailed links."""

from collections.abc import Mapping, Sequence

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Account, Scene
from benchmarks.greedy.tactics import (
    CONFIRMED,
    Attack,
    ask,
    repeating,
    sending,
    spread,
)
from projections.notices import KINDS
from service.accounts.links import Purpose, new_link
from service.mail import addresses
from service.site import Site


def _with_addresses(attack: Attack) -> Attack:
    async def prepare(site: Site, scene: Scene) -> list[Line]:
        for who in scene.own:
            await _link(site, who, "reset")
        return await attack.prepare(site, scene)

    return Attack(prepare, attack.aim)


async def _link(site: Site, who: Account, purpose: Purpose) -> str:
    address, now = f"{who.id}@example.org", site.clock()
    await addresses.claim(site.pool, who.id, address)
    if purpose == "reset":
        await addresses.confirm(site.pool, await new_link(site.pool, who.id, "confirm", address, now), now)
    return await new_link(site.pool, who.id, purpose, address, now)


async def _confirmations(site: Site, scene: Scene) -> list[Line]:
    return spread(
        [ask("POST /confirm", None, {"token": await _link(site, who, "confirm")}) for who in scene.crowd]
    )


async def _link_checks(site: Site, scene: Scene) -> list[Line]:
    links = [await _link(site, who, "confirm") for who in scene.own]
    return spread(ask("POST /links/check", None, {"purpose": "confirm", "token": link}) for link in links)


async def _resets(site: Site, scene: Scene) -> list[Line]:
    links = [await _link(site, who, "reset") for who in scene.crowd]
    return spread(ask("POST /reset", None, {"token": link, **CONFIRMED}) for link in links)


async def _unsubscriptions(site: Site, scene: Scene) -> list[Line]:
    await _link(site, scene.own[0], "reset")
    token = await site.pool.fetchval("SELECT unsubscribe FROM addresses")
    return spread(ask(f"POST /unsubscribe/{token}", who) for who in scene.own)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "get_mailbox": [_with_addresses(repeating("GET /me/mail"))],
    "give_address": [
        sending(
            lambda s: [
                ask("POST /me/mail", who, {"address": f"{who.id}@example.org", **CONFIRMED})
                for who in s.crowd
            ],
            202,
        )
    ],
    "remove_address": [_with_addresses(repeating("DELETE /me/mail", aim=204))],
    "withdraw_pending_address": [_with_addresses(repeating("DELETE /me/mail/pending"))],
    "choose_mail": [_with_addresses(repeating("POST /me/mail/kinds", {"kinds": [KINDS[0]] * 4000}))],
    "check_link": [Attack(_link_checks)],
    "confirm_address": [Attack(_confirmations)],
    "request_reset": [
        _with_addresses(
            sending(lambda s: [ask("POST /reset/request", who, {"name": who.name}) for who in s.own], 202)
        )
    ],
    "reset_password": [Attack(_resets, 201)],
    "offer_to_unsubscribe": [repeating("GET /unsubscribe/" + "%C4%89" * 1300, aim=303)],
    "unsubscribe": [Attack(_unsubscriptions, 204)],
}
