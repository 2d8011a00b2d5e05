"""A read model that is locked, slow, broken or far behind holds up neither the ledger nor the others."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest

from projections import follow
from projections.models import profiles
from service.cosigning import leases, sender
from service.database.connecting import POOL_SIZE
from service.log import follower, lanes
from service.notices.outgoing import Outgoing
from tests.support.api import eventually, start_game
from tests.support.cosigning import small_witness, until_state
from tests.support.leagues import Secretary
from tests.support.postgres import execute
from tests.support.tournaments import Club, members

POSITION = "SELECT position FROM read_models WHERE name = '{}'"
INVITATION = "SELECT id FROM notices WHERE kind = 'tournament_invited'"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(lanes, "SHARED_STATEMENT_SECONDS", 0.1)


@asynccontextmanager
async def holding(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(f"BEGIN; {statement}")
        yield
    finally:
        connection.terminate()


async def before_each_result(url, step):
    """Has the model `profiles` take this step of PL/pgSQL whenever it counts a game."""
    await execute(
        url,
        f"""CREATE OR REPLACE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN {step}; RETURN NULL; END $$""",
        "CREATE OR REPLACE TRIGGER trouble BEFORE INSERT ON profile_results EXECUTE FUNCTION trouble()",
    )


async def ended_games(server):
    return [game["id"] for game in (await server.get("/games?status=ended"))["games"]]


def wins(profile):
    return profile["results"]["vortludo"]["won"]


@pytest.mark.parametrize("mode", ["EXCLUSIVE", "ACCESS EXCLUSIVE"])
async def test_the_ledger_is_proved_and_cosigned_while_the_lobby_is_locked(
    start_server, clock, database_url, monkeypatch, mode
):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.03)
    monkeypatch.setattr(leases, "PAUSE_SECONDS", 0)
    async with small_witness(clock) as witness:
        server = await start_server(witnesses=(witness.at,))
        table = await start_game(server)
        async with holding(database_url, f"LOCK TABLE lobby IN {mode} MODE"):
            await table.act(type="pass")
            await table.surrender(0)
            listing = asyncio.create_task(ended_games(server))

            await until_state(server, size=5, trouble=None)  # the creation, two joins and two actions
            assert (await server.get("/ledger/checkpoint")).split("\n")[1] == "5"
            assert (await server.get(f"{table.path}/record"))["ledger"]["index"] == 4
            assert wins(await server.get(f"/players/{table.players[1].id}")) == 1
            assert not listing.done()
        assert await listing == [table.id]


async def test_readers_of_a_locked_model_leave_the_pool_to_others(start_server, database_url):
    server = await start_server(limits=False)
    async with holding(database_url, "LOCK TABLE ratings"):
        readers = asyncio.gather(*(server.get("/leaderboards/vortludo") for _ in range(2 * POOL_SIZE)))
        table = await start_game(server)
        await table.surrender(0)
        assert await ended_games(server) == [table.id]
        assert not readers.done()
    await readers


async def test_a_leagues_page_waits_for_the_ratings_that_it_shows(server, database_url):
    league = await Secretary.found(server, ["Ana", "Bo"])
    table = await start_game(server, players=[*league.players.values()])
    await table.play(4)
    async with holding(database_url, "LOCK TABLE ratings IN EXCLUSIVE MODE"):
        await table.surrender(0)
        assert await ended_games(server) == [table.id]
        page = asyncio.create_task(league.view())
        await server.get("/leagues")
    assert [it["rating"]["games"] for it in (await page)["sign_ups"]] == [1, 1]


async def test_a_late_invitation_is_not_sent_as_lapsed_for_want_of_the_start(server, database_url):
    site, [guest] = server.site, await members(server, "Guest")
    club = await Club.open(server, "round-robin", "AB", format=2)
    outgoing = Outgoing(site.pool, site.directory, site.follower, site.clock)
    async with holding(database_url, "LOCK TABLE tournaments IN EXCLUSIVE MODE"):
        starting = asyncio.create_task(club.order("start"))
        await eventually(lambda: club.events("TournamentStarted"))
        inviting = asyncio.create_task(club.order("invite", {"invited": ["Guest"]}))
        notice = await eventually(lambda: execute(database_url, INVITATION))
        shown = asyncio.create_task(outgoing.shown(await outgoing.find(guest.id, notice, None)))
        await server.get("/games")
    await asyncio.gather(starting, inviting)
    assert (await shown).present_text == "Organiser invites you to the Vortludo tournament Printempo."


async def test_a_model_that_throws_fails_its_own_pages_alone_and_is_logged_once(server, database_url, caplog):
    await before_each_result(database_url, "RAISE 'broken'")
    table = await start_game(server)
    await table.surrender(0)
    profile = f"/players/{table.players[1].id}"

    assert [(await server.send("GET", profile)).status for _ in range(2)] == [500, 500]
    assert await ended_games(server) == [table.id]
    assert caplog.text.count("The read model profiles cannot go on") == 1

    await before_each_result(database_url, "NULL")
    assert wins(await server.get(profile)) == 1


async def test_a_model_that_is_slow_on_one_server_holds_up_no_list_on_another(start_server, database_url):
    one, other = await start_server(), await start_server()
    await before_each_result(database_url, "PERFORM pg_advisory_xact_lock(1)")
    table = await start_game(one)
    async with holding(database_url, "SELECT pg_advisory_xact_lock(1)"):
        await table.surrender(0)
        assert await ended_games(one) == await ended_games(other) == [table.id]
        assert await execute(database_url, POSITION.format("profiles")) < 4
    assert wins(await other.get(f"/players/{table.players[1].id}")) == 1


async def test_a_model_of_many_short_statements_is_set_aside_too(server, monkeypatch):
    async def dawdle(connection, appends, moves):
        while True:
            await connection.execute("SELECT pg_sleep(0.02)")

    monkeypatch.setattr(lanes, "SHARED_PASS_SECONDS", 0.2)
    monkeypatch.setattr(profiles, "read_finished", dawdle)
    table = await start_game(server)
    await table.surrender(0)

    assert await ended_games(server) == [table.id]


async def test_a_model_that_starts_from_the_first_leaf_is_not_waited_for(server, database_url, monkeypatch):
    table = await start_game(server)
    await table.surrender(0)
    await server.site.follower.settle()
    monkeypatch.setattr(follow, "BATCH", 1)
    monkeypatch.setattr(lanes, "SHARED_STATEMENT_SECONDS", 60)
    monkeypatch.setattr(lanes, "SHARED_PASS_SECONDS", 60)
    await before_each_result(database_url, "PERFORM pg_advisory_xact_lock(1)")

    async with holding(database_url, "SELECT pg_advisory_xact_lock(1)"):
        await execute(
            database_url,
            """WITH gone AS (DELETE FROM profile_results)
               UPDATE read_models SET position = 0 WHERE name = 'profiles'""",
        )
        assert await ended_games(server) == [table.id]
    assert wins(await server.get(f"/players/{table.players[1].id}")) == 1


async def test_a_model_that_has_recovered_shares_the_others_transaction_again(
    server, database_url, monkeypatch
):
    monkeypatch.setattr(lanes, "ASIDE_SECONDS", 0)
    table = await start_game(server)
    async with holding(database_url, "LOCK TABLE disputes"):
        await table.act(type="pass")
        await server.get("/games")

    async def move_as_one():
        await start_game(server, players=table.players)
        await server.site.follower.settle()
        return await execute(database_url, "SELECT count(DISTINCT xmin::text) = 1 FROM read_models")

    await eventually(move_as_one)


async def test_a_batch_that_outlasts_its_time_is_not_taken_for_an_outage(
    server, database_url, monkeypatch, caplog
):
    monkeypatch.setattr(lanes, "PASS_SECONDS", 0.05)
    async with holding(database_url, "LOCK TABLE leagues"):
        server.site.follower.nudge()
        await eventually(lambda: "The read model leagues got no further" in caplog.text)


async def test_the_ledger_says_that_it_is_stuck_and_goes_on_over_a_new_connection(
    server, database_url, monkeypatch, caplog
):
    table = await start_game(server)
    await server.site.follower.settle()
    async with holding(database_url, "LOCK TABLE ledger IN EXCLUSIVE MODE"):
        with monkeypatch.context() as impatient:
            impatient.setattr(follower, "LEDGER_SECONDS", 0.05)
            await table.surrender(0)
            await eventually(lambda: "The ledger got no further" in caplog.text)
    assert await ended_games(server) == [table.id]
