"""A player's mail address, and the links that mail holds."""

from typing import Annotated, Literal, assert_never
from urllib.parse import quote

from aiohttp import web
from msgspec import Meta, Struct

from events.instant import HOUR
from projections.notices import NoticeKind
from projections.view import Person
from service.accounts.feature import Accounts, SignedIn
from service.http.routes.account import Confirmed
from service.http.routes.sign_in import LinkToken, Password, client_of
from service.http.routing import Routes
from service.limits import SIGN_INS, Rate
from service.mail.addresses import LinkOwner, Mailbox, clean_address
from service.mail.feature import Mail
from service.notices.kinds import KnownKinds, kinds_for

RESETS = Rate("requests to reset a password", 60, HOUR)

ROUTES = Routes("Notices")

Typed = Annotated[str, Meta(max_length=400)]


class NewAddress(Confirmed, frozen=True):
    address: Typed


class WantedMail(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: list[NoticeKind]


class FollowedLink(Struct, frozen=True, forbid_unknown_fields=True):
    token: LinkToken


class OpenedLink(FollowedLink, frozen=True):
    purpose: Literal["confirm", "reset", "unsubscribe"]


class Forgotten(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[Typed, Meta(description="A player's name or confirmed address")]


class Reset(FollowedLink, frozen=True):
    password: Password


@ROUTES.get("/me/mail")
async def get_mailbox(mail: Mail, player: Person, query: KnownKinds) -> Mailbox:
    """My address, and which notices are mailed to it."""
    return (await mail.mailbox(player.id)).among(kinds_for(query.kinds))


@ROUTES.post("/me/mail", status=202, rate=SIGN_INS)
async def give_address(
    mail: Mail, accounts: Accounts, player: Person, query: KnownKinds, body: NewAddress
) -> Mailbox:
    """Give an address. It is sent a link, and nothing else until that is followed."""
    mail.require_sending()
    address = clean_address(body.address)
    await accounts.require_password(player.id, body.password)
    return (await mail.give_address(player.id, address)).among(kinds_for(query.kinds))


@ROUTES.route("DELETE", "/me/mail", status=204)
async def remove_address(mail: Mail, player: Person) -> None:
    """Remove my address, and any pending one."""
    await mail.remove_address(player.id)


@ROUTES.route("DELETE", "/me/mail/pending")
async def withdraw_pending_address(mail: Mail, player: Person, query: KnownKinds) -> Mailbox:
    """Withdraw the address that is not yet confirmed. A confirmed one stays."""
    return (await mail.withdraw_pending(player.id)).among(kinds_for(query.kinds))


@ROUTES.post("/me/mail/kinds")
async def choose_mail(mail: Mail, player: Person, query: KnownKinds, body: WantedMail) -> Mailbox:
    """Choose which notices are mailed.

    Without `kinds=all`, a kind from after the first release is switched off only by choosing none at all.
    """
    known = kinds_for(query.kinds)
    return (await mail.choose(player.id, body.kinds, known)).among([*known, *body.kinds])


@ROUTES.post("/links/check", rate=SIGN_INS)
async def check_link(mail: Mail, accounts: Accounts, body: OpenedLink) -> LinkOwner:
    """Whose a link is. It is refused as following it would be, and is not used up."""
    match body.purpose:
        case "confirm":
            return await mail.owner_of_confirmation(body.token)
        case "reset":
            return LinkOwner(await accounts.owner_of_reset_link(body.token))
        case "unsubscribe":
            return await mail.subscriber(body.token)
        case _:
            assert_never(body.purpose)


@ROUTES.post("/confirm", rate=SIGN_INS)
async def confirm_address(mail: Mail, query: KnownKinds, body: FollowedLink) -> Mailbox:
    """Confirm an address, with the token that was mailed to it."""
    return (await mail.confirm(body.token)).among(kinds_for(query.kinds))


@ROUTES.post("/unsubscribe/{token}", status=204)
async def unsubscribe(mail: Mail, token: str) -> None:
    """Stop all notices by mail but those of a suspension. As RFC 8058 asks, any body is ignored."""
    await mail.unsubscribe(token)


@ROUTES.get("/unsubscribe/{token}", status=303)
async def offer_to_unsubscribe(mail: Mail, token: str) -> web.Response:
    """Leads to the page that asks. It changes nothing, since mail filters follow links."""
    return web.Response(status=303, headers={"Location": f"{mail.public_root}/unsubscribe#{quote(token)}"})


@ROUTES.post("/reset/request", status=202, rate=RESETS)
async def request_reset(mail: Mail, body: Forgotten) -> None:
    """Mail a link that resets a password. The answer is the same whether or not there is an address."""
    await mail.send_reset_links(body.name)


@ROUTES.post("/reset", status=201, rate=SIGN_INS)
async def reset_password(accounts: Accounts, request: web.Request, body: Reset) -> SignedIn:
    """Choose a new password, with the token that was mailed. Every earlier token is revoked."""
    return await accounts.reset_password(body.token, body.password, client_of(request))
