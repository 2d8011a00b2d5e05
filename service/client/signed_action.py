"""A signed action: its exact form from what was typed, its request, and how it stands in a record."""

import secrets
from typing import Any, Literal, TypeAlias, assert_never
from urllib.parse import quote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.signed import Signed
from games import actions
from games.commands import Act, AllowWord, GiveTime, Surrender
from games.decide import decide
from games.exact_forms import (
    AllowForm,
    ExactForm,
    JoinForm,
    PassForm,
    PlaceForm,
    SurrenderForm,
    SwapForm,
    TimeForm,
    WithdrawForm,
)
from games.refusals import AgainstRules, NotSeated
from games.ruleset import Words
from games.signed_acts import exact_form
from games.signing import Signing
from games.state import Game
from games.turns import require_turn
from projections.verify.tape import AnyWord
from service.client.checked_game import CheckedGame

Fate: TypeAlias = Literal["unanswered", "accepted", "refused", "overtaken"]


class SignedAction(Struct, frozen=True):
    form: ExactForm
    signing: Signing
    fate: Fate = "unanswered"

    @property
    def signed(self) -> Signed:
        """As its event will hold it."""
        signing = self.signing
        return Signed(signing.key, signing.seen, self.form.digest, signing.signature, signing.locked)

    @property
    def turn(self) -> int | None:
        """That of a move."""
        return self.form.turn if isinstance(self.form, PlaceForm | SwapForm | PassForm) else None

    def __str__(self) -> str:
        if isinstance(self.form, TimeForm):
            return "gift of time"
        if isinstance(self.form, AllowForm):
            return f"consent to {self.form.word}"
        name = "play" if isinstance(self.form, PlaceForm) else str(self.form.__struct_config__.tag)
        return f"{name} in turn {self.turn}" if self.turn else name

    def request(self, link: str | None = None) -> tuple[str, object]:
        """Its route and body, which follow from what is saved, and so are the same every time.

        `link` is the secret that a join may need. It is no part of what is signed.
        """
        signed = self.signing
        match form := self.form:
            case JoinForm():
                return "join", {"entropy": form.entropy, "signed": signed} | ({"link": link} if link else {})
            case PlaceForm():
                tiles = tuple(actions.TypedTile(tile.square, tile.letter, tile.blank) for tile in form.tiles)
                return "actions", actions.PlaceAction(turn=form.turn, tiles=tiles, signed=signed)
            case SwapForm():
                return "actions", actions.SwapAction(form.turn, form.tiles, signed)
            case PassForm():
                return "actions", actions.PassAction(form.turn, signed)
            case SurrenderForm():
                return "actions", actions.SurrenderAction(signed=signed)
            case TimeForm():
                return "time", {"seat": form.seat, "seconds": form.seconds, "signed": signed}
            case AllowForm():
                return f"words/{quote(form.word, '')}/allow", {"signed": signed}
            case WithdrawForm():
                return "withdraw", {"signed": signed}
            case _:
                assert_never(form)

    def to_stamp(self) -> dict[str, Any]:
        return {"action": msgspec.to_builtins(self.form), "signed": msgspec.to_builtins(self.signed)}

    def is_in(self, checked: CheckedGame) -> bool:
        return any(action.signed == self.signed for action in checked.actions)

    def could_count(self, game: Game, player: PlayerId) -> bool:
        """Whether the server could still record it."""
        if (seat := game.seat_of(player)) is None:
            return game.status == "open"
        is_in = not game.is_over and seat not in game.out
        return is_in and game.acted[seat] <= self.signing.seen and self.turn in (None, game.turn)

    def repeats(self, form: ExactForm) -> bool:
        """A swap of the same tiles is the same action, whatever its nonce."""
        if isinstance(form, SwapForm) and isinstance(self.form, SwapForm):
            return (form.turn, form.tiles) == (self.form.turn, self.form.tiles)
        return form == self.form


def legal_form(
    checked: CheckedGame, player: PlayerId, action: actions.Action, words: Words | None
) -> ExactForm:
    """Raises the rules' `Refusal`, since a signature cannot be taken back. Only the server keeps time."""
    game = checked.game
    if (seat := game.seat_of(player)) is None:
        raise NotSeated
    try:
        act: Act = Surrender(seat)
        if not isinstance(action, actions.SurrenderAction):
            require_turn(game, seat, checked.head.at)
            act = actions.read_move(game, seat, action)
        decide(_unlocked(game), act, checked.head.at, AnyWord() if words is None else words)
    except AgainstRules as refusal:
        actions.suggest_other_reading(refusal, game, action)
        raise
    return exact_form(game, act, nonce=secrets.token_hex(32))


def require_legal_gift(checked: CheckedGame, player: PlayerId, gift: TimeForm) -> None:
    decide(_unlocked(checked.game), GiveTime(gift.seat, gift.seconds, player), checked.head.at, AnyWord())


def require_legal_allowance(checked: CheckedGame, player: PlayerId, word: str, words: Words | None) -> None:
    decide(_unlocked(checked.game), AllowWord(word, player), checked.head.at, words or frozenset())


def _unlocked(game: Game) -> Game:
    """So that the rules will judge an act before it is signed."""
    return replace(game, players=tuple(replace(joined, signed=None, key=None) for joined in game.players))
