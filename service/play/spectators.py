"""Admits the sockets that watch games, within the quotas."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import WSMsgType

from events.instant import MINUTE
from games.state import Game
from service.bills import charge
from service.limits import SOCKETS, SOCKETS_AN_ADDRESS, Limits, Rate, TooFast
from service.log.journal import Journal
from service.log.watchers import Watcher, Watchers

MESSAGES = Rate("messages from one watcher", 120, MINUTE)
DELIVERY_SECONDS = 0.000_015  # about what it takes to send a move to one watcher


class Spectators:
    def __init__(self, games: Journal[Game], watchers: Watchers, limits: Limits) -> None:
        self.by_address: Counter[str] = Counter()
        self._games = games
        self._watchers = watchers
        self._limits = limits

    async def last_seq(self, game: str) -> int:
        return (await self._games.current(game)).head.seq

    async def missed(self, game: str, after: int) -> tuple[bytes, int]:
        """It is read for each watcher apart, so that each pays for its own."""
        return await self._watchers.missed(game, after)

    @contextmanager
    def admitted(self, address: str) -> Iterator[None]:
        """A socket counts from before its handshake."""
        self._limits.require_room(SOCKETS, self._watchers.count)
        self._limits.require_room(SOCKETS_AN_ADDRESS, self.by_address[address])
        self.by_address[address] += 1
        try:
            yield
        finally:
            self.by_address[address] -= 1
            if not self.by_address[address]:
                del self.by_address[address]

    async def watch(self, game: str, watcher: Watcher) -> None:
        """Until the socket closes. A watcher has nothing to say, so one that chatters is cut off."""
        own = Limits(enabled=self._limits.enabled)
        with self._watchers.watching(game, watcher):
            try:
                async for message in watcher.socket:
                    own.spend(MESSAGES, game)
                    if message.type is WSMsgType.PING:
                        await watcher.socket.pong(message.data)
            except TooFast:
                watcher.transport.abort()

    def charge_for_move(self, game: str) -> None:
        """Otherwise a sender could keep the server busy by watching its own game with many sockets."""
        charge(self._watchers.count_of(game) * DELIVERY_SECONDS)

    async def close(self) -> None:
        await self._watchers.close()
