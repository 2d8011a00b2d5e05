"""Reporting a name, a text or a player, and working through the reports."""

from events.instant import HOUR, MINUTE
from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routing import Routes
from service.limits import Rate
from service.paging import Paging, Position
from service.reports.closing import Closing
from service.reports.feature import Reports
from service.reports.report import OwnReport, ReportQueue
from service.reports.subjects import NewReport

ROUTES = Routes("Reports")

NEW_REPORTS = Rate("reports", 60, HOUR, abreast=1)
READINGS = Rate("readings of reports", 600, MINUTE)


@ROUTES.post("/reports", status=201, rate=NEW_REPORTS)
async def file_report(
    reports: Reports, arbitration: Arbitration, player: Person, body: NewReport
) -> OwnReport:
    """Report a name, a player, a text or a message that I can read, or a title. It is safe to send again."""
    return await reports.file(player.id, body, arbitration)


@ROUTES.get("/reports", rate=READINGS)
async def list_reports(reports: Reports, player: Person, query: Paging) -> ReportQueue:
    """For a moderator: the open reports, oldest first, but for their own and those about moderators."""
    return await reports.queue(player.id, query)


@ROUTES.post("/reports/{report}/close", status=204)
async def close_report(reports: Reports, player: Person, report: Position, body: Closing) -> None:
    """For a moderator: close a report, and perhaps remove its text. The reporter is told the outcome."""
    await reports.close(player.id, report, body)
