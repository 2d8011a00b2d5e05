"""Holds an act in a game against its seat's lock, and puts its signature into its first event."""

from typing import assert_never

from msgspec.structs import replace

from events.event import Event
from events.game import Hand, Seat, TilesSwapped
from events.signed import Signed
from games.commands import Act, AllowWord, GiveTime, Join, Move, Pass, Place, Surrender, Swap
from games.exact_forms import (
    AllowForm,
    ExactForm,
    JoinForm,
    PassForm,
    PlaceForm,
    SurrenderForm,
    SwapForm,
    TimeForm,
)
from games.rulesets import rules_of
from games.signing import BadSigning, Signatory, accept, require_unlocked
from games.state import Game


def accepted(game: Game, act: Act) -> Signed | None:
    """The act's signature, if it has one. Raises a `Refusal` if that is bad, or is needed and missing."""
    actor = _actor(game, act)
    if act.claim is None:
        require_unlocked(None if actor is None else game.players[actor].locked_to)
        return None
    if actor is None and isinstance(act, GiveTime | AllowWord):
        what = "a gift of time" if isinstance(act, GiveTime) else "for an allowed word"
        raise BadSigning(why=f"only an opponent signs {what}")
    signing = act.claim.signing
    form = exact_form(game, act, locked=signing.locked, nonce=act.claim.nonce or "")
    return accept(_signatory(game, act, actor), act.claim, form)


def bearing(signed: Signed | None, act: Act, events: list[Event]) -> list[Event]:
    if signed is None or act.claim is None:
        return events
    first = replace(events[0], signed=signed)
    if isinstance(first, TilesSwapped) and first.opened:
        first = replace(first, opened=Hand(first.opened.tiles, act.claim.nonce))
    return [first, *events[1:]]


def exact_form(game: Game, act: Act, *, locked: bool = False, nonce: str = "") -> ExactForm:
    """`locked` is for a join, and `nonce` for a swap."""
    match act:
        case Join():
            return JoinForm(act.entropy, locked)
        case Place():
            position = rules_of(game).grid.position
            return PlaceForm(game.turn, tuple(sorted(act.tiles, key=lambda t: position.get(t.square, -1))))
        case Swap():
            return SwapForm(game.turn, tuple(sorted(act.tiles)), nonce)
        case Pass():
            return PassForm(game.turn)
        case Surrender():
            return SurrenderForm()
        case GiveTime():
            return TimeForm(act.seat, act.seconds)
        case AllowWord():
            return AllowForm(act.word)
        case _:
            assert_never(act)


def _actor(game: Game, act: Act) -> Seat | None:
    """None for whoever acts from no seat."""
    if isinstance(act, GiveTime | AllowWord):
        return game.seat_of(act.by) if act.role == "opponent" else None
    return None if isinstance(act, Join) else act.seat


def _signatory(game: Game, act: Act, actor: Seat | None) -> Signatory:
    if isinstance(act, Join):
        return Signatory(act.player, game.terms.format, lock=None, earliest=1)
    assert actor is not None
    joined = game.players[actor]
    earliest = max(game.acted[actor], game.turn_seq if isinstance(act, Move) else 0)
    return Signatory(joined.player, game.terms.format, joined.locked_to, earliest)
