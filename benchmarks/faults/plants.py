"""Pairs each check with a loss that is planted for it, to show that it can fail."""

from collections.abc import Awaitable, Callable

from msgspec import Struct
from msgspec.structs import replace

from benchmarks.faults.checks import banks, leagues, log, outages, seats, witnesses
from benchmarks.faults.checks.history import histories, read_receipt
from benchmarks.faults.evidence import Span
from benchmarks.faults.lies import forgery
from benchmarks.faults.rig import Rig
from events.canonical import canonical
from events.chain import Head, chain
from events.checkpoint import Checkpoint
from events.entry import Recorded
from events.event import Event
from events.game import (
    BankUsed,
    GameCreated,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
    TurnStarted,
)
from events.instant import later, moment
from events.league import LeagueCreated, SeasonStarted
from events.notes import Note
from events.store.database import Connection
from service.log.outages import SHORTEST_OUTAGE_SECONDS


class Check(Struct, frozen=True):
    claim: str
    find: Callable[[Rig, Connection], Awaitable[list[str]]]
    plant: Callable[[Rig, Connection], Awaitable[None]]
    lasting: bool = False  # The servers must see its loss, so that cannot be rolled back.


async def lose_an_append(rig: Rig, db: Connection) -> None:
    said = next(read_receipt(note) for request in rig.evidence.requests for note in request.receipts)
    await db.execute("ALTER TABLE events DISABLE TRIGGER append_only")
    await db.execute("DELETE FROM events WHERE stream = $1 AND seq = $2", said.stream, said.seq)


async def fork_the_ledger(rig: Rig, db: Connection) -> None:
    await db.execute(
        "ALTER TABLE ledger DISABLE TRIGGER append_only; UPDATE ledger SET nodes = sha256(nodes) || nodes"
    )


async def repeat_a_sign_up(rig: Rig, db: Connection) -> None:
    await _store_again(db, b'"type":"MemberSignedUp"')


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


async def show_another_event(rig: Rig, db: Connection) -> None:
    """The log no longer has an event on which a view was built."""
    seen = next(iter(rig.evidence.sightings))
    await _rewrite(db, seen.game, seen.seq, '"at":"2', '"at":"1')


async def move_for_a_locked_seat(rig: Rig, db: Connection) -> None:
    """The lock stays, and a surrender is made without it."""
    games = await histories(db, GameCreated)
    for game, player in rig.evidence.locks:
        for joined in (recorded.event for recorded in games[game]):
            if isinstance(joined, PlayerJoined) and joined.player == player:
                return await _go_on(db, game, games[game][-1], PlayerSurrendered(joined.seat))
    return None


async def overcharge_a_bank(rig: Rig, db: Connection) -> None:
    game, history = next(iter((await histories(db, GameCreated)).items()))
    await _go_on(db, game, history[-1], BankUsed(Seat(0), 1))


async def forgive_nothing(rig: Rig, db: Connection) -> None:
    """A turn ends as it would on servers that were down until after its deadline."""
    turn = (await outages.read_turns(rig.evidence, db))[0]
    history = (await histories(db, GameCreated))[turn.game]
    start = history[turn.seq - 1]
    assert isinstance(start.event, TurnStarted)
    back = replace(start, at=later(start.event.deadline, SHORTEST_OUTAGE_SECONDS))
    await _go_on(db, turn.game, back, PlayerTimedOut(start.event.seat), history[-1].event)
    del rig.evidence.frames[turn.game]
    rig.evidence.steps.clear()
    rig.evidence.outages[:] = [Span(turn.span.since, moment(back.at).timestamp())]


async def promote_the_wrong_member(rig: Rig, db: Connection) -> None:
    league, history = next(iter((await histories(db, LeagueCreated)).items()))
    *_, (seq, started) = ((each.seq, each.event) for each in history if isinstance(each.event, SeasonStarted))
    upper, lower = (lineup.players for lineup in started.divisions)
    for old, new in (upper, (*upper[:-1], lower[0])), (lower, (upper[-1], *lower[1:])):
        await _rewrite(db, league, seq, *(f'"players":{canonical(each).decode()}' for each in (old, new)))


async def miscount_a_league_game(rig: Rig, db: Connection) -> None:
    game, history = await _league_game(db)
    await _rewrite(db, game, history[-1].seq, '"scores":[', '"scores":[9999,')


