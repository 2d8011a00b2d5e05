"""A player's inbox: reminders of the turns that wait now, then all else that has happened."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from projections.models import lobby
from projections.notices import FIRST_KINDS, KINDS, LATER_KINDS, Notice, NoticeKind, present_reminder
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.notices.languages import ChosenLanguage, choose_language, chosen_language
from service.notices.stalls import LOOK_SECONDS, Stalls
from service.notices.stored import NEWEST, Place, by_place
from service.notices.wording import ShownNotice, show
from service.paging import cut
from service.site import Site

COUNTED = 100


class Inbox(Struct, frozen=True):
    notices: Annotated[
        list[ShownNotice], Meta(description="Reminders by urgency, then the rest, newest first")
    ]
    unread: Annotated[int, Meta(description="Among the reminders and the latest 100 others")]
    next: str | None


class NoticesExport(Struct, frozen=True):
    notices: list[ShownNotice]
    later_notices: Annotated[
        list[ShownNotice], Meta(description="Of the kinds that the first release lacked")
    ]
    language: ChosenLanguage


class Notices(Feature):
    export_type = NoticesExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._follower = site.follower
        self._directory = site.directory
        self._stalls = Stalls(site.pool)

    def start(self, jobs: Jobs) -> None:
        jobs.every(LOOK_SECONDS, self.tell_of_stalls)

    async def tell_of_stalls(self) -> None:
        await self._stalls.look(self._clock())

    async def inbox(
        self, player: PlayerId, kinds: Collection[NoticeKind], before: int | None, limit: int
    ) -> Inbox:
        await self._follower.settle("notices", "lobby", "tournaments")
        waiting = await self._reminders(player)
        start = NEWEST if before is None else Place.from_cursor(before)
        found = await by_place(self._pool, player, start, limit + 1, kinds)
        places, following = cut([*found], limit, Place.cursor)
        listed = [*(waiting if before is None else ()), *chain(*(found[place] for place in places))]
        unread = await self._unread(player, kinds, waiting)
        return Inbox(await self._with_marks(player, listed), unread, following)

    async def export(self, caller: Caller) -> NoticesExport:
        player = caller.player.id
        stored = await by_place(self._pool, player, NEWEST, None, KINDS)
        shown = await self._with_marks(player, [*await self._reminders(player), *chain(*stored.values())])
        return NoticesExport(
            [notice for notice in shown if notice.kind in FIRST_KINDS],
            [notice for notice in shown if notice.kind in LATER_KINDS],
            await self.language(player),
        )

    async def language(self, player: PlayerId) -> ChosenLanguage:
        return await chosen_language(self._pool, player)

    async def choose_language(self, player: PlayerId, chosen: ChosenLanguage) -> None:
        await choose_language(self._pool, player, chosen)

    async def mark_read(
        self, player: PlayerId, kinds: Collection[NoticeKind], ids: Collection[str] | None
    ) -> int:
        """Marks those notices, or all of these kinds, and says how many of these kinds are still unread."""
        await self._follower.settle("notices", "lobby")
        waiting = await self._reminders(player)
        await self._pool.execute(
            """WITH past AS (
                   DELETE FROM notices_read WHERE player = $1 AND reminder AND id <> ALL($2::text[]))
               INSERT INTO notices_read (player, id, reminder)
               SELECT $1, id, reminder
               FROM (SELECT unnest($2::text[]), true, true
                     UNION ALL SELECT id, false, kind = ANY($4::text[]) FROM all_notices WHERE player = $1)
                   AS own (id, reminder, known)
               WHERE coalesce(id = ANY($3::text[]), known) ON CONFLICT DO NOTHING""",
            player,
            [notice.id for notice in waiting],
            ids,
            kinds,
        )
        return await self._unread(player, kinds, waiting)

    async def _reminders(self, player: PlayerId) -> list[Notice]:
        games, now = await lobby.unfinished(self._pool, player), self._clock()
        found = [notice for game in games if (notice := present_reminder(game, player, now))]
        return sorted(found, key=lambda notice: str(notice.deadline))

    async def _with_marks(self, player: PlayerId, listed: Sequence[Notice]) -> list[ShownNotice]:
        rows = await self._pool.fetch(
            "SELECT id FROM notices_read WHERE player = $1 AND id = ANY($2::text[])",
            player,
            [notice.id for notice in listed],
        )
        return await show(self._pool, self._directory, listed, {row["id"] for row in rows})

    async def _unread(
        self, player: PlayerId, kinds: Collection[NoticeKind], waiting: Sequence[Notice]
    ) -> int:
        count: int = await self._pool.fetchval(
            """SELECT count(*)
               FROM unnest($2::text[] || ARRAY(SELECT id FROM all_notices
                                               WHERE player BETWEEN $1 AND $1 AND kind = ANY($4::text[])
                                               ORDER BY player DESC, position DESC LIMIT $3)) AS notice
               WHERE NOT EXISTS (SELECT FROM notices_read WHERE player = $1 AND id = notice)""",
            player,
            [notice.id for notice in waiting],
            COUNTED,
            kinds,
        )
        return count
