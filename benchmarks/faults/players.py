"""The run's accounts, each with a key, and how they sign."""

import secrets
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.faults.client import Client
from benchmarks.faults.evidence import Consent, Evidence
from events.chain import Head
from events.event import PlayerId
from events.game import LaidTile, Square
from events.signed import PlayerKey
from games.actions import Action, PassAction, PlaceAction, SwapAction
from games.exact_forms import ExactForm, JoinForm, PassForm, PlaceForm, SurrenderForm, SwapForm
from games.rulesets import ruleset
from games.signing import Signing, sign
from projections.view import View

HASHING_SECONDS = 30  # A password takes long, and each impatient try would make the queue longer.


class Player(Struct, frozen=True):
    id: PlayerId
    headers: dict[str, str]
    key: PlayerKey
    evidence: Evidence

    @classmethod
    async def sign_up(cls, client: Client, name: str) -> Self:
        account = {"name": name, "password": "a fault run"}
        answer = await client.ask("/players", body=account, patience=HASHING_SECONDS)
        if answer.status != 201:  # An earlier try has taken the name.
            answer = await client.ask("/tokens", body=account, patience=HASHING_SECONDS)
        said = msgspec.json.decode(answer.body)
        headers = {"Authorization": f"Bearer {said['token']}"}
        return cls(said["player"]["id"], headers, PlayerKey.generate(), client.evidence)

    def once(self) -> dict[str, str]:
        """The headers for a request that names no turn, and so needs a key to be safe to repeat."""
        return {**self.headers, "Idempotency-Key": secrets.token_hex(8)}

    def sign(self, seen: Head, form: ExactForm) -> Signing:
        signing = sign(self.key, self.id, seen, form)
        self.evidence.consents[signing.signature] = Consent(seen.stream, self.id, form)
        return signing

    def signed_join(self, seen: Head, *, locked: bool) -> dict[str, object]:
        form = JoinForm(secrets.token_hex(32), locked)
        return {"entropy": form.entropy, "signed": self.sign(seen, form)}

    def signed(self, view: View, action: Action) -> Action:
        return replace(action, signed=self.sign(head_of(view), exact_form(view, action)))

    def lock(self, game: str) -> None:
        self.evidence.locks[game, self.id] = self.key.public

    def has_locked(self, game: str) -> bool:
        return (game, self.id) in self.evidence.locks


def head_of(view: View) -> Head:
    return Head(view.id, view.seq, view.head)


def exact_form(view: View, action: Action) -> ExactForm:
    """For an action that is spelled as the rules spell it."""
    match action:
        case PlaceAction():
            tiles = (LaidTile(Square(tile.square), tile.letter) for tile in action.tiles or ())
            position = ruleset(view.ruleset).grid.position
            return PlaceForm(action.turn, tuple(sorted(tiles, key=lambda tile: position[tile.square])))
        case SwapAction():
            return SwapForm(action.turn, tuple(sorted(action.letters)), secrets.token_hex(32))
        case PassAction():
            return PassForm(action.turn)
        case _:
            return SurrenderForm()
