"""What waits for an arbiter or a moderator."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routing import Routes
from service.reports.feature import Reports
from service.word_requests.feature import WordRequests

ROUTES = Routes("Players")


class Duties(Struct, frozen=True):
    disputes: Annotated[int | None, Meta(description="That you can rule on. Null unless you are an arbiter")]
    reports: Annotated[int | None, Meta(description="That you can close. Null unless you are a moderator")]
    words: Annotated[int | None, Meta(description="Asked for in tournaments. Null unless you are an arbiter")]


@ROUTES.get("/me/duties")
async def my_duties(
    arbitration: Arbitration, reports: Reports, requests: WordRequests, player: Person
) -> Duties:
    """How much waits for me as an arbiter and as a moderator."""
    disputes = await arbitration.waiting_for(player.id)
    words = None if disputes is None else await requests.waiting_for(player.id)
    return Duties(disputes, await reports.waiting(player.id), words)
