"""Plays one game that has started to its end, for both of its seats."""

import asyncio
import time
from collections.abc import Collection, Mapping
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.faults.checks.history import read_receipt
from benchmarks.faults.client import Answer, Client
from benchmarks.faults.evidence import Sighting
from benchmarks.faults.guesses import guess
from benchmarks.faults.players import Player, exact_form, head_of
from events.event import PlayerId
from events.game import Seat
from events.instant import moment
from events.signed import PlayerKey
from games.actions import Action, SurrenderAction
from games.exact_forms import TimeForm
from games.signing import sign
from projections.record import Record
from projections.view import View
from service.http.routes.cosigning import Witnesses

PACE_SECONDS = 0.1
QUICK_SECONDS = 10  # A move's time of up to this is one that the players sometimes overstep.
FULL_BANK_SECONDS = 2
SEAT_LOCKED = 403


class _Acted(Struct, frozen=True):
    game: View | None = None  # A refusal has none, and nor has a minimal answer.
    receipt: str = ""


class Sitting:
    def __init__(
        self,
        client: Client,
        game: str,
        players: Mapping[PlayerId, Player],
        signers: Collection[PlayerId],
        chance: Random,
        closing: asyncio.Event,
    ) -> None:
        self._client = client
        self._path = f"/games/{game}"
        self._players = players
        self._signers = signers
        self._chance = chance
        self._closing = closing
        self._receipted_seq = 0

    async def play_out(self, patience: int) -> None:
        """After that many tries at a move, the mover surrenders."""
        chance, mover = self._chance, next(iter(self._players.values()))
        while (view := await self._look(mover)) and view.to_move is not None:
            if view.seats[view.to_move].rack is None:
                mover = self._seated(view, view.to_move)
                continue
            if mover.has_locked(view.id) and chance.random() < 0.1:
                await self._intrude(view, mover)
            if self._may_give_time(view) and chance.random() < 0.1:
                await self._give_time(view, mover, Seat(1 - view.to_move))
                continue
            await asyncio.sleep(self._thought(view))
            patience -= 10 if _is_far_off(view) else 1
            rack = [tile.letter for tile in view.seats[view.to_move].rack or ()]
            gives_up = patience < 0 or self._closing.is_set()
            after = await self._act(view, mover, SurrenderAction() if gives_up else guess(view, rack, chance))
            if chance.random() < 0.15:
                await self._look_round(mover)
            if after and after.to_move is not None:
                mover = self._seated(after, after.to_move)

    async def _look(self, player: Player) -> View | None:
        """A server that has yet to leave an old primary may show the game from before our last request."""
        while True:
            view = self._noted(view_in(await self._client.ask(self._path, player.headers)))
            if view is None or (view.status != "open" and view.seq >= self._receipted_seq):
                return view
            self._client.evidence.counts["views older than a receipt"] += 1
            await asyncio.sleep(PACE_SECONDS)

    async def _act(self, view: View, player: Player, action: Action) -> View | None:
        if player.id in self._signers:
            action = player.signed(view, action)
        is_minimal = self._chance.random() < 0.5
        headers = {**player.headers, "Prefer": "return=minimal"} if is_minimal else player.headers
        answer = await self._client.change(f"{self._path}/actions", headers, action)
        acted = msgspec.json.decode(answer.body, type=_Acted)
        if acted.receipt:
            self._receipted_seq = read_receipt(acted.receipt).seq
            self._client.evidence.counts["actions answered with no view"] += acted.game is None
        return self._noted(acted.game)

    async def _intrude(self, view: View, owner: Player) -> None:
        """Someone who has the player's token, but not their key, tries to give the game away."""
        action = SurrenderAction()
        if self._chance.random() < 0.5:
            signing = sign(PlayerKey.generate(), owner.id, head_of(view), exact_form(view, action))
            action = replace(action, signed=signing)
        answer = await self._client.change(f"{self._path}/actions", owner.headers, action, SEAT_LOCKED)
        self._client.evidence.counts["intruders refused by a lock"] += answer.status == SEAT_LOCKED

    def _may_give_time(self, view: View) -> bool:
        has_room = all((seat.bank or 0) < FULL_BANK_SECONDS for seat in view.seats)
        return bool(view.bank_seconds) and has_room and not self._closing.is_set()

    async def _give_time(self, view: View, mover: Player, other: Seat) -> None:
        giver, seat = self._chance.choice(((mover, other), (self._seated(view, other), Seat(1 - other))))
        gift: dict[str, object] = {"seat": seat, "seconds": 1}
        if giver.id in self._signers:
            gift["signed"] = giver.sign(head_of(view), TimeForm(seat, 1))
        await self._client.change(f"{self._path}/time", giver.once(), gift)

    def _thought(self, view: View) -> float:
        """Now and then a move draws on a bank, or races its deadline or the sweep that follows it."""
        if view.move_seconds <= QUICK_SECONDS and not self._closing.is_set() and self._chance.random() < 0.15:
            return view.move_seconds + self._chance.uniform(-0.2, 1.8)
        return self._chance.uniform(0, 2 * PACE_SECONDS)

    async def _look_round(self, player: Player) -> None:
        evidence, record = self._client.evidence, f"{self._path}/record?witnessed=true"
        path = self._chance.choice(
            ("/me", "/games?limit=5", "/ledger/checkpoint", "/ledger/witnesses", record)
        )
        answer = await self._client.ask(path, player.headers)
        if answer.status != 200:
            return
        if path == "/ledger/checkpoint":
            evidence.checkpoints.add(answer.body.decode())
        elif path == "/ledger/witnesses":
            states = msgspec.json.decode(answer.body, type=Witnesses).witnesses
            evidence.witnessed.update((state.key, state.size, state.at) for state in states if state.at)
        elif path == record:
            witnessed = msgspec.json.decode(answer.body, type=Record).witnessed
            evidence.checkpoints.update(each.checkpoint for each in witnessed or ())

    def _seated(self, view: View, seat: Seat) -> Player:
        person = view.seats[seat].player
        assert person is not None
        return self._players[person.id]

    def _noted(self, view: View | None) -> View | None:
        if view:
            banks = tuple(seat.bank or 0 for seat in view.seats)
            self._client.evidence.sightings.add(Sighting(view.id, view.seq, view.head, banks))
        return view


def view_in(answer: Answer) -> View | None:
    return msgspec.json.decode(answer.body, type=View) if answer.status < 300 else None


def _is_far_off(view: View) -> bool:
    """A quick game that a false clock has dated ahead. It cannot be lost on time, so it is cut short."""
    left = moment(view.deadline).timestamp() - time.time() if view.deadline else 0
    return view.move_seconds <= QUICK_SECONDS < left
