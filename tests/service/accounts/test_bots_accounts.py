"""Accounts that have declared themselves bots."""

import csv
import io

import pytest

from service.accounts.players import declare_bot
from tests.support.api import PASSWORD, Api, start_game
from tests.support.commands import run_beside
from tests.support.programs import vortejo
from tests.support.results import beat
from tests.support.tournaments import Club, members


async def sign_up_bot(server):
    account = await server.post("/players", {"name": "Pairs", "password": PASSWORD, "automated": True})
    return Api(server.session, server.url, account)


async def test_a_bot_is_marked_wherever_the_api_names_it(server):
    bot, [ana] = await sign_up_bot(server), await members(server, "Ana")
    table = await beat(server, bot, ana)
    [listed] = (await server.get("/games?player=Pairs"))["games"]
    seen = [
        bot.account["player"],
        (await server.post("/tokens", {"name": "Pairs", "password": PASSWORD}))["player"],
        (await bot.get("/me"))["player"],
        (await bot.get("/me/export"))["player"],
        (await table.view())["seats"][0]["player"],
        listed["seats"][0]["player"],
        (await server.get("/players/Pairs"))["player"],
        (await server.get("/players/Ana"))["head_to_head"][0]["opponent"],
        (await server.get("/players/Ana/against/Pairs"))["opponent"],
        (await server.get("/leaderboards/vortludo"))["players"][0]["player"],
        (await ana.get("/me/notices"))["notices"][0]["people"][0],
    ]
    assert seen == [{"id": bot.id, "name": "Pairs", "automated": True}] * len(seen)
    assert (await ana.get("/me"))["player"] == {"id": ana.id, "name": "Ana"}


async def test_a_later_declaration_needs_the_password_and_is_safe_to_repeat(server):
    ana = await server.sign_up("Ana")
    assert (await ana.send("POST", "/me/bot", {"password": "a guess"})).refusal == (403, "not_your_password")
    assert "automated" not in (await ana.get("/me"))["player"]
    for _ in range(2):
        declared = await ana.post("/me/bot", {"password": PASSWORD})
        assert (
            declared == (await ana.get("/me"))["player"] == {"id": ana.id, "name": "Ana", "automated": True}
        )


async def test_the_peoples_leaderboard_counts_places_and_pages_without_bots(server, tmp_path):
    bot, ana, boris = await members(server, "Pairs", "Ana", "Boris")
    for winner, loser in (bot, ana), (bot, boris), (ana, boris):
        await beat(server, winner, loser)
    await declare_bot(server.site.pool, bot.id)

    async def page(query):
        board = await server.get(f"/leaderboards/vortludo?{query}")
        return [(row["place"], row["player"]["name"]) for row in board["players"]], board["next"]

    assert await page("") == ([(1, "Pairs"), (2, "Ana"), (3, "Boris")], None)
    assert await page("bots=false&limit=1") == ([(1, "Ana")], "1")
    assert await page("bots=false&limit=1&after=1") == ([(2, "Boris")], None)
    assert (await server.send("GET", "/leaderboards/vortludo?bots=maybe")).refusal == (400, "bad_query")
    audited = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert audited.exit_code == 0, audited.output


async def test_a_tournaments_file_gains_a_last_column_once_it_has_a_bot(server):
    club = await Club.open(server, "swiss", ["Ana", "Pairs"])
    await club.order("start")

    async def last_column():
        text = (await server.send("GET", f"{club.path}/standings.csv")).body.decode("utf-8-sig")
        return {row[0]: row[-1] for row in csv.reader(io.StringIO(text))}

    assert (await last_column())["player"] == "round 1"
    await declare_bot(server.site.pool, club.players[1].id)
    server.site.directory.forget()
    assert await last_column() == {"player": "bot", "Ana": "no", "Pairs": "yes"}


@pytest.mark.slow
async def test_the_terminal_marks_a_bot(server, tmp_path):
    table = await start_game(server, players=[await server.sign_up("Ana"), await sign_up_bot(server)])
    if (await table.view())["to_move"] == 1:
        await table.act(type="pass")
    play = "play", f"{server.url}{table.path}", "--data", tmp_path, "--name", "Ana", "--password", PASSWORD
    status, shown = await vortejo(*play, typed="quit\n")
    assert (status, "Pairs (bot)" in shown, "Ana (bot)" in shown) == (0, True, False)
