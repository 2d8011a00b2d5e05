"""Players who sit at one table and play game after game, each game with a watcher."""

import asyncio
from collections.abc import Sequence
from itertools import count
from random import Random

import msgspec

from benchmarks.faults.client import Answer, Client
from benchmarks.faults.guesses import guess
from games.actions import SurrenderAction
from projections.view import View

PACE_SECONDS = 0.08
SHORT_SECONDS = 1
READINGS = ("/me", "/games?limit=5", "/ledger/checkpoint")

Headers = dict[str, str]


async def sign_up(client: Client, name: str) -> Headers:
    account = {"name": name, "password": "a fault run"}
    answer = await client.ask("/players", body=account)
    if answer.status != 201:  # An earlier try has taken the name.
        answer = await client.ask("/tokens", body=account)
    return {"Authorization": f"Bearer {msgspec.json.decode(answer.body)['token']}"}


class Table:
    def __init__(
        self, client: Client, players: Sequence[Headers], ruleset: str, short: bool, chance: Random
    ) -> None:
        self.closing = False
        self._client = client
        self._players = players
        self._ruleset = ruleset
        self._short = short  # whether its games have deadlines that pass
        self._chance = chance

    async def play(self) -> None:
        async with asyncio.TaskGroup() as watchers:
            while not self.closing:
                if game := await self._create():
                    watchers.create_task(self._client.watch(game))
                    await self._play_out(game, await self._seat(game))

    async def _create(self) -> str | None:
        terms = {"ruleset": self._ruleset, "move_seconds": SHORT_SECONDS if self._short else 3600}
        headers = {**self._players[0], "Idempotency-Key": self._chance.randbytes(8).hex()}
        view = _view_in(await self._client.change("/games", headers, terms))
        return view.id if view else None

    async def _seat(self, game: str) -> list[Headers]:
        seated = self._chance.sample(self._players, 2)
        await self._client.change(f"/games/{game}/join", seated[0], {})
        if self._chance.random() < 0.1:
            await self._client.change(f"/games/{game}/cancel", self._players[0], {})
        await self._client.change(f"/games/{game}/join", seated[1], {})
        return seated

    async def _play_out(self, game: str, seated: Sequence[Headers]) -> None:
        chance, seat = self._chance, 0
        patience = chance.randint(15, 90)
        for step in count():
            view = _view_in(await self._client.ask(f"/games/{game}", seated[seat]))
            if view is None or view.to_move is None:
                return
            if view.to_move != seat:
                seat = view.to_move
                continue
            await asyncio.sleep(self._thought())
            rack = [tile.letter for tile in view.seats[seat].rack or ()]
            action = SurrenderAction() if self.closing or step > patience else guess(view, rack, chance)
            await self._client.change(f"/games/{game}/actions", seated[seat], action)
            if chance.random() < 0.15:
                await self._look_round(seated[seat])

    def _thought(self) -> float:
        """Now and then a move races its deadline, or the sweep that follows it."""
        if self._short and not self.closing and self._chance.random() < 0.15:
            return self._chance.uniform(0.8, 2.8) * SHORT_SECONDS
        return self._chance.uniform(0, 2 * PACE_SECONDS)

    async def _look_round(self, player: Headers) -> None:
        path = self._chance.choice(READINGS)
        answer = await self._client.ask(path, player)
        if path.endswith("checkpoint") and answer.status == 200:
            self._client.evidence.checkpoints.add(answer.body.decode())


def _view_in(answer: Answer) -> View | None:
    return msgspec.json.decode(answer.body, type=View) if answer.status < 300 else None
