"""Signing up and in."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from projections.view import Person
from service.accounts import players
from service.accounts.names import folded
from service.http.limits import SIGN_INS, SIGN_UPS, WRONG_PASSWORDS
from service.http.routing import Routes, address_of
from service.site import Site

ROUTES = Routes("Players")


class Credentials(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=200)]
    password: Annotated[str, Meta(max_length=1024)]


class SignedIn(Struct, frozen=True):
    player: Person
    token: str


@ROUTES.post("/players", status=201, rate=SIGN_UPS)
async def sign_up(site: Site, body: Credentials) -> SignedIn:
    """Create an account."""
    player = await players.sign_up(site.pool, body.name, body.password)
    return SignedIn(player, await players.issue_token(site.pool, player.id))


@ROUTES.post("/tokens", status=201, rate=SIGN_INS)
async def sign_in(site: Site, request: web.Request, body: Credentials) -> SignedIn:
    """Get a new token."""
    # By name and address together, so that nobody can lock another player out.
    guesser = f"{address_of(request)} {folded(body.name)}"
    site.limits.spend(WRONG_PASSWORDS, guesser)
    player = await players.sign_in(site.pool, body.name, body.password)
    site.limits.refund(WRONG_PASSWORDS, guesser)
    return SignedIn(player, await players.issue_token(site.pool, player.id))
