"""Finds a notice that was queued for mail or push, as it stands at the moment of sending."""

from events.event import PlayerId
from events.store.database import Database
from events.store.streams import head_seqs
from projections.models import lobby, notices
from projections.notices import ABOUT_RESULTS, Notice, reminders
from service.clock import Clock
from service.log.follower import Follower
from service.notices.wording import ShownNotice, show
from service.people.directory import Directory


class Unsettled(Exception):
    """The lobby is behind the game, or the sweep behind its deadline: what is sent now might be wrong."""


class Outgoing:
    def __init__(self, db: Database, directory: Directory, follower: Follower, clock: Clock) -> None:
        self._db = db
        self._directory = directory
        self._follower = follower
        self._clock = clock

    async def find(self, player: PlayerId, notice: str, game: str | None) -> Notice | None:
        """`game` is that of a reminder. None if its turn is over, or a later notice has replaced it."""
        if game is None:
            return await notices.find(self._db, player, notice)
        head = (await head_seqs(self._db, [game])).get(game, 0)
        await self._follower.settle("lobby")
        row = (await lobby.find(self._db, [game])).get(game)
        if row is None or row.listing.seq < head:
            raise Unsettled
        if row.listing.deadline and row.listing.deadline <= self._clock():
            raise Unsettled
        return next((found for found in reminders(row.listing, player) if found.id == notice), None)

    async def shown(self, notice: Notice) -> ShownNotice:
        names_winner = notice.kind in ABOUT_RESULTS
        if names_winner or notice.games:
            await self._follower.settle("lobby")
        if notice.kind == "tournament_invited":
            await self._follower.settle("tournaments")
        [shown] = await show(self._db, self._directory, [notice])
        if names_winner and shown.result is None:
            raise Unsettled
        return shown
