"""Saying until when one is away."""

import pytest

from events.instant import DAY
from service.away import Away
from tests.support.api import PASSWORD, start_game

TENTH = "2026-03-10T10:00:00.000Z"  # The clock starts at this hour on the 1st.


@pytest.fixture
async def people(server):
    return [await server.sign_up(name) for name in ("Ana", "Bo")]


async def leave(player, until):
    return await player.send("PUT", "/me/away", {"until": until})


async def away(asker, *players):
    found = await asker.get(f"/away?players={','.join(player.id for player in players)}")
    return {each["player"]: each["until"] for each in found["away"]}


async def test_the_latest_date_is_shown_to_those_signed_in_until_the_player_is_back(server, people):
    ana, bo = people
    (await leave(ana, "2026-03-20T00:00:00Z")).ok()
    assert (await leave(ana, "2026-03-10T12:00:00+02:00")).ok() == {"player": ana.id, "until": TENTH}
    assert await away(bo, ana, bo, ana) == {ana.id: TENTH}
    assert await away(bo, bo) == await away(bo) == {}
    assert (await server.send("GET", f"/away?players={ana.id}")).status == 401

    assert (await bo.send("DELETE", "/me/away")).status == 204
    assert await away(bo, ana) == {ana.id: TENTH}
    assert (await ana.send("DELETE", "/me/away")).status == 204
    assert await away(bo, ana) == {}


async def test_a_bad_date_or_too_long_a_list_is_refused_and_changes_nothing(people):
    ana, bo = people
    (await leave(ana, "2026-04-30T10:00:00Z")).ok()  # 30 days of March, and 30 of April
    for until in "2026-04-30T10:00:01Z", "2026-03-01T10:00:00Z", "9999-12-31T23:59:59-23:00":
        assert (await leave(ana, until)).refusal == (422, "bad_return")
    for until in "2026-03-10T10:00:00", "soon", None:
        assert (await leave(ana, until)).status == 400
    assert await away(bo, *[ana] * 200) == {ana.id: "2026-04-30T10:00:00.000Z"}
    assert (await bo.send("GET", f"/away?players={'a,' * 200}a")).refusal == (400, "bad_query")


async def test_it_stops_no_clock_and_lapses_by_itself(server, people, clock):
    ana, bo = people
    table = await start_game(server, players=people, format=2, move_seconds=14 * DAY)
    (await leave(ana, TENTH)).ok()
    (await leave(bo, "2026-03-11T10:00:00Z")).ok()
    assert (await table.view())["deadline"] == "2026-03-15T10:00:00.000Z"
    clock.advance(9 * DAY - 1)
    assert await away(bo, ana) == {ana.id: TENTH}
    clock.advance(1)
    assert await away(bo, ana) == {}
    await server.app[Away].forget_lapsed()
    assert [row["player"] for row in await server.site.pool.fetch("SELECT player FROM away")] == [bo.id]


async def test_it_is_exported_and_erased(server, people):
    ana, bo = people
    (await leave(ana, TENTH)).ok()
    assert [(await each.get("/me/export"))["away_until"] for each in people] == [TENTH, None]
    await ana.post("/me/erase", {"password": PASSWORD})
    assert await away(bo, ana) == {}
    assert await server.site.pool.fetchval("SELECT count(*) FROM away") == 0
