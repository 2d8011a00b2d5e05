"""The attacks on the routes of push and of its language. Each subscription is to our own push service."""

from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from cryptography.hazmat.primitives.asymmetric import ec

from benchmarks.greedy.flood import Line
from benchmarks.greedy.scene import Account, Scene
from benchmarks.greedy.tactics import Attack, ask, repeating, spread
from projections.notices import KINDS
from projections.view import Person
from service.feature import Caller
from service.push.encryption import Recipient
from service.push.endpoints import LONGEST_ENDPOINT
from service.push.feature import Push
from service.push.subscriptions import Device
from service.push.vapid import public_key_of
from service.site import Site

KEYS = {
    "p256dh": public_key_of(ec.generate_private_key(ec.SECP256R1())),
    "auth": urlsafe_b64encode(bytes(16)).decode(),
}
MOST_KINDS = {"kinds": [KINDS[0]] * 4000}


@asynccontextmanager
async def push_service() -> AsyncIterator[str]:
    """Its origin, on loopback. It accepts every push."""

    async def accept(request: web.BaseRequest) -> web.Response:
        return web.Response(status=201)

    async with RawTestServer(accept) as server:
        yield str(server.make_url("").origin())


def _endpoint(site: Site, who: Account) -> str:
    [origin] = site.settings.trusted_push_services
    return f"{origin}/{who.id}/".ljust(LONGEST_ENDPOINT, "x")


async def _subscriptions(site: Site, scene: Scene) -> list[Line]:
    return spread(
        ask("PUT /me/push", who, {"endpoint": _endpoint(site, who), "keys": KEYS, **MOST_KINDS})
        for who in scene.own + scene.crowd
    )


def _subscribed(line: str, body: object = None, aim: int = 200) -> Attack:
    """From every account, each with a device. The server also looks through their games for turns to push."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        push, senders = Push(site), scene.own + scene.crowd
        for who in senders:
            device = Device(_endpoint(site, who), Recipient.parse(KEYS["p256dh"], KEYS["auth"]), None)
            await push.subscribe(Caller(Person(who.id, who.name), who.token), device, KINDS)
        return spread(ask(line, who, body) for who in senders)

    return Attack(prepare, aim)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "get_language": [repeating("GET /me/language")],
    "choose_language": [repeating("PUT /me/language", {"language": "eo", "time_zone": "x" * 64}, aim=204)],
    "get_push": [_subscribed("GET /me/push")],
    "start_push": [Attack(_subscriptions)],
    "stop_push": [_subscribed("DELETE /me/push", aim=204)],
    "choose_pushes": [_subscribed("POST /me/push/kinds", MOST_KINDS)],
    "try_push": [_subscribed("POST /me/push/test", aim=202)],
}
