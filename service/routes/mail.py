"""A player's mail address, and the links that mail holds."""

from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

from aiohttp import web
from msgspec import Meta, Struct

from events.instant import HOUR
from games.refusals import WrongMoment
from projections.notices import NoticeKind
from projections.view import Person
from service.accounts import addresses, players, recovery
from service.accounts.addresses import Mailbox
from service.http.limits import SIGN_INS, Rate
from service.http.routing import SITE, Routes
from service.notices.postman import Postman
from service.notices.relay import read_relay
from service.routes.account import Confirmed, require_password
from service.routes.sign_in import LinkToken, Password, SignedIn, client_of
from service.site import Site

CONFIRMATIONS = Rate("mails to confirm an address", 5, HOUR)
RESETS = Rate("requests to reset a password", 60, HOUR)

ROUTES = Routes("Notices")
POSTMAN = web.AppKey("postman", Postman)

Typed = Annotated[str, Meta(max_length=400)]


class NoMail(WrongMoment):
    message = "This server sends no mail. Its operator can reset a password."


class NewAddress(Confirmed, frozen=True):
    address: Typed


class WantedMail(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: list[NoticeKind]


class FollowedLink(Struct, frozen=True, forbid_unknown_fields=True):
    token: LinkToken


class Forgotten(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[Typed, Meta(description="A player's name or confirmed address")]


class Reset(FollowedLink, frozen=True):
    password: Password


@ROUTES.lifespan
async def run_mail(app: web.Application) -> AsyncIterator[None]:
    settings = app[SITE].settings
    if relay := read_relay(settings.smtp_url, settings.mail_from, settings.public_url):
        app[POSTMAN] = Postman(app[SITE], relay)
        app[POSTMAN].start()
    yield


@ROUTES.get("/me/mail")
async def get_mailbox(site: Site, player: Person) -> Mailbox:
    """My address, and which notices are mailed to it."""
    return await addresses.mailbox_of(site.pool, player.id)


@ROUTES.post("/me/mail", status=202, rate=SIGN_INS)
async def give_address(site: Site, request: web.Request, player: Person, body: NewAddress) -> Mailbox:
    """Give an address. It is sent a link, and nothing else until that is followed."""
    postman, address = _postman(request), addresses.clean_address(body.address)
    await require_password(site, player, body)
    site.limits.spend(CONFIRMATIONS, player.id)
    site.limits.spend(CONFIRMATIONS, address.lower())
    await addresses.claim(site.pool, player.id, address)
    await postman.send_link(player.id, "confirm")
    return await addresses.mailbox_of(site.pool, player.id)


@ROUTES.route("DELETE", "/me/mail", status=204)
async def remove_address(site: Site, player: Person) -> None:
    """Remove my address."""
    await addresses.remove(site.pool, player.id)


@ROUTES.post("/me/mail/kinds")
async def choose_mail(site: Site, player: Person, body: WantedMail) -> Mailbox:
    """Choose which notices are mailed."""
    await addresses.choose(site.pool, player.id, body.kinds)
    return await addresses.mailbox_of(site.pool, player.id)


@ROUTES.post("/confirm", rate=SIGN_INS)
async def confirm_address(site: Site, body: FollowedLink) -> Mailbox:
    """Confirm an address, with the token that was mailed to it."""
    return await addresses.confirm(site.pool, body.token, site.clock())


@ROUTES.post("/unsubscribe/{token}", status=204)
async def unsubscribe(site: Site, token: str) -> None:
    """Stop all notices by mail. This is the one-click address of RFC 8058, so any body is ignored."""
    await addresses.unsubscribe(site.pool, token)


@ROUTES.get("/unsubscribe/{token}", status=303)
async def offer_to_unsubscribe(site: Site, token: str) -> web.Response:
    """Leads to the page that asks. It changes nothing, since mail filters follow links."""
    root = (site.settings.public_url or "").strip().rstrip("/")
    return web.Response(status=303, headers={"Location": f"{root}/unsubscribe#{quote(token)}"})


@ROUTES.post("/reset/request", status=202, rate=RESETS)
async def request_reset(site: Site, request: web.Request, body: Forgotten) -> None:
    """Mail a link that resets a password. The answer is the same whether or not there is an address."""
    postman = _postman(request)
    for player in await addresses.reachable(site.pool, body.name):
        await postman.send_link(player, "reset")


@ROUTES.post("/reset", status=201, rate=SIGN_INS)
async def reset_password(site: Site, request: web.Request, body: Reset) -> SignedIn:
    """Choose a new password, with the token that was mailed. Every earlier token is revoked."""
    player = await recovery.reset_by_link(site.pool, body.token, body.password, site.clock())
    site.directory.forget()
    return SignedIn(player, await players.issue_token(site.pool, player.id, client_of(request)))


def _postman(request: web.Request) -> Postman:
    if POSTMAN not in request.app:
        raise NoMail
    return request.app[POSTMAN]
