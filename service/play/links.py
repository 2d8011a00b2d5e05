"""The link that invites to a game. Its secret, if it has one, follows a # so that no log sees it."""

import hmac

from events.event import PlayerId
from games.deal import Dice
from games.state import Game

MARK = "join="
SECRET_BYTES = 16


def link_for(stream: str, game: Game, player: PlayerId | None) -> str | None:
    """The path that this player may pass on. Only its creator says who is let into a game by link."""
    if not game.terms.by_link:
        return f"/games/{stream}" if game.seat_of(player) is not None else None
    return f"/games/{stream}#{MARK}{_secret(game)}" if player == game.terms.creator else None


def opens(game: Game, secret: str) -> bool:
    return hmac.compare_digest(_secret(game).encode(), secret.encode())


def _secret(game: Game) -> str:
    """It needs no storing, and tells nothing of the deal, whose runs all begin with the seats' entropy."""
    assert game.secret is not None
    return Dice(game.secret, (), "link").block()[:SECRET_BYTES].hex()
