"""The arbiter's page for ruling on several games of one player."""

import re

import pytest
from playwright.async_api import expect

from projections.models import ratings
from tests.support.browser import IN_BROWSER, button, require_accessible
from tests.support.disputes import appoint, dispute
from tests.support.results import beat, overrule
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]

LONG = "W" * 40


async def rule(page, effect, yes):
    """Gives the text of the confirmation."""
    await page.get_by_role("radio", name=effect).check()
    await button(page, "Review the ruling").click()
    said = await page.get_by_role("dialog").inner_text()
    await button(page, yes).click()
    return said


async def winners(web, player):
    games = (await web.get(f"/games?player={player.id}&status=ended&limit=200"))["games"]
    return [game["result"]["winners"] for game in games]


async def test_an_arbiter_chooses_games_and_is_told_what_happened(web, visitors):
    club = await Club.open(web, "round-robin", [LONG, "Ana", "Boris"], together=True)
    cheat, ana, boris = club.players
    arbiter = await appoint(web, "Arbiter")
    await club.order("start")
    await club.hurry()
    await club.finish()
    await club.hurry()
    await beat(web, cheat, arbiter)
    await overrule(await beat(web, cheat, ana), await appoint(web, "Other"), "void")
    moving = await beat(web, cheat, boris)

    stranger = await visitors.arrive(f"/rulings/{LONG}", ana)
    await expect(stranger.locator("main")).to_contain_text("Only an arbiter can do that.")
    page = await visitors.arrive(f"/rulings/{LONG}", arbiter)
    outcome = page.locator(".outcome")
    await page.get_by_label("Reason").fill("<b>Outside help</b>")
    await page.reload()
    await expect(page.get_by_label("Reason")).to_have_value("<b>Outside help</b>")
    await expect(page.get_by_role("checkbox", name="Against Arbiter")).to_be_disabled()
    await page.get_by_label("Choose all (4)").check()
    await require_accessible(page)
    await page.get_by_label("Ended on or after").fill("2999-01-01")
    await expect(page.locator("main")).to_contain_text("No game matches.0 games chosen")
    await page.get_by_label("Ended on or after").fill("")

    await page.get_by_role("combobox", name="Tournament").select_option("Printempo")
    said = await rule(page, f"{LONG} loses", "Rule on 2 games")
    assert f"{LONG} will lose 2 games." in said
    assert "Tournament standings will follow for 2 games." in said
    await expect(outcome).to_have_text(f"{LONG} now loses 2 games.")
    await expect(page.get_by_role("checkbox", name="Ana won · by a ruling")).not_to_be_checked()
    await expect(page.get_by_label("Reason")).to_have_value("")
    assert (await winners(web, cheat))[:3] == [[0], [], [0]]
    tournament = await visitors.arrive(club.path)
    await expect(tournament.get_by_role("heading", name="Ana wins")).to_be_visible()

    visitors.excuse("409.*/rulings")
    await page.get_by_role("combobox", name="Tournament").select_option("All games")
    await page.get_by_label("Choose all (4)").check()
    await page.get_by_label("Reason").fill("All of it.")
    await dispute(moving, seat=1)
    said = await rule(page, "No result", "Rule on 3 games")
    assert "replaces an earlier ruling in 2 games" in said
    assert "1 other chosen game has that result already" in said
    await expect(outcome).to_contain_text("3 games have not been ruled on")
    await expect(outcome.get_by_role("link")).to_have_attribute("href", moving.path)
    await require_accessible(page)
    assert (await winners(web, cheat)).count([]) == 1

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    visitors.excuse("ERR_FAILED")
    await page.route("**/rulings", lose_the_answer, times=1)
    await rule(page, "No result", "Rule on 3 games")
    await expect(outcome).to_have_text(f"3 games of {LONG} now have no result.")
    assert await winners(web, cheat) == [[], [], [0], [], []]