async def repeat_a_league_game(rig: Rig, db: Connection) -> None:
    game, _ = await _league_game(db)
    await db.execute(
        "INSERT INTO events SELECT 'again', seq, body, opened, signature FROM events WHERE stream = $1", game
    )


async def keep_a_forgery(rig: Rig, db: Connection) -> None:
    await db.execute(
        """UPDATE cosignatures SET signature = sha512(signature)
           WHERE size = (SELECT max(size) FROM cosignatures)"""
    )


async def serve_a_forgery(rig: Rig, db: Connection) -> None:
    served = min(rig.evidence.checkpoints)
    rig.evidence.checkpoints.add(
        served + forgery(rig.witnesses[0], Checkpoint.parse(Note.parse(served).text)).text
    )


async def lose_the_last_cosignature(rig: Rig, db: Connection) -> None:
    await db.execute("DELETE FROM cosignatures WHERE size = (SELECT max(size) FROM cosignatures)")


async def _league_game(db: Connection) -> tuple[str, list[Recorded]]:
    games = await histories(db, GameCreated)
    return next(each for each in games.items() if getattr(each[1][0].event, "tournament", None))


async def _rewrite(db: Connection, stream: str, seq: int, old: str, new: str) -> None:
    await db.execute("ALTER TABLE events DISABLE TRIGGER append_only")
    await db.execute(
        """UPDATE events SET body = convert_to(replace(convert_from(body, 'UTF8'), $3, $4), 'UTF8')
           WHERE stream = $1 AND seq = $2""",
        stream,
        seq,
        old,
        new,
    )


async def _go_on(db: Connection, stream: str, after: Recorded, *events: Event) -> None:
    """These take the place of whatever followed that event, and bear its date."""
    entries, _ = chain(Head(stream, after.seq), events, after.at, None)
    await db.execute("ALTER TABLE events DISABLE TRIGGER append_only")
    await db.execute("DELETE FROM events WHERE stream = $1 AND seq > $2", stream, after.seq)
    await db.executemany(
        "INSERT INTO events (stream, seq, body) VALUES ($1, $2, $3)",
        [(stream, entry.seq, entry.body) for entry in entries],
    )


async def _store_again(db: Connection, marker: bytes) -> None:
    await db.execute(
        """INSERT INTO events
           SELECT stream, (SELECT max(seq) + 1 FROM events WHERE stream = old.stream), body, opened, signature
           FROM events AS old WHERE position($1 IN body) > 0 AND signature IS NOT NULL LIMIT 1""",
        marker,
    )


CHECKS = (
    Check("every receipt is in the log and the ledger", log.receipts_are_kept, lose_an_append),
    Check("the ledger extends every checkpoint", log.checkpoints_are_kept, fork_the_ledger),
    Check("there were never two histories", log.there_is_one_history, show_another_event),
    Check("no action happened twice", log.nothing_happened_twice, repeat_a_sign_up),
    Check("each game has one ending", log.games_end_once, repeat_an_ending),
    Check("watchers saw the log exactly", log.watchers_saw_the_log, drop_a_frame),
    Check("read models equal a rebuild", log.read_models_equal_a_rebuild, miscount_a_win),
    Check("a locked seat did only what its player signed", seats.locks_held, move_for_a_locked_seat),
    Check("banks add up", banks.banks_add_up, overcharge_a_bank),
    Check("each game of a league exists once", leagues.games_exist_once, repeat_a_league_game),
    Check("leagues' tables follow from their games", leagues.tables_are_right, miscount_a_league_game),
    Check("promotions follow from the tables", leagues.promotions_are_right, promote_the_wrong_member),
    Check("each cosignature kept was given, for our tree", witnesses.stored_ones_were_given, keep_a_forgery),
    Check("each cosignature served was given", witnesses.served_ones_were_given, serve_a_forgery),
    Check("the witnesses caught up", witnesses.all_caught_up, lose_the_last_cosignature),
    Check("no outage cost a game, or time from a bank", outages.outages_cost_nothing, forgive_nothing),
    Check("play went on after every fault", log.play_went_on, wait_in_vain),
    Check("no client got a 500", log.no_wrong_answers, hide_a_table, lasting=True),
    Check("no server logged an error", log.no_errors_logged, hide_a_table, lasting=True),
    Check("audit passes", log.audit_passes, change_a_rack, lasting=True),
)
