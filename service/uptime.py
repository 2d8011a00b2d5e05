"""Notes when the site was up. An outage is a gap in the notes, so it needs no server to report it."""

from events.instant import Instant, instant, later, moment, seconds_between
from events.store.database import Database
from projections.evidence.timeline import Outage
from service.feature import Feature
from service.jobs import Jobs
from service.refusals import Unavailable
from service.site import Site

NOTE_SECONDS = 2
SHORTEST_OUTAGE_SECONDS = 5


class Uptime(Feature):
    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._clock = site.clock

    def start(self, jobs: Jobs) -> None:
        jobs.every(NOTE_SECONDS, lambda: note_up(self._pool, self._clock()), timeout=5)

    async def require_up(self) -> None:
        """Raises unless this server can reach a database that takes writes."""
        if await self._pool.fetchval("SELECT current_setting('transaction_read_only')::boolean"):
            raise Unavailable


async def note_up(db: Database, now: Instant) -> None:
    """Lengthen the present spell, whichever server began it, or begin one."""
    await db.execute(
        """WITH present AS (SELECT since FROM uptime WHERE since <= $1 AND until >= $2)
           INSERT INTO uptime (since, until) SELECT coalesce(max(since), $1), $1 FROM present
           ON CONFLICT (since) DO UPDATE SET until = excluded.until WHERE uptime.until < excluded.until""",
        moment(now),
        moment(later(now, -SHORTEST_OUTAGE_SECONDS)),
    )


async def outages(db: Database, now: Instant) -> list[Outage]:
    """Every outage since the first note. Whoever asks is up now, noted or not."""
    rows = await db.fetch("SELECT since, until FROM uptime")
    spells = sorted([(now, now), *((instant(since), instant(until)) for since, until in rows)])
    found = []
    up_until = spells[0][1]
    for since, until in spells:
        if seconds_between(up_until, since) > SHORTEST_OUTAGE_SECONDS:
            found.append(Outage(up_until, since))
        up_until = max(up_until, until)
    return found
