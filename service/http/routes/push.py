"""Turning Web Push on for a device, and choosing what is pushed to it."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, field

from events.instant import HOUR
from projections.notices import KINDS, NoticeKind
from projections.view import Person
from service.http.routes.sign_in import caller_of
from service.http.routing import Routes
from service.limits import Rate
from service.push.encryption import Recipient
from service.push.endpoints import LONGEST_ENDPOINT, public_origin
from service.push.feature import Push, PushSettings
from service.push.subscriptions import Device

SUBSCRIPTIONS = Rate("subscriptions to push", 30, HOUR)
TRIALS = Rate("test pushes", 10, HOUR)

ROUTES = Routes("Notices")


class PushKeys(Struct, frozen=True, forbid_unknown_fields=True):
    p256dh: Annotated[str, Meta(max_length=100)]
    auth: Annotated[str, Meta(max_length=100)]


class NewPushSubscription(Struct, frozen=True, forbid_unknown_fields=True):
    """What a browser's `PushSubscription.toJSON()` gives, and the kinds of notice to push."""

    endpoint: Annotated[str, Meta(max_length=LONGEST_ENDPOINT)]
    keys: PushKeys
    kinds: Annotated[list[NoticeKind] | None, Meta(description="By default, all")] = None
    expires: Annotated[float | None, Meta(description="Ignored")] = field(default=None, name="expirationTime")


class WantedPushes(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: list[NoticeKind]


@ROUTES.get("/me/push")
async def get_push(push: Push, request: web.Request, player: Person) -> PushSettings:
    """The site's key for Web Push, and this token's subscription."""
    return await push.settings(caller_of(request, player))


@ROUTES.route("PUT", "/me/push", rate=SUBSCRIPTIONS)
async def start_push(
    push: Push, request: web.Request, player: Person, body: NewPushSubscription
) -> PushSettings:
    """Push my notices to a device, for as long as this token lasts. It replaces the token's subscription."""
    site = public_origin(request.headers.get("Origin"))
    device = Device(body.endpoint, Recipient.parse(body.keys.p256dh, body.keys.auth), site)
    return await push.subscribe(
        caller_of(request, player), device, KINDS if body.kinds is None else body.kinds
    )


@ROUTES.route("DELETE", "/me/push", status=204)
async def stop_push(push: Push, request: web.Request, player: Person) -> None:
    """End this token's subscription."""
    await push.unsubscribe(caller_of(request, player))


@ROUTES.post("/me/push/kinds")
async def choose_pushes(push: Push, request: web.Request, player: Person, body: WantedPushes) -> PushSettings:
    """Choose which notices are pushed to this token's device."""
    return await push.choose(caller_of(request, player), body.kinds)


@ROUTES.post("/me/push/test", status=202, rate=TRIALS)
async def try_push(push: Push, request: web.Request, player: Person) -> None:
    """Send a test push to this token's device."""
    await push.send_trial(caller_of(request, player))
