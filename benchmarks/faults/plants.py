"""Pairs each check with a loss that is planted for it, to show that it can fail."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from benchmarks.faults import checks
from benchmarks.faults.rig import Rig
from events.store.database import Connection


class Check(Struct, frozen=True):
    claim: str
    find: Callable[[Rig, Connection], Awaitable[list[str]]]
    plant: Callable[[Rig, Connection], Awaitable[None]]
    lasting: bool = False  # The servers must see its loss, so that cannot be rolled back.


async def lose_a_join(rig: Rig, db: Connection) -> None:
    await db.execute(
        """ALTER TABLE events DISABLE TRIGGER append_only;
           DELETE FROM events WHERE seq = 2 AND stream = (SELECT min(stream) FROM events)"""
    )


async def fork_the_ledger(rig: Rig, db: Connection) -> None:
    await db.execute(
        "ALTER TABLE ledger DISABLE TRIGGER append_only; UPDATE ledger SET nodes = sha256(nodes) || nodes"
    )


async def repeat_a_join(rig: Rig, db: Connection) -> None:
    await _store_again(db, b'"type":"PlayerJoined"')


async def repeat_an_ending(rig: Rig, db: Connection) -> None:
    await _store_again(db, b'"type":"GameEnded"')


async def drop_a_frame(rig: Rig, db: Connection) -> None:
    del next(iter(rig.evidence.frames.values()))[1]


async def miscount_a_win(rig: Rig, db: Connection) -> None:
    await db.execute(
        "UPDATE profile_results SET won = won + 1 WHERE ctid = (SELECT min(ctid) FROM profile_results)"
    )


async def change_a_rack(rig: Rig, db: Connection) -> None:
    await db.execute(
        """ALTER TABLE events DISABLE TRIGGER append_only;
           WITH draws AS (SELECT * FROM events WHERE position('"type":"TilesDrawn"' IN body) > 0)
           UPDATE events SET opened = (SELECT max(encode(opened, 'escape'))::bytea FROM draws)
           WHERE (stream, seq) = (SELECT stream, seq FROM draws ORDER BY encode(opened, 'escape') LIMIT 1)"""
    )


async def hide_a_table(rig: Rig, db: Connection) -> None:
    await db.execute("ALTER TABLE lobby RENAME TO hidden")
    await rig.client.ask("/games")
    await db.execute("ALTER TABLE hidden RENAME TO lobby")


async def wait_in_vain(rig: Rig, db: Connection) -> None:
    async with rig.in_time("Play after the players have left", 0.1):
        await rig.play_goes_on()


async def _store_again(db: Connection, marker: bytes) -> None:
    await db.execute(
        """INSERT INTO events
           SELECT stream, (SELECT max(seq) + 1 FROM events WHERE stream = old.stream), body, opened, signature
           FROM events AS old WHERE position($1 IN body) > 0 AND signature IS NOT NULL LIMIT 1""",
        marker,
    )


CHECKS = (
    Check("every receipt is in the log and the ledger", checks.receipts_are_kept, lose_a_join),
    Check("the ledger extends every checkpoint", checks.checkpoints_are_kept, fork_the_ledger),
    Check("no action happened twice", checks.nothing_happened_twice, repeat_a_join),
    Check("each game has one ending", checks.games_end_once, repeat_an_ending),
    Check("watchers saw the log exactly", checks.watchers_saw_the_log, drop_a_frame),
    Check("read models equal a rebuild", checks.read_models_equal_a_rebuild, miscount_a_win),
    Check("play went on after every fault", checks.play_went_on, wait_in_vain),
    Check("no client got a 500", checks.no_wrong_answers, hide_a_table, lasting=True),
    Check("no server logged an error", checks.no_errors_logged, hide_a_table, lasting=True),
    Check("audit passes", checks.audit_passes, change_a_rack, lasting=True),
)
