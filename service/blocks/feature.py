"""Keeps who has blocked whom."""

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant
from games.refusals import AgainstRules
from projections.view import Person, person
from service.feature import Caller, Feature
from service.limits import Quota
from service.people.blocks import blocked_by
from service.site import Site
from service.talk.conversations import revise_latest, settle_unread_from

BLOCKED = Quota("blocked players", 1000)


class BlockingYourself(AgainstRules):
    message = "You cannot block yourself."


class Block(Struct, frozen=True):
    player: Person
    since: Instant


class BlockList(Struct, frozen=True):
    blocks: list[Block]


class Blocks(Feature):
    """Wherever a method takes a player's name, an id will do. Blocking or unblocking twice is harmless."""

    export_type = BlockList

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._limits = site.limits
        self._follower = site.follower
        self._directory = site.directory

    async def block(self, blocker: PlayerId, name: str) -> None:
        other = (await self._directory.require(name)).id
        if other == blocker:
            raise BlockingYourself
        self._limits.require_room(BLOCKED, len(await blocked_by(self._pool, blocker) - {other}))
        await self._pool.execute(
            "INSERT INTO blocks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", blocker, other, self._clock()
        )
        await settle_unread_from(self._pool, other, blocker)
        await revise_latest(self._pool, blocker, other)
        # From now on a trigger keeps such notices out. One that was being written is here after the wait.
        # Mail is composed from its notice as it is sent, so what is still queued goes too.
        await self._follower.settle("notices")
        await self._pool.execute(
            "DELETE FROM notices WHERE player IN ($1, $2) AND is_blocked_invitation(notices)", blocker, other
        )

    async def unblock(self, blocker: PlayerId, name: str) -> None:
        other = (await self._directory.require(name)).id
        await self._pool.execute("DELETE FROM blocks WHERE blocker = $1 AND blocked = $2", blocker, other)
        await revise_latest(self._pool, blocker, other)

    async def list_of(self, blocker: PlayerId) -> BlockList:
        rows = await self._pool.fetch(
            "SELECT blocked, since FROM blocks WHERE blocker = $1 ORDER BY since DESC, blocked", blocker
        )
        names = await self._directory.names([blocked for blocked, _ in rows])
        return BlockList([Block(person(blocked, names), since) for blocked, since in rows])

    async def export(self, caller: Caller) -> BlockList:
        return await self.list_of(caller.player.id)
