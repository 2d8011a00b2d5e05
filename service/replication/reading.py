"""Reads one game for one request: from the replica if it is finished, and otherwise from the primary."""

from events.entry import Entry, read_entry
from events.store.streams import read_entries
from games.state import Game
from projections.view import Names
from service.log.journal import Folded, UnknownStream
from service.play.answers import names_in
from service.play.referee import GAME
from service.replication.replica import Copy
from service.site import Site


class Reading:
    def __init__(self, site: Site, now: Folded[Game], copy: Copy | None) -> None:
        self.now = now
        self._site = site
        self._copy = copy

    async def entries(self, after: int = 0) -> list[Entry]:
        """Up to `now`, though the game may have moved on since."""
        head = self.now.head
        if self._copy:
            return self._copy.entries[after:]
        return (await read_entries(self._site.pool, head.stream, after))[: head.seq - after]

    async def names(self) -> Names:
        """From the primary while it is there, so that an erased name is gone at once."""
        if self._site.replica and self._copy and not self._copy.confirmed:
            return await self._site.replica.names([joined.player for joined in self.now.state.players])
        return await names_in(self._site, self.now.state)


async def read_game(site: Site, game: str) -> Reading:
    if site.replica and (copy := await site.replica.copy_of(game)):
        if not isinstance(read_entry(copy.entries[0]).event, GAME.begins_with):
            raise UnknownStream(GAME.name)
        folded = site.games.fold(game, copy.entries)
        if folded.state.is_over:
            return Reading(site, folded, copy)
    return Reading(site, await site.games.current(game), None)
