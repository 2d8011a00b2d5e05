"""Signing up, in and out."""

from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct

from projections.view import Person
from service.accounts.feature import Accounts, SignedIn
from service.accounts.tokens import Token
from service.feature import Caller
from service.http.requests import read_token
from service.http.routing import Routes, address_of
from service.limits import SIGN_INS, SIGN_UPS
from service.mail.feature import Mail

ROUTES = Routes("Players")

Password = Annotated[str, Meta(max_length=1024)]
LinkToken = Annotated[str, Meta(max_length=1024, description="What follows the # in the link")]


class Credentials(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=200)]
    password: Password


class NewPlayer(Credentials, frozen=True):
    invitation: LinkToken | None = None
    automated: Annotated[bool, Meta(description="Declares the account a bot, for good")] = False


class OpenedInvitation(Struct, frozen=True, forbid_unknown_fields=True):
    invitation: LinkToken


class Admission(Struct, frozen=True):
    sign_up: Literal["open", "invited"]
    mail: Annotated[bool, Meta(description="Whether this server sends mail, and so can reset a password")]


class Tokens(Struct, frozen=True):
    tokens: list[Token]


@ROUTES.get("/sign-up")
async def get_admission(accounts: Accounts, mail: Mail) -> Admission:
    """Who may create an account here."""
    return Admission(accounts.admission, mail.sender is not None)


@ROUTES.post("/sign-up/check", status=204, rate=SIGN_INS)
async def check_invitation(accounts: Accounts, body: OpenedInvitation) -> None:
    """It is refused as signing up with this invitation would be, and uses nothing up."""
    await accounts.check_invitation(body.invitation)


@ROUTES.post("/players", status=201, rate=SIGN_UPS)
async def sign_up(accounts: Accounts, request: web.Request, body: NewPlayer) -> SignedIn:
    """Create an account."""
    return await accounts.sign_up(
        body.name, body.password, body.invitation, client_of(request), automated=body.automated
    )


@ROUTES.post("/tokens", status=201, rate=SIGN_INS)
async def sign_in(accounts: Accounts, request: web.Request, body: Credentials) -> SignedIn:
    """Get a new token."""
    return await accounts.sign_in(body.name, body.password, client_of(request), address_of(request))


@ROUTES.get("/me/tokens")
async def list_tokens(accounts: Accounts, request: web.Request, player: Person) -> Tokens:
    """Where I am signed in, newest first."""
    return Tokens(await accounts.tokens_of(caller_of(request, player)))


@ROUTES.route("DELETE", "/me/tokens/{token}", status=204, admits_suspended=True)
async def revoke_token(accounts: Accounts, request: web.Request, player: Person, token: str) -> None:
    """Revoke a token by its id. `current` signs out, and `others` signs out everywhere else."""
    await accounts.revoke(caller_of(request, player), token)


def client_of(request: web.Request) -> str:
    return request.headers.get("User-Agent", "")


def caller_of(request: web.Request, player: Person) -> Caller:
    return Caller(player, read_token(request) or "")
