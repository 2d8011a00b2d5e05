"""A player's password, their data, and the end of their account."""

from aiohttp import web
from msgspec import Struct

from events.instant import HOUR
from projections.view import Person
from service.accounts.feature import Accounts
from service.app import FEATURES
from service.http.routes.sign_in import Password, caller_of
from service.http.routing import Routes, json_response
from service.limits import SIGN_INS, Rate
from service.personal_data import PersonalData, export_shape

EXPORTS = Rate("exports", 10, HOUR)

ROUTES = Routes("Players")


class Confirmed(Struct, frozen=True, forbid_unknown_fields=True):
    """A token that was left signed in is not enough to take an account over, or to change it for good."""

    password: Password


class NewPassword(Confirmed, frozen=True):
    new_password: Password


@ROUTES.post("/me/password", status=204, rate=SIGN_INS)
async def change_password(
    accounts: Accounts, request: web.Request, player: Person, body: NewPassword
) -> None:
    """Change my password. Every other token is revoked."""
    await accounts.require_password(player.id, body.password)
    await accounts.change_password(caller_of(request, player), body.new_password)


@ROUTES.post("/me/bot", rate=SIGN_INS)
async def declare_bot(accounts: Accounts, player: Person, body: Confirmed) -> Person:
    """Declare that a program plays for my account. It cannot be taken back."""
    await accounts.require_password(player.id, body.password)
    return await accounts.declare_bot(player)


@ROUTES.get("/me/export", rate=EXPORTS, seconds=60, answer=export_shape(FEATURES))
async def export_my_data(data: PersonalData, request: web.Request, player: Person) -> web.Response:
    """All that the server holds about me."""
    response = json_response(await data.export_all(caller_of(request, player)))
    response.headers["Content-Disposition"] = f'attachment; filename="vortejo-{player.id}.json"'
    return response


@ROUTES.post("/me/erase", status=204, rate=SIGN_INS, seconds=60)
async def erase_me(accounts: Accounts, data: PersonalData, player: Person, body: Confirmed) -> None:
    """Erase my name, address, statements, stamps and inbox for good, and surrender my unfinished games."""
    await accounts.require_password(player.id, body.password)
    await data.erase_all(player.id)
