"""Signing up, in and out."""

from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct

from projections.view import Person
from service.accounts import invitations, players, tokens
from service.accounts.names import folded
from service.accounts.tokens import Token
from service.http.limits import SIGN_INS, SIGN_UPS, WRONG_PASSWORDS
from service.http.problems import NotFound
from service.http.requests import read_token
from service.http.routing import Routes, address_of
from service.site import Site

ROUTES = Routes("Players")

Password = Annotated[str, Meta(max_length=1024)]
LinkToken = Annotated[str, Meta(max_length=1024, description="What follows the # in the link")]


class Credentials(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=200)]
    password: Password


class NewPlayer(Credentials, frozen=True):
    invitation: LinkToken | None = None


class SignedIn(Struct, frozen=True):
    player: Person
    token: str


class Admission(Struct, frozen=True):
    sign_up: Literal["open", "invited"]
    mail: Annotated[bool, Meta(description="Whether this server sends mail, and so can reset a password")]


class Tokens(Struct, frozen=True):
    tokens: list[Token]


@ROUTES.get("/sign-up")
async def get_admission(site: Site) -> Admission:
    """Who may create an account here."""
    return Admission(site.settings.sign_up, bool(site.settings.smtp_url))


@ROUTES.post("/players", status=201, rate=SIGN_UPS)
async def sign_up(site: Site, request: web.Request, body: NewPlayer) -> SignedIn:
    """Create an account."""
    if site.settings.sign_up == "invited":
        player = await invitations.sign_up_invited(site.pool, body.name, body.password, body.invitation)
    else:
        player = await players.sign_up(site.pool, body.name, body.password)
    return SignedIn(player, await players.issue_token(site.pool, player.id, client_of(request)))


@ROUTES.post("/tokens", status=201, rate=SIGN_INS)
async def sign_in(site: Site, request: web.Request, body: Credentials) -> SignedIn:
    """Get a new token."""
    # By name and address together, so that nobody can lock another player out.
    guesser = f"{address_of(request)} {folded(body.name)}"
    site.limits.spend(WRONG_PASSWORDS, guesser)
    player, token = await players.sign_in(site.pool, body.name, body.password, client_of(request))
    site.limits.refund(WRONG_PASSWORDS, guesser)
    return SignedIn(player, token)


@ROUTES.get("/me/tokens")
async def list_tokens(site: Site, request: web.Request, player: Person) -> Tokens:
    """Where I am signed in, newest first."""
    return Tokens(await tokens.tokens_of(site.pool, player.id, token_of(request)))


@ROUTES.route("DELETE", "/me/tokens/{token}", status=204)
async def revoke_token(site: Site, request: web.Request, player: Person, token: str) -> None:
    """Revoke a token by its id. `current` signs out, and `others` signs out everywhere else."""
    if token == "current":
        await tokens.sign_out(site.pool, token_of(request))
    elif token == "others":
        await tokens.revoke_all(site.pool, player.id, but=token_of(request))
    elif not await tokens.revoke(site.pool, player.id, token):
        raise NotFound(what="token")
    site.directory.forget()


def client_of(request: web.Request) -> str:
    return request.headers.get("User-Agent", "")


def token_of(request: web.Request) -> str:
    return read_token(request) or ""
