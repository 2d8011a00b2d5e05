"""Keeps until when each player says that they are away. That stops no clock: others give the time."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct

from events.event import PlayerId
from events.instant import DAY, HOUR, Instant, instant, later, moment
from games.refusals import AgainstRules
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.notices.absences import tell_of_absence
from service.site import Site

LONGEST_DAYS = 60  # so that one gift of time can cover it


class BadReturn(AgainstRules):
    message = "Choose a time in the future, at most {days} days from now."


class Absence(Struct, frozen=True):
    player: PlayerId
    until: Instant


class AwayExport(Struct, frozen=True):
    away_until: Instant | None


class Away(Feature):
    export_type = AwayExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._follower = site.follower

    def start(self, jobs: Jobs) -> None:
        jobs.every(HOUR, self.forget_lapsed)

    async def leave(self, player: PlayerId, until: datetime) -> Absence:
        """It takes the place of whatever the player said before."""
        now = self._clock()
        if not moment(now) < until <= moment(later(now, LONGEST_DAYS * DAY)):
            raise BadReturn(days=LONGEST_DAYS)
        absence = Absence(player, instant(until))
        await self._follower.settle("lobby", "tournaments")
        async with self._pool.acquire() as db, db.transaction():
            await db.execute(
                "INSERT INTO away VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET until = $2",
                player,
                absence.until,
            )
            await tell_of_absence(db, now, player, absence.until)
        return absence

    async def come_back(self, player: PlayerId) -> None:
        async with self._pool.acquire() as db, db.transaction():
            if await db.fetchval("DELETE FROM away WHERE player = $1 RETURNING true", player):
                await tell_of_absence(db, self._clock(), player, None)

    async def among(self, players: Collection[str]) -> list[Absence]:
        rows = await self._pool.fetch(
            "SELECT player, until FROM away WHERE player = ANY($1::text[]) AND until > $2 ORDER BY player",
            list(players),
            self._clock(),
        )
        return [Absence(*row) for row in rows]

    async def export(self, caller: Caller) -> AwayExport:
        until = await self._pool.fetchval("SELECT until FROM away WHERE player = $1", caller.player.id)
        return AwayExport(until)

    async def forget_lapsed(self) -> None:
        await self._pool.execute("DELETE FROM away WHERE until <= $1", self._clock())
