"""A kind of notice that came after the first release, with `deadline_extended` as the example."""

import gzip
import json
from pathlib import Path

import pytest

from events.instant import DAY, HOUR, MINUTE
from projections.news.items import PHRASINGS
from projections.notices import FIRST_KINDS, LATER_KINDS
from service.disputes.extensions import extend_all
from tests.released.test_stored import load_dump
from tests.support.api import eventually, start_game
from tests.support.commands import run_beside
from tests.support.mail import post_office, subjects
from tests.support.notices import require_same_after_rebuild
from tests.support.postgres import fresh_database
from tests.support.tournaments import Club

RELEASED_KINDS = "your_turn time_short invited tournament_invited game_over dispute_opened dispute_ruled"
RELEASE = Path(__file__).parents[2] / "released" / "format-1"


async def inbox(player, query=""):
    found = await player.get(f"/me/notices{query}")
    return [notice["kind"] for notice in found["notices"]], found["unread"]


async def test_each_later_kind_has_its_place_in_the_ledger(server):
    assert list(FIRST_KINDS) == RELEASED_KINDS.split()
    assert await server.site.pool.fetchval(
        "SELECT array_agg(kind ORDER BY kind) FROM notice_kinds"
    ) == sorted(LATER_KINDS)


async def test_it_is_listed_counted_and_marked_only_on_request(server):
    table = await start_game(server)
    _, waiting = (table.players[seat] for seat in await table.movers())
    await extend_all(server.site, HOUR, "A {strike}")
    assert await inbox(waiting) == ([], 0)
    assert await waiting.post("/me/notices/read") == {"unread": 0}
    assert await inbox(waiting, "?kinds=all") == (["deadline_extended"], 1)
    assert await waiting.post("/me/notices/read?kinds=all") == {"unread": 0}
    exported = await waiting.get("/me/export")
    assert exported["notices"] == []
    assert [(each["reason"], each["read"]) for each in exported["later_notices"]] == [("A {strike}", True)]


async def test_only_those_still_in_the_game_hear_of_an_extension(server):
    players = [await server.sign_up(name) for name in ("Ana", "Bo", "Cy")]
    table = await start_game(server, "triwordz", players=players, seats=3)
    await table.surrender(1)
    await extend_all(server.site, HOUR, "A strike")
    told = ["deadline_extended" in (await inbox(each, "?kinds=all"))[0] for each in table.players]
    assert told == [True, False, True]


async def test_its_mail_choice_is_listed_only_on_request(start_server):
    async with post_office() as office:
        await office.open()
        ana = await office.subscriber(await start_server(**office.settings), "Ana", "ana@example.org")
    assert (await ana.get("/me/mail"))["kinds"] == RELEASED_KINDS.split()
    assert "deadline_extended" in (await ana.get("/me/mail?kinds=all"))["kinds"]
    exported = await ana.get("/me/export")
    assert exported["mail"]["kinds"] == RELEASED_KINDS.split()
    assert "deadline_extended" in exported["later_mail_kinds"]
    for query, chosen, kept in [
        ("", ["game_over"], ["game_over", *LATER_KINDS]),
        ("?kinds=all", ["game_over"], ["game_over"]),
        ("", ["deadline_extended"], ["deadline_extended"]),
        ("", [], []),
    ]:
        assert (await ana.post(f"/me/mail/kinds{query}", {"kinds": chosen}))["kinds"] == chosen
        assert (await ana.get("/me/mail?kinds=all"))["kinds"] == kept


async def test_every_game_that_the_operator_extends_is_mailed(start_server):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        players = [await office.subscriber(server, "Ana", "ana@example.org"), await server.sign_up("Bo")]
        tables = [await start_game(server, players=players) for _ in range(12)]
        await extend_all(server.site, HOUR, "A strike")
        mails = await office.collect(server)
    assert all(any(table.path in mail.get_content() for mail in mails) for table in tables)


async def test_after_an_outage_mail_gives_the_new_deadline_and_never_the_old(start_server, clock):
    async with post_office() as office:
        await office.open()
        server = await start_server(forgive_outages=MINUTE, **office.settings)
        players = [await office.subscriber(server, name, f"{name}@example.org") for name in ("ana", "bo")]
        table = await start_game(server, players=players)
        await eventually(lambda: server.site.pool.fetchval("SELECT count(*) FROM uptime"))
        await server.site.jobs.stop()
        clock.advance(49 * HOUR)
        assert await office.collect(server) == []
        await server.site.sweep()
        mails = await office.collect(server)
    assert subjects(mails) == [
        (
            f"{name}@example.org",
            f"The deadline in your game with {other} was extended to 5 Mar 2026, 11:00 UTC",
        )
        for name, other in (("ana", "bo"), ("bo", "ana"))
    ]
    [first] = (mail.get_content() for mail in mails if mail["To"] == "ana@example.org")
    assert "to 5 Mar 2026, 11:00 UTC. Reason: The server had an outage from" in first
    assert table.path in first


async def test_an_upgrade_tells_nobody_of_the_past_even_after_a_rebuild(cluster_url, start_server, key_file):
    async with fresh_database(cluster_url) as url:
        await load_dump(RELEASE, url, key_file)
        rebuilt = await run_beside("rebuild", "--database-url", url)
        assert rebuilt.exit_code == 0, rebuilt.output
        server = await start_server(database_url=url)
        pool = server.site.pool
        told = "SELECT count(*) FROM notices WHERE kind = 'deadline_extended'"
        assert await pool.fetchval("""SELECT count(*) FROM events WHERE body LIKE '%"DeadlineExtended"%'""")
        assert await pool.fetchval(told) == 0
        assert await pool.fetchval("SELECT 'deadline_extended' = ANY(wanted) FROM addresses")
        extended = await extend_all(server.site, HOUR, "Another")
        await server.site.follower.settle()
        assert await pool.fetchval(told) == 2 * len(extended.deadlines) > 0
        await server.stop()


@pytest.mark.slow
async def test_a_tournament_from_before_the_upgrade_tells_only_of_what_follows(
    cluster_url, start_server, key_file, clock
):
    clock.now = json.loads(gzip.decompress((RELEASE / "site.json.gz").read_bytes()))["now"]
    async with fresh_database(cluster_url) as url:
        await load_dump(RELEASE, url, key_file)
        server = await start_server(database_url=url)
        pool, told = server.site.pool, "SELECT kind FROM notices WHERE kind = ANY($1::text[])"
        assert set(await pool.fetchval("SELECT wanted FROM addresses")) >= set(PHRASINGS)
        assert await pool.fetch(told, [*PHRASINGS]) == []
        [tournament] = (await server.get("/tournaments"))["tournaments"]
        clock.advance(30 * DAY)
        await server.site.sweep()
        await Club(server, None, [], tournament["id"]).hurry()
        await require_same_after_rebuild(server)
        assert {"organiser_news"} < {kind for (kind,) in await pool.fetch(told, [*PHRASINGS])}
        await server.stop()
