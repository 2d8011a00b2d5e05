"""Finds whose a stamped move is, and tries it in the position for which it was signed."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import assert_never

from msgspec import Struct

from events.chain import Head
from events.game import PlayerJoined, Seat
from events.instant import seconds_between
from events.signed import Signed
from games.commands import Move, Pass, Place, Surrender, Swap
from games.decide import decide
from games.evolve import evolve
from games.exact_forms import PassForm, PlaceForm, SurrenderForm, SwapForm
from games.racks import FACE_DOWN
from games.refusals import Refusal
from games.ruleset import Words
from games.signing import BadSignature, Claim, Signing, require_valid
from games.state import Game
from projections.signers import actions
from projections.verify.links import Link
from projections.verify.tape import AnyWord, end_of_append
from projections.verify.weighed import ActType, BadStamp, StampedMove, When

_TYPES: dict[type[Move | Surrender], ActType] = {
    Place: "place",
    Swap: "swap",
    Pass: "pass",
    Surrender: "surrender",
}


class SignedMove(Struct, frozen=True, forbid_unknown_fields=True):
    action: PlaceForm | SwapForm | PassForm | SurrenderForm
    signed: Signed


class Positions:
    """A game after each of its events."""

    def __init__(self, links: Sequence[Link], words: Words | None) -> None:
        self._links = links
        self._words = words
        self._actions = list(actions(link.event for link in links))
        self._games: list[Game] = []
        for link in links:
            self._games.append(evolve(self._games[-1] if self._games else None, link.event))

    def signer_of(self, move: SignedMove) -> PlayerJoined:
        """The player whose id the signature covers."""
        if move.signed.digest != move.action.digest:
            raise BadStamp("its move is not the one that was signed")
        seen = self._seen(move)
        for joined in self._games[seen.seq - 1].players:
            with suppress(BadSignature):
                require_valid(move.signed, joined.player, seen)
                return joined
        raise BadStamp(f"its move was not signed for a player of this game, over event {seen.seq}")

    def weigh(self, move: SignedMove, mover: PlayerJoined, when: When) -> StampedMove:
        seen = self._seen(move)
        game, act = self._games[seen.seq - 1], _act(move, mover.seat, seen)
        same_turn = takewhile(lambda later: later.turn == game.turn, self._games[seen.seq - 1 :])
        deadline = max((later.deadline for later in same_turn if later.deadline), default=None)
        own = {each.seq: each.signed for each in self._actions if each.player == mover.player and each.signed}
        refusal = self._refusal(game, move, act, seen)
        return StampedMove(
            at=when.at,
            witness=str(when.witness),
            seat=mover.seat,
            type=_TYPES[type(act)],
            turn=game.turn,
            key=move.signed.key,
            seat_used_key=move.signed.key in {mover.locked_to, *(signed.key for signed in own.values())},
            legal=False if refusal else self._can_tell(game, act) or None,
            refusal=refusal,
            deadline=deadline,
            seconds_before_deadline=seconds_between(when.at, deadline) if deadline else None,
            recorded=next((seq for seq, signed in own.items() if signed == move.signed), None),
        )

    def _seen(self, move: SignedMove) -> Head:
        if (seen := end_of_append(self._links, move.signed.seen)) is None:
            raise BadStamp(f"its move follows event {move.signed.seen}, which ends no append of this record")
        return seen

    def _refusal(self, game: Game, move: SignedMove, act: Move | Surrender, seen: Head) -> str | None:
        if (turn := getattr(move.action, "turn", game.turn)) != game.turn:
            return f"It is for turn {turn}, and was signed in turn {game.turn}."
        try:
            decide(game, act, seen.at, AnyWord() if self._words is None else self._words)
        except Refusal as refusal:
            return str(refusal)
        return None

    def _can_tell(self, game: Game, act: Move | Surrender) -> bool:
        if isinstance(act, Place) and self._words is None:
            return False
        return not isinstance(act, Place | Swap) or FACE_DOWN not in game.racks[act.seat]


def _act(move: SignedMove, seat: Seat, seen: Head) -> Move | Surrender:
    form, signed = move.action, move.signed
    nonce = form.nonce if isinstance(form, SwapForm) else None
    claim = Claim(Signing(signed.key, signed.seen, signed.signature, signed.locked, nonce), seen)
    match form:
        case PlaceForm():
            return Place(seat, form.tiles, claim)
        case SwapForm():
            return Swap(seat, form.tiles, claim)
        case PassForm():
            return Pass(seat, claim)
        case SurrenderForm():
            return Surrender(seat, claim)
        case _:
            assert_never(form)
