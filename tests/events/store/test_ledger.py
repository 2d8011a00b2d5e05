import asyncio
from hashlib import sha256

import asyncpg
import pytest

from events.proofs import OutOfRange, verify_consistency, verify_inclusion
from events.store import ledger
from tests.support.rfc9162 import path, subproof, tree_hash

ORIGIN = "example.org/words"


@pytest.fixture
async def pool(database_url):
    async with asyncpg.create_pool(database_url, min_size=1, max_size=4) as pool:
        yield pool


def digest(stream, seq):
    return sha256(f"{stream}{seq}".encode())


def leaf(stream, seq):
    return f"vortejo receipt 1\n{ORIGIN}\n{stream}\n{seq}\n{digest(stream, seq).hexdigest()}\n".encode()


def appends(count):
    """Three streams in turn, two events to an append."""
    return [("cba"[n % 3], 2 * (n // 3 + 1)) for n in range(count)]


async def post(db, heads):
    rows = [(stream, seq - 1, seq, digest(stream, seq).digest()) for stream, seq in heads]
    await db.executemany("INSERT INTO outbox (stream, first, seq, hash) VALUES ($1, $2, $3, $4)", rows)


async def sequence(pool, limit=5000):
    async with pool.acquire() as connection:
        return await ledger.sequence(connection, ORIGIN, limit)


async def assert_holds(db, heads):
    stored = [(each.position, (each.stream, each.seq)) for each in await ledger.leaves(db, 0, 1000)]
    assert stored == list(enumerate(heads))
    assert await ledger.root(db, await ledger.size(db)) == tree_hash([leaf(*head) for head in heads])


async def test_every_root_and_proof_is_as_the_rfc_defines_it(pool):
    heads = appends(21)
    await post(pool, heads)
    assert [await sequence(pool, limit) for limit in (1, 2, 4, 1, 5, 99, 99)] == [1, 2, 4, 1, 5, 8, 0]
    for size in range(22):
        tree = [leaf(*head) for head in heads[:size]]
        assert await ledger.root(pool, size) == tree_hash(tree)
        assert await ledger.consistency_proof(pool, 0, size) == []
        for n in range(size):
            assert await ledger.inclusion_proof(pool, n, size) == path(n, tree)
            assert await ledger.consistency_proof(pool, n + 1, size) == subproof(n + 1, tree)


async def test_leaves_are_found_by_page_and_by_last_event(pool):
    await post(pool, appends(6))
    assert await ledger.position_of(pool, "b", 4) is None
    await sequence(pool)
    assert [await ledger.position_of(pool, "b", seq) for seq in (2, 3, 4)] == [1, None, 4]
    assert await ledger.leaves(pool, 4, 1) == [ledger.Leaf(4, "b", 3, 4, digest("b", 4).hexdigest())]
    assert await ledger.leaves(pool, 6, 10) == await ledger.leaves(pool, 2**70, 10) == []


async def test_nothing_is_proved_beyond_the_ledger(pool):
    with pytest.raises(OutOfRange):
        await ledger.inclusion_proof(pool, 0, 1)
    await post(pool, appends(3))
    await sequence(pool)
    for read, cases in [
        (ledger.root, [(4,), (-1,), (2**70,)]),
        (ledger.inclusion_proof, [(3, 3), (-1, 3), (3, 4), (0, 2**70)]),
        (ledger.consistency_proof, [(3, 2), (-1, 2), (4, 4), (0, 4)]),
    ]:
        for arguments in cases:
            with pytest.raises(OutOfRange):
                await read(pool, *arguments)


async def test_an_empty_outbox_costs_one_query_and_no_write(pool):
    queries = []
    async with pool.acquire() as connection, connection.transaction(readonly=True):
        with connection.query_logger(queries.append):
            assert await ledger.sequence(connection, ORIGIN) == 0
        await asyncio.sleep(0)  # Loggers are called on the loop's next turn.
    assert len(queries) == 1


async def test_an_append_that_commits_after_a_later_one_is_not_skipped(pool):
    async with pool.acquire() as slow, slow.transaction():
        await post(slow, [("a", 2)])
        await post(pool, [("b", 2)])
        assert await sequence(pool) == 1
        await assert_holds(pool, [("b", 2)])
    assert await sequence(pool) == 1
    await assert_holds(pool, [("b", 2), ("a", 2)])


async def test_rival_sequencers_take_turns_whatever_the_default_isolation(database_url):
    strict = {"default_transaction_isolation": "repeatable read"}
    async with asyncpg.create_pool(database_url, min_size=3, max_size=3, server_settings=strict) as pool:
        await post(pool, appends(50))
        assert sum(await asyncio.gather(*(sequence(pool, 3) for _ in range(20)))) == 50
        await assert_holds(pool, appends(50))


async def test_a_failed_batch_loses_nothing_and_leaves_no_gap(pool):
    await post(pool, appends(5))
    await pool.execute("ALTER TABLE ledger ADD CONSTRAINT failing CHECK (position < 3)")
    with pytest.raises(asyncpg.CheckViolationError):
        await sequence(pool)
    await pool.execute("ALTER TABLE ledger DROP CONSTRAINT failing")
    assert await sequence(pool) == 5
    await assert_holds(pool, appends(5))


async def test_the_ledger_and_the_keys_are_append_only_even_for_a_replica(pool):
    await post(pool, appends(2))
    await sequence(pool)
    changes = ["UPDATE ledger SET seq = 9", "DELETE FROM ledger", "TRUNCATE ledger"]
    changes += ["UPDATE keys SET key = ''", "DELETE FROM keys", "TRUNCATE keys"]
    for role in ("origin", "replica"):
        for change in changes:
            with pytest.raises(asyncpg.RaiseError, match="append-only"):
                await pool.execute(f"SET LOCAL session_replication_role = {role}; {change}")
    await assert_holds(pool, appends(2))


async def cost(pool, read, *arguments):
    """The result, the queries sent, and the ledger rows that Postgres says it read for them."""
    counter = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'ledger'"
    queries = []
    async with pool.acquire() as connection, connection.transaction():
        before = await connection.fetchval(counter)
        with connection.query_logger(queries.append):
            result = await read(connection, *arguments)
        rows = await connection.fetchval(counter) - before
    return result, len(queries), rows


async def test_a_proof_reads_logarithmically_many_rows_in_one_query(pool):
    size = 2**13 - 1  # Every bit is set, so the right edge is as ragged as it can be.
    heads = appends(size)
    await post(pool, heads)
    await sequence(pool, size)
    root = await ledger.root(pool, size)
    for n in (1, 2730, 4096, size - 1):
        proof, queries, rows = await cost(pool, ledger.inclusion_proof, n, size)
        verify_inclusion(tree_hash([leaf(*heads[n])]), n, size, proof, root)
        assert queries == 1
        assert 0 < rows <= 2 * 13
        proof, queries, rows = await cost(pool, ledger.consistency_proof, n, size)
        verify_consistency(n, size, proof, await ledger.root(pool, n), root)
        assert queries == 1
        assert 0 < rows <= 2 * 13
