"""Admits the sockets that watch games, within the quotas."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from games.state import Game
from service.limits import SOCKETS, SOCKETS_AN_ADDRESS, Limits
from service.log.journal import Journal
from service.log.watchers import Watcher, Watchers


class Spectators:
    def __init__(self, games: Journal[Game], watchers: Watchers, limits: Limits) -> None:
        self.by_address: Counter[str] = Counter()
        self._games = games
        self._watchers = watchers
        self._limits = limits

    async def last_seq(self, game: str) -> int:
        return (await self._games.current(game)).head.seq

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

    def watching(self, game: str, watcher: Watcher) -> AbstractContextManager[None]:
        return self._watchers.watching(game, watcher)

    async def close(self) -> None:
        await self._watchers.close()
