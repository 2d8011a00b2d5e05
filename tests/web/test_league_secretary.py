"""A secretary runs two seasons from a phone, by the page of the docs and with no other."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from events.instant import DAY, HOUR, later
from service.clock import system_clock
from service.web.files import FOLDER
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.gifts import banks
from tests.support.key_pages import confirm
from tests.support.league_pages import division, divisions_of, expect_lineup, expect_table, sign_up
from tests.support.leagues import Secretary
from tests.support.tournament_pages import facts_on, open_tool, submit, tools
from tests.support.tournaments import members

MANUAL = Path(__file__).parents[2] / "docs" / "leagues.md"


def test_every_button_and_field_that_the_manual_names_is_in_the_catalogue():
    catalogue = (FOLDER / "languages" / "en.json").read_text().replace("{season}", "1")
    named = set(re.findall(r"\*\*(.+?)\*\*", MANUAL.read_text())) - {"bold"}
    assert "Order the newcomers" in named
    assert {name for name in named if f'"{name}"' not in catalogue} == set()


@IN_BROWSER
@pytest.mark.slow
async def test_two_seasons_with_a_holiday_a_staller_a_cheat_and_a_newcomer(web, visitors):
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Fay"]
    secretary, gus, *players = await members(web, "Secretary", "Gus", *names)
    desk = await visitors.arrive("/leagues", secretary)
    await found(desk)
    league = Secretary(web, secretary, players, desk.url.rpartition("/")[2])
    await invite(desk, names)
    phones = {}
    for player in reversed(players):
        phones[player.name] = await visitors.arrive("/", player, timezone_id="UTC")
        await accept_reminder(phones[player.name], 1)
    await desk.reload()
    await seed(desk, names[:-1])
    await start(desk, 1, "2 divisions, of 3 and 3 members, and lasts 56 days")
    upper, lower = await divisions_of(league, 1)

    await give_holiday(desk, phones["Bo"])
    bos = [table for table in await upper.running() if players[1] in table.players]
    assert [sorted(await banks(table)) for table in bos] == [[3 * DAY, 12 * DAY]] * 2

    # Ana and Di win all that they play, and Fay never moves.
    await upper.finish()
    await lower.finish([table for table in await lower.running() if players[5] not in table.players])
    await forfeit(desk, 2, "Fay")
    await disqualify(desk, 1, "Ana")
    await expect_table(desk, 1, ["Bo", "Cy", "Anadisqualified▼ Relegation zone"])
    await expect_table(desk, 2, ["Di▲ Promotion zone", "Ed", "Fayremoved"])
    await expect(division(desk, 1)).to_contain_text("Bo wins")
    await require_accessible(desk)
    await choose(desk, "Remove a member", "Ana")
    await submit(desk, "Remove")

    await invite(desk, ["Gus"])
    phones["Gus"] = await visitors.arrive("/", gus)
    for name in "Gus", "Ed", "Di", "Cy", "Bo":
        await accept_reminder(phones[name], 2)
    await desk.reload()
    await expect_lineup(desk, "Members who have not signed up", ["Fay"])
    await expect_lineup(desk, "Would be in division 2", ["Ed", "Gus new"])
    await start(desk, 2, "1 member has not signed up, and will lose their place.")
    await expect(division(desk, 1)).to_contain_text("Came up: Di.")
    await expect(division(desk, 2)).to_contain_text("New: Gus.")
    await desk.get_by_role("link", name="Season 1").click()
    await expect_table(desk, 1, ["Bo", "Cy", "AnadisqualifiedLeft"])
    await expect_table(desk, 2, ["Di▲ Went up", "Ed", "FayremovedLeft"])

    league.players["Gus"] = gus
    for each in await divisions_of(league, 2):
        await each.finish()
    await league.hurry()
    await desk.get_by_role("link", name="Season 2").click()
    await expect_table(desk, 1, ["Bo", "Cy", "Di▼ Relegation zone"])
    await expect_table(desk, 2, ["Ed▲ Promotion zone", "Gus"])
    await hand_over(desk, "Bo")
    await show(phones["Bo"], league.path)
    await postpone_and_close(phones["Bo"])
    await expect_table(phones["Bo"], 1, ["Bo (you)", "Cy", "Di"])


async def found(page):
    await page.get_by_role("link", name="Create").click()
    await page.get_by_label("Name", exact=True).fill("Ligo")
    await page.get_by_label("Members in a division").fill("3")
    await page.get_by_label("Up and down each season").fill("1")
    await page.get_by_label("Only those invited").check()
    await page.get_by_label("I play too").uncheck()
    await button(page, "Create the league").click()
    await expect(page.locator(".sign-up h2")).to_have_text("Season 1 is taking sign-ups")


async def invite(page, names):
    await page.get_by_role("link", name="Organiser's tools").click()
    dialog = await open_tool(page, "Invite players")
    await dialog.get_by_label("Players to invite").fill("\n".join(names))
    await submit(page, "Invite")
    await expect_lineup(page, "Invited, and not signed up", names)


async def accept_reminder(page, season):
    await show(page, "/")
    await (
        page.locator(".shelf", has_text="Leagues that wait for you").get_by_role("link", name="Ligo").click()
    )
    await sign_up(page, season)


async def seed(page, names):
    dialog = await open_tool(page, "Order the newcomers")
    for place, name in enumerate(names, 1):
        await dialog.get_by_label(f"Place of {name}").focus()
        await dialog.get_by_label(f"Place of {name}").select_option(label=str(place))
    await submit(page, "Save the order")
    await expect_lineup(page, "Would be in division 1", names[:3])


async def start(page, season, effect):
    await expect(await open_tool(page, "Start now")).to_contain_text(effect)
    await submit(page, f"Start season {season}")
    await expect(page.locator(".news h2").first).to_have_text(f"Season {season} is being played")


async def open_division(page, number):
    await division(page, number).get_by_role("link", name="Games and tools").click()


async def back_to_league(page):
    await page.locator(".league-link").click()
    await expect(division(page, 1)).to_be_visible()


async def choose(page, tool, name):
    dialog = await open_tool(page, tool)
    await dialog.get_by_role("combobox").select_option(name)
    return dialog


async def give_holiday(desk, phone):
    await show(phone, "/account")
    await phone.get_by_label("Away until").fill(later(system_clock(), 8 * DAY + HOUR)[:16])
    await button(phone, "Say that I am away").click()
    await expect(button(phone, "I am back")).to_be_visible()
    await open_division(desk, 1)
    await desk.locator(".entrant-notes").get_by_role("button", name="Give time").click()
    await submit(desk, "Give the time")
    await expect(desk.locator(".entrant-notes")).to_contain_text("Given 9 days more in each game")
    await back_to_league(desk)


async def forfeit(page, number, name):
    await open_division(page, number)
    await button(await choose(page, "Remove a player", name), "Remove").click()
    await submit(page, "Count them as forfeits")
    await back_to_league(page)


async def disqualify(page, number, name):
    await open_division(page, number)
    dialog = await choose(page, "Disqualify a player", name)
    await dialog.get_by_label("Reason").fill("Used a solver")
    await submit(page, "Disqualify")
    await back_to_league(page)


async def hand_over(page, name):
    dialog = await open_tool(page, "Hand over")
    await dialog.get_by_label("The next organiser's name").fill(name)
    await submit(page, "Hand over")
    await confirm(page, "Step down")
    await expect(tools(page)).to_have_count(0)
    assert (await facts_on(page))["Organiser"] == name


async def postpone_and_close(page):
    dialog = await open_tool(page, "Change the dates")
    for label, days in ("It starts on", 100), ("It ends on", 130):
        await dialog.get_by_label(label).fill(later(system_clock(), days * DAY)[:10] + "T09:15")
    await submit(page, "Save the dates")
    await expect(page.locator(".sign-up")).to_contain_text(re.compile("From .*09:15 to .*09:15"))
    await confirm(page, "Close the league")
    await expect(page.locator(".news").first).to_have_text(
        re.compile("Season 2 is over.*The league is closed")
    )
