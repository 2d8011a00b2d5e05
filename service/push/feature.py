"""Keeps each device's subscription and choices, and sends its pushes. The operator sets nothing up."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

from events.instant import HOUR
from projections.notices import NoticeKind
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.keys.push_key import load_push_key
from service.limits import Quota
from service.push import queue, subscriptions
from service.push.endpoints import service_of
from service.push.sender import ROUND_SECONDS, PushSender
from service.push.subscriptions import Device, PushSubscription
from service.push.vapid import public_key_of
from service.site import Site

DEVICES = Quota("devices with push", 10)


class PushSettings(Struct, frozen=True):
    key: Annotated[str, Meta(description="The site's public key, for a browser's `applicationServerKey`")]
    subscription: Annotated[PushSubscription | None, Meta(description="The one that this token made")]


class PushExport(Struct, frozen=True):
    push_subscriptions: list[PushSubscription]


class Push(Feature):
    export_type = PushExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._limits = site.limits
        self._signer = site.signer
        self._trusted = site.settings.trusted_push_services
        self.sender = PushSender(site)

    def start(self, jobs: Jobs) -> None:
        jobs.every(ROUND_SECONDS, self.sender.send_due)
        jobs.every(HOUR, self.sender.forget_old)

    async def stop(self) -> None:
        await self.sender.close()

    async def settings(self, caller: Caller) -> PushSettings:
        key = await load_push_key(self._pool, self._signer)
        found = await subscriptions.subscriptions_of(self._pool, caller.player.id, caller.token)
        return PushSettings(public_key_of(key), found[0] if found else None)

    async def subscribe(self, caller: Caller, device: Device, kinds: Collection[NoticeKind]) -> PushSettings:
        service_of(device.endpoint, self._trusted)  # Any other address is refused here.
        async with self._pool.acquire() as connection, connection.transaction():
            others = await subscriptions.make_room(connection, caller, device.endpoint)
            self._limits.require_room(DEVICES, others)
            await subscriptions.add(connection, caller, device, kinds, self._clock())
        return await self.settings(caller)

    async def choose(self, caller: Caller, kinds: Collection[NoticeKind]) -> PushSettings:
        await subscriptions.choose(self._pool, caller.token, kinds)
        return await self.settings(caller)

    async def unsubscribe(self, caller: Caller) -> None:
        await subscriptions.end(self._pool, caller.token)

    async def send_trial(self, caller: Caller) -> None:
        await queue.add_trial(self._pool, caller.token, self._clock())

    async def export(self, caller: Caller) -> PushExport:
        return PushExport(await subscriptions.subscriptions_of(self._pool, caller.player.id))
