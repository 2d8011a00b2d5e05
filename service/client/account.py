"""Signs a connection in: with the token that was kept if it still holds, or else with a password."""

from collections.abc import Callable
from contextlib import nullcontext
from http import HTTPStatus

from msgspec import Struct
from msgspec.structs import replace

from projections.view import Person
from service.client.connection import Connection, Refused, Unanswered
from service.client.saved_files import SavedFiles, SignIn
from service.people.names import folded


class _Me(Struct, frozen=True):
    player: Person


class _SignedIn(Struct, frozen=True):
    player: Person
    token: str


def resume(
    connection: Connection, saved: SavedFiles, name: str | None, *, may_be_away: bool
) -> Person | None:
    """Whoever played here last, unless another name is asked for.

    With `may_be_away`, only a revoked token stops them: a server must not keep a move from its stamp.
    """
    kept = next((each for each in saved.sign_ins() if not name or folded(name) == folded(each.name)), None)
    if kept is None:
        return None
    connection.token = kept.token
    known = kept.player if may_be_away else None
    try:
        with connection.hurried() if known else nullcontext():
            player = connection.get("/me", _Me).player
    except (Refused, Unanswered) as failure:
        if isinstance(failure, Refused) and failure.status == HTTPStatus.UNAUTHORIZED:
            connection.token = None
            return None
        if known:
            return known
        raise
    saved.keep_sign_in(replace(kept, name=player.name, player=player))
    return player


def sign_in(
    connection: Connection, saved: SavedFiles, name: str, password: str, may_sign_up: Callable[[], bool]
) -> Person:
    """`may_sign_up` is asked if the name and password fit no account."""
    credentials = {"name": name, "password": password}
    try:
        signed = connection.post("/tokens", credentials, _SignedIn)
    except Refused as refused:
        if refused.code != "wrong_password" or not may_sign_up():
            raise
        signed = _sign_up(connection, credentials)
    connection.token = signed.token
    saved.keep_sign_in(SignIn(signed.player.name, signed.token, signed.player))
    return signed.player


def _sign_up(connection: Connection, credentials: dict[str, str]) -> _SignedIn:
    try:
        return connection.post("/players", credentials, _SignedIn)
    except Refused as refused:
        if refused.code != "name_taken":
            raise
    # It may have been taken by this very request, on a try whose answer was lost.
    return connection.post("/tokens", credentials, _SignedIn)
