"""Holds a refusal back until it is known not to rest on the tables of a primary that has been replaced.

Such a primary may go on answering reads for some seconds, but it can no longer have a commit confirmed.
"""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from events.store.database import Pool
from games.refusals import Refusal
from service.database.primary import Primary
from service.database.standby import wait_for_standby
from service.limits import OverLimit
from service.log.journal import UnknownStream
from service.log.shared_runs import SharedRuns
from service.refusals import Unavailable

CONFIRM_SECONDS = 2


def confirming_refusals(pool: Pool, primary: Primary) -> Middleware:
    """Refusals that wait together share one commit."""
    commits = SharedRuns(lambda: asyncio.wait_for(wait_for_standby(pool), CONFIRM_SECONDS))

    @web.middleware
    async def confirming(request: web.Request, handler: Handler) -> web.StreamResponse:
        changes = primary.changes
        try:
            return await handler(request)
        except (OverLimit, Unavailable):
            raise
        except (Refusal, UnknownStream):
            await commits.join()
            if primary.changes != changes:
                raise Unavailable from None
            raise

    return confirming
