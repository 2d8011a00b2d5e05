"""Takes reports of names, texts and players, for the moderators to work through."""

import logging
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from projections.stream_kinds import LEAGUE, TOURNAMENT
from service.disputes.feature import Arbitration
from service.feature import Caller, Feature
from service.log.texts import clean_text
from service.moderation.role import is_moderator, require_moderator
from service.paging import Paging
from service.reports.closing import Closing, close, removed_from
from service.reports.filing import file_once, filed_by
from service.reports.queue import count_waiting, is_left_to_operator, read_queue
from service.reports.report import OwnReport, ReportQueue
from service.reports.subjects import NewReport, SubjectFinder
from service.site import Site
from service.talk.circles import Circles

log = logging.getLogger(__name__)


class ReportsExport(Struct, frozen=True):
    """Reports about a player are not in their export, since even a date can give the reporter away."""

    reports: Annotated[list[OwnReport], Meta(description="Those that I made")]
    removed_texts: Annotated[list[str], Meta(description="The hashes of my texts that were removed")]


class Reports(Feature):
    """Wherever a method takes a moderator, None stands for the operator.

    The lobby says which games are a moderator's own, so it must first catch up.
    """

    export_type = ReportsExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock
        self._follower = site.follower
        self._limits = site.limits
        self._directory = site.directory
        tournaments, leagues = site.journal(TOURNAMENT), site.journal(LEAGUE)
        circles = Circles(site.games, tournaments, leagues, site.clock)
        self._subjects = SubjectFinder(site.pool, site.directory, tournaments, leagues, circles)

    async def file(self, reporter: PlayerId, wanted: NewReport, arbitration: Arbitration) -> OwnReport:
        comment = clean_text("comment", wanted.comment)
        subject = await self._subjects.find(wanted, reporter, arbitration)
        report = await file_once(self._pool, self._limits, self._clock(), reporter, subject, comment)
        if await is_left_to_operator(self._pool, report.id):
            log.warning("No moderator may close report %d. Read it with `vortejo reports list`.", report.id)
        return report

    async def waiting(self, player: PlayerId) -> int | None:
        """How many open reports this moderator may work on. None for anyone else."""
        if not await is_moderator(self._pool, player):
            return None
        await self._follower.settle("lobby")
        return await count_waiting(self._pool, player)

    async def queue(self, moderator: PlayerId | None, page: Paging) -> ReportQueue:
        if moderator:
            await require_moderator(self._pool, moderator)
            await self._follower.settle("lobby")
        return await read_queue(self._pool, self._directory, moderator, page)

    async def close(self, moderator: PlayerId | None, report: int, closing: Closing) -> None:
        if moderator:
            await self._follower.settle("lobby")
        await close(self._pool, self._clock(), moderator, report, closing)

    async def export(self, caller: Caller) -> ReportsExport:
        player = caller.player.id
        return ReportsExport(await filed_by(self._pool, player), await removed_from(self._pool, player))
