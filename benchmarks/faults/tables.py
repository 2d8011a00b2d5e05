"""Players who sit at one table and play game after game on the same terms, each game with a watcher."""

import asyncio
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from benchmarks.faults.client import Client
from benchmarks.faults.players import Player, head_of
from benchmarks.faults.sitting import Sitting, view_in
from events.event import PlayerId
from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from events.instant import HOUR
from projections.view import View


class Terms(Struct, frozen=True, omit_defaults=True):
    """The body of a request for a new game."""

    ruleset: str
    move_seconds: int
    format: int = FIRST_FORMAT
    bank_seconds: int = 0


TERMS = (
    Terms("vortludo", HOUR),
    Terms("triwordz", HOUR, SIGNED_FORMAT),
    Terms("classic", 1),
    Terms("triwordz", 1),
    Terms("vortludo", 1, SIGNED_FORMAT, bank_seconds=2),
    Terms("classic", 1, SIGNED_FORMAT, bank_seconds=1),
)


class Table:
    def __init__(
        self, client: Client, players: Sequence[Player], terms: Terms, chance: Random, closing: asyncio.Event
    ) -> None:
        self._client = client
        self._players = players
        self._terms = terms
        self._chance = chance
        self._closing = closing

    async def play(self) -> None:
        async with asyncio.TaskGroup() as watchers:
            while not self._closing.is_set():
                if view := view_in(await self._client.change("/games", self._players[0].once(), self._terms)):
                    watchers.create_task(self._client.watch(view.id))
                    await self._play(view)

    async def _play(self, created: View) -> None:
        chance, signers = self._chance, set[PlayerId]()
        first, second = chance.sample(self._players, 2)
        await self._join(created, first, signers)
        if chance.random() < 0.1:
            await self._client.change(f"/games/{created.id}/cancel", self._players[0].headers, {})
        await self._join(created, second, signers)
        seated = {first.id: first, second.id: second}
        sitting = Sitting(self._client, created.id, seated, signers, chance, self._closing)
        await sitting.play_out(patience=chance.randint(8, 45))

    async def _join(self, created: View, player: Player, signers: set[PlayerId]) -> None:
        """In format 2, half of the seats are locked and a quarter only signed."""
        body, draw = {}, self._chance.random()
        if created.format >= SIGNED_FORMAT and draw < 0.75:
            signers.add(player.id)
            if locked := draw < 0.5:
                player.lock(created.id)
            body = player.signed_join(head_of(created), locked=locked)
        await self._client.change(f"/games/{created.id}/join", player.headers, body)
