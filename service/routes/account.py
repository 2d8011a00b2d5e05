"""A player's password, their data, and the end of their account."""

from aiohttp import web
from msgspec import Struct

from events.instant import HOUR
from projections.view import Person
from service.accounts import erasure, recovery
from service.accounts.export import Export, export
from service.http.limits import SIGN_INS, WRONG_PASSWORDS, Rate
from service.http.routing import Routes, json_response
from service.routes.sign_in import Password, token_of
from service.site import Site

EXPORTS = Rate("exports", 10, HOUR)

ROUTES = Routes("Players")


class Confirmed(Struct, frozen=True, forbid_unknown_fields=True):
    """A token that was left signed in is not enough to take an account over, or to end it."""

    password: Password


class NewPassword(Confirmed, frozen=True):
    new_password: Password


@ROUTES.post("/me/password", status=204, rate=SIGN_INS)
async def change_password(site: Site, request: web.Request, player: Person, body: NewPassword) -> None:
    """Change my password. Every other token is revoked."""
    await require_password(site, player, body)
    await recovery.change_password(site.pool, player.id, body.new_password, token_of(request))
    site.directory.forget()


@ROUTES.get("/me/export", rate=EXPORTS, seconds=60, answer=Export)
async def export_my_data(site: Site, request: web.Request, player: Person) -> web.Response:
    """All that the server holds about me."""
    response = json_response(await export(site, player, token_of(request)))
    response.headers["Content-Disposition"] = f'attachment; filename="vortejo-{player.id}.json"'
    return response


@ROUTES.post("/me/erase", status=204, rate=SIGN_INS, seconds=60)
async def erase_me(site: Site, player: Person, body: Confirmed) -> None:
    """Erase my name, address, statements and inbox for good, and surrender my unfinished games."""
    await require_password(site, player, body)
    await erasure.erase(site, player.id)


async def require_password(site: Site, player: Person, body: Confirmed) -> None:
    site.limits.spend(WRONG_PASSWORDS, player.id)
    await recovery.require_password(site.pool, player.id, body.password)
    site.limits.refund(WRONG_PASSWORDS, player.id)
