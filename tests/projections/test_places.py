"""Read models give the same answers when an append has further events before and after its own."""

import asyncpg
import pytest

from events.chain import Head, chain
from events.game import DeadlineExtended, Table
from events.store import ledger
from games.commands import OpenDispute, Rule, Surrender
from games.decide import decide
from games.evolve import fold
from games.seats import create
from games.tournament.deal import game_at
from projections import follow
from projections.models import tournaments
from tests.support.records import TEXT
from tests.support.servers import START
from tests.support.tournaments import OnPaper

PADDING = DeadlineExtended(START, "operator", TEXT)


async def store(db, stream, appends, secret):
    head = Head(stream)
    for events in appends:
        entries, head = chain(head, events, START, secret)
        rows = [(stream, entry.seq, entry.body) for entry in entries]
        await db.executemany("INSERT INTO events (stream, seq, body) VALUES ($1, $2, $3)", rows)
        await db.execute(
            "INSERT INTO outbox (stream, first, seq, hash) VALUES ($1, $2, $3, decode($4, 'hex'))",
            *(stream, entries[0].seq, head.seq, head.hash),
        )


@pytest.mark.parametrize("padding", [[], [PADDING]], ids=["as today", "padded"])
async def test_an_ending_a_dispute_and_a_ruling_are_seen_anywhere_in_an_append(database_url, padding):
    paper = OnPaper("swiss", "ab").start()
    [pairing] = paper.next_round().games
    appends = [create(game_at(paper.state, Table("t", 1, 1), pairing), START)]
    game = fold(appends[0])
    for command in Surrender(0), OpenDispute(0, "score", None, TEXT), Rule(1, "z", "changed", TEXT, (0,)):
        events = [*padding, *decide(game, command, START, frozenset()), *padding]
        appends.append(events)
        game = fold(events, game)

    async with asyncpg.create_pool(database_url, min_size=1, max_size=1) as pool, pool.acquire() as db:
        await store(db, "t", paper.appends, paper.state.secret)
        await store(db, pairing.stream, appends, game.secret)
        await ledger.sequence(db, "example.org/words")
        await follow.register(db)
        await follow.follow(db)

        progress = (await tournaments.read_season(db, "t")).games[pairing.stream]
        assert (progress.ending, progress.ruling) == (game.ending, game.rulings[0])
        assert await db.fetchval("SELECT ranks FROM rated_games") == [1, 2]
        assert await db.fetchval("SELECT player FROM profile_results WHERE won = 1") == pairing.players[0]
        assert await db.fetchval("SELECT status FROM disputes") == "ruled"
