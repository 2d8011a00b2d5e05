"""Names that are refused, kept back and given back."""

import asyncio

import pytest

from events.instant import DAY
from games.refusals import Refusal
from service.accounts import name_register
from service.accounts.players import add_player, rename
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from service.people.looks import EDITION
from service.people.names import folded
from tests.support.api import PASSWORD, eventually
from tests.support.postgres import fresh_database
from tests.support.tournaments import members

FALSE_ANA = "\N{CYRILLIC CAPITAL LETTER A}na"
OTHER_FALSE_ANA = "An\N{CYRILLIC SMALL LETTER A}"


def signing_up(server, name):
    return server.send("POST", "/players", {"name": name, "password": PASSWORD})


async def refusal_of(attempt):
    try:
        await attempt
    except Refusal as refusal:
        return refusal.code()
    return None


async def refusals(server, *names):
    return [await refusal_of(add_player(server.site.pool, name, "")) for name in names]


@pytest.mark.parametrize(("first", "second"), [("Ana", FALSE_ANA), (FALSE_ANA, "ANA")])
async def test_a_look_alike_is_refused_with_the_name_that_it_looks_like(server, first, second):
    assert await refusals(server, first, "player1", "playerl") == [None] * 3
    refused = await signing_up(server, second)
    assert (refused.refusal, refused.json["facts"]["other"]) == ((409, "name_looks_taken"), first)
    assert await server.site.pool.fetchval("SELECT count(*) FROM players") == 3


async def test_the_site_and_its_bots_cannot_be_posed_as(server):
    posing = (
        "ADMIN",
        "Adrnin",
        "\N{CYRILLIC CAPITAL LETTER A}dmin",
        "V0rtejo",
        "Roboto (nivelo 5)",
        "B0t (level 1)",
    )
    assert set(await refusals(server, *posing)) == {"name_reserved"}
    assert await refusals(server, "Arbiter", "Admina", "Vortejano", "Bot") == [None] * 4


async def test_of_look_alikes_that_come_at_once_only_one_gets_through(server):
    pool = server.site.pool
    async with pool.acquire() as first, first.transaction():
        await add_player(first, "Ana", "")
        second = asyncio.create_task(refusals(server, FALSE_ANA))
        await eventually(
            lambda: pool.fetchval(
                """SELECT count(*) FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event = 'advisory' AND query ~ 'names' """
            )
        )
    assert await second == ["name_looks_taken"]


async def test_names_that_the_first_release_wrote_are_kept_and_guarded(server, monkeypatch):
    monkeypatch.setattr(name_register, "BATCH", 2)
    pool = server.site.pool
    await server.sign_up("Boris")
    await pool.executemany(
        "INSERT INTO players (id, name, folded, password) SELECT $1, $1, $2, password FROM players LIMIT 1",
        [(name, folded(name)) for name in ("Admin", "Ana", FALSE_ANA)],
    )
    assert await refusals(server, OTHER_FALSE_ANA, "admin") == ["name_looks_taken", "name_taken"]
    for name in "Admin", "Ana", FALSE_ANA:
        assert (await server.post("/tokens", {"name": name, "password": PASSWORD}))["player"]["id"] == name


async def test_looks_from_an_older_library_are_worked_out_again_but_not_those_from_a_newer(server):
    pool, newer = server.site.pool, [EDITION[0], EDITION[1] + 1]
    await refusals(server, "Ana", "Boris")
    stamp = "UPDATE players SET looks = '{}', looks_edition = $2 WHERE name = $1"
    await pool.executemany(stamp, [("Ana", [EDITION[0], EDITION[1] - 1]), ("Boris", newer)])
    assert await refusals(server, FALSE_ANA) == ["name_looks_taken"]
    assert await pool.fetchval("SELECT looks_edition FROM players WHERE name = 'Boris'") == newer


async def test_an_erased_name_is_kept_back_for_30_days_even_through_a_restore(
    server, start_server, clock, cluster_url, database_url, key_file, tmp_path
):
    await (await server.sign_up("Leo1")).post("/me/erase", {"password": PASSWORD})
    assert await refusals(server, "LEO1", "Le\N{CYRILLIC SMALL LETTER O}1") == ["name_held", "name_held"]
    await back_up(database_url, key_file, tmp_path / "site.backup")
    async with fresh_database(cluster_url) as url:
        with open_backup(tmp_path / "site.backup") as backup:
            await restore(url, key_file, backup)
        restored = await start_server(database_url=url)
        clock.advance(30 * DAY - 1)
        assert (await signing_up(restored, "Leo1")).refusal == (409, "name_held")
        assert await refusals(restored, "Leol") == [None]
        clock.advance(1)
        assert (await signing_up(restored, "Leo1")).status == 201
        await restored.stop()


async def test_a_hold_is_forgotten_though_nobody_signs_up(server, start_server, clock):
    [ana], pool = await members(server, "Ana"), server.site.pool
    await rename(pool, ana.id, "Anjo", clock())
    assert len((await ana.get("/me/export"))["former_names_held_until"]) == 1
    clock.advance(30 * DAY)
    await start_server()
    assert await eventually(lambda: pool.fetchval("SELECT count(*) = 0 FROM held_names"))


async def test_a_renaming_meets_every_rule_and_only_its_owner_gets_the_old_name_back(server, clock):
    ana, boris, twin = await members(server, "Ana", "Boris", FALSE_ANA)

    async def renamings(player, *names):
        return [await refusal_of(rename(server.site.pool, player.id, name, clock())) for name in names]

    assert await renamings(boris, "ana", OTHER_FALSE_ANA, "Vortejo", " ") == [
        *("name_taken", "name_looks_taken", "name_reserved", "bad_name")
    ]
    assert await server.site.pool.fetchval("SELECT count(*) FROM held_names") == 0
    assert await renamings(twin, "Cai") == [None]
    assert await renamings(ana, "ANA", "Anjo") == [None, None]
    assert await renamings(boris, "Ana", OTHER_FALSE_ANA) == ["name_held", "name_held"]
    assert await renamings(ana, " Ana ") == [None]
    assert await refusals(server, "Anjo", "C\N{CYRILLIC SMALL LETTER A}i") == [
        "name_held",
        "name_looks_taken",
    ]
    assert (await server.get("/players/Ana"))["player"] == {"id": ana.id, "name": "Ana"}


async def test_no_name_passes_for_an_id_a_bots_mark_or_a_placeholder(server):
    async def signing_up(name):
        return await server.send("POST", "/players", {"name": name, "password": "a long password"})

    ana = await server.sign_up("Ana")
    assert (await signing_up(ana.id.upper())).refusal == (409, "name_taken")
    for name in "Pairs (bot)", "Pairs(ROBOTO)", "Pairs (b\u043et)", "(removed)", "(Altered)":
        assert (await signing_up(name)).refusal == (422, "name_reserved"), name
    assert (await signing_up("Abbot")).status == 201
