"""Notes when the site was up. An outage is a gap in the notes, so it needs no server to report it."""

from events.instant import Instant, instant, later, moment, seconds_between
from events.store.database import Database
from projections.evidence.timeline import Outage
from service.clock import Clock

NOTE_SECONDS = 2
SHORTEST_OUTAGE_SECONDS = 5


async def note_if_up(db: Database, clock: Clock) -> Instant:
    """Waits for the database to commit a write, and gives the time by which it had.

    A database that hangs carries out what it was sent once it is back. So a note that was sent without this
    trial could bear a time in the outage, and cut that into gaps which are each too short to count.
    """
    tried = clock()
    await db.execute("UPDATE uptime SET until = until WHERE since = (SELECT max(since) FROM uptime)")
    await note_up(db, now := clock(), tried=min(tried, now))
    return now


async def note_up(db: Database, now: Instant, *, tried: Instant | None = None) -> None:
    """Lengthen the present spell, whichever server began it, or begin one.

    If the site was up at some moment between `tried` and `now`, the spell claims as little as it can.
    """
    await db.execute(
        """WITH present AS (SELECT coalesce(max(since), $1) AS since FROM uptime
                            WHERE since <= $1 AND until >= $2)
           INSERT INTO uptime (since, until) SELECT since, greatest(since, $3) FROM present
           ON CONFLICT (since) DO UPDATE SET until = excluded.until WHERE uptime.until < excluded.until""",
        moment(now),
        moment(later(now, -SHORTEST_OUTAGE_SECONDS)),
        moment(tried or now),
    )


async def outages(db: Database, now: Instant) -> list[Outage]:
    """Every outage since the first note, in order. Whoever asks is up now, noted or not.

    A spell that begins after `now` was noted by a clock that was ahead, and ends no outage.
    """
    rows = await db.fetch("SELECT since, until FROM uptime WHERE since <= $1", moment(now))
    spells = sorted([(now, now), *((instant(since), instant(until)) for since, until in rows)])
    found = []
    up_until = spells[0][1]
    for since, until in spells:
        if seconds_between(up_until, since) > SHORTEST_OUTAGE_SECONDS:
            found.append(Outage(up_until, since))
        up_until = max(up_until, until)
    return found