async def test_the_confirmation_names_who_gets_a_win_back_and_counts_waiting_disputes(web, visitors):
    ana, bo, cai = await members(web, "Ana", "Bo", "Cai")
    eva, fred = await appoint(web, "Eva"), await appoint(web, "Fred")
    voided, forfeited = await beat(web, ana, cai, bo, ruleset="triwordz"), await beat(web, ana, bo)
    for table, effect in (voided, "void"), (forfeited, "forfeit"):
        ruling = {"games": [{"id": table.id}], "effect": effect, "reason": "Outside help."}
        await fred.post("/players/Ana/rulings", ruling)
    await dispute(await beat(web, bo, cai), seat=1)
    page = await visitors.arrive("/rulings/Bo", eva)
    await expect(page.get_by_role("checkbox", name="waits for a ruling")).to_have_count(1)
    await expect(page.get_by_role("checkbox", name="Against Cai").first).to_have_accessible_name(
        re.compile("waits for a ruling")
    )

    async def rule_on_all(effect, yes):
        await page.get_by_label("Choose all (3)").check()
        await page.get_by_label("Reason").fill("On reflection.")
        return re.sub("[\u2068\u2069]", "", await rule(page, effect, yes))

    said = await rule_on_all("Bo loses", "Rule on 3 games")
    assert re.findall("(.*) · Against", said) == ["Ana wins", "Ana wins"]
    assert "A dispute or an appeal waits in 1 game." in said
    await expect(page.locator(".outcome")).to_have_text("Bo now loses 3 games.")
    assert await winners(web, bo) == [[1], [0], [0]]

    said = await rule_on_all("The result as played", "Rule on 1 game")
    assert re.findall("(.*) · Against", said) == ["Bo wins"]
    await expect(page.locator(".outcome")).to_contain_text("1 game of Bo now has the result as played.")
    assert await winners(web, bo) == [[0], [0], [0]]


async def test_a_tournament_of_void_games_has_no_winner(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"])
    await club.order("start")
    await club.hurry()
    [table] = await club.running()
    await club.finish()
    await club.hurry()
    await overrule(table, await appoint(web, "Eva"), "void")
    page = await visitors.arrive(club.path)
    await expect(page.get_by_role("heading", name="No winner: no game has a result")).to_be_visible()


async def test_a_season_of_more_games_than_one_request_takes(web, visitors):
    cheat, ana = await members(web, "Cheat", "Ana")
    for _ in range(203):
        await beat(web, cheat, ana)
    visitors.excuse("ERR_FAILED")
    page = await visitors.arrive("/rulings/Cheat", await appoint(web, "Arbiter"))
    await page.get_by_label("Choose all (203)").check()
    await page.get_by_role("checkbox", name="Against Ana").first.uncheck()
    await page.get_by_label("Reason").fill("Outside help.")
    await page.route("**/api/**", lambda route: route.abort())
    await rule(page, "No result", "Rule on 202 games")
    await expect(page.locator(".outcome")).to_contain_text("it is not known which were ruled on")
    await page.unroute("**/api/**")
    await rule(page, "No result", "Rule on 202 games")
    await expect(page.locator(".outcome")).to_have_text("202 games of Cheat now have no result.")
    assert (await winners(web, cheat))[:2] == [[0], []]
    assert (await web.get("/players/Ana"))["results"]["vortludo"]["played"] == 1


async def test_a_profile_keeps_a_games_date_and_says_when_ratings_are_old(web, visitors, monkeypatch):
    ana, boris = await members(web, "Ana", "Boris")
    table = await beat(web, ana, boris)
    page = await visitors.arrive("/players/Boris")
    game = page.locator(".shelf", has_text="Finished games").get_by_role("listitem")
    dated = await game.locator(".about small").inner_text()
    await web.stop()
    await web.start(days_later=3)
    await web.site.jobs.stop()
    monkeypatch.setattr(ratings, "GAMES_AT_ONCE", 0)
    await overrule(table, await appoint(web, "Arbiter"), "changed", winners=[1])
    await page.reload()
    await expect(game.locator(".about small")).to_have_text(dated)
    await expect(game.locator(".standing small")).to_have_text("Won")
    outdated = (
        "All ratings on this site are being worked out again, after a ruling on an old game. "
        "These are the earlier ones."
    )
    await expect(page.locator(".notice")).to_have_text(outdated)
    await page.goto("/leaderboards")
    await expect(page.locator(".notice")).to_have_text(outdated)
