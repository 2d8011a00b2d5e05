import asyncpg
import pytest

from events.canonical import canonical
from events.catalogue import EVENT_TYPES
from events.entry import Envelope
from events.game import DisputeOpened, GameCancelled, GameEnded, TurnPassed, TurnStarted
from events.store.by_type import TO_THE_END, appends_holding, entries_of_types
from tests.support.positions import NOW

ENDINGS = (GameEnded, GameCancelled)


@pytest.fixture
async def db(database_url):
    connection = await asyncpg.connect(database_url)
    yield connection
    await connection.close()


async def store(db, *appends):
    """Each is a stream and then types. The data of every event ends as a `GameEnded` does."""
    heads = {}
    for position, (stream, *types) in enumerate(appends):
        first = heads.get(stream, 0) + 1
        heads[stream] = first + len(types) - 1
        for seq, event_type in enumerate(types, first):
            body = canonical(Envelope(stream, seq, "", NOW, event_type.__name__, {"type": "GameEnded"}))
            await db.execute("INSERT INTO events (stream, seq, body) VALUES ($1, $2, $3)", stream, seq, body)
        await db.execute(
            "INSERT INTO ledger VALUES ($1, $2, $3, $4, '', '')", position, stream, first, heads[stream]
        )


async def seqs(db, types, *parts):
    return [[entry.seq for entry in entries] for entries in await entries_of_types(db, types, parts)]


async def test_an_append_is_found_once_wherever_it_holds_the_event(db):
    await store(
        db,
        ("a", TurnPassed, TurnStarted),
        ("a", TurnPassed, GameEnded),
        ("b", GameCancelled, TurnPassed),
        ("c", TurnPassed, GameEnded, TurnPassed),
        ("a", DisputeOpened),
        ("d", GameEnded, GameCancelled),
    )
    assert await appends_holding(db, ENDINGS, [*"dcba"], 0, 6) == [("a", 1), ("b", 2), ("c", 3), ("d", 5)]
    assert await appends_holding(db, ENDINGS, [*"abcd"], 2, 5) == [("b", 2), ("c", 3)]
    assert await appends_holding(db, ENDINGS, ["c", "unknown"], 0, 6) == [("c", 3)]
    assert await appends_holding(db, ENDINGS, [], 0, 6) == []


async def test_each_part_gets_its_own_entries_in_order(db):
    await store(db, ("a", TurnPassed, TurnStarted), ("b", TurnStarted), ("a", TurnPassed, GameEnded))
    parts = ("a", TO_THE_END), ("b", 1), ("unknown", 9), ("a", 3)
    assert await seqs(db, [GameEnded, TurnPassed], *parts) == [[1, 3, 4], [], [], [1, 3]]
    assert await seqs(db, [GameEnded]) == []


async def test_every_type_is_told_from_every_other(db):
    await store(db, ("all", *EVENT_TYPES.values()))
    for seq, event_type in enumerate(EVENT_TYPES.values(), 1):
        assert await seqs(db, [event_type], ("all", TO_THE_END)) == [[seq]], event_type
