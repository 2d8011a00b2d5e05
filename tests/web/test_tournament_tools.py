"""Organisers keep a tournament moving from a phone, and a redraw never costs them a click."""

import asyncio

import pytest
from playwright.async_api import expect

from events.instant import DAY, HOUR, later
from service.clock import system_clock
from tests.support.answers import api
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible
from tests.support.gifts import arbiter_of, banks
from tests.support.tournament_pages import facts_on, losing_the_answer, open_tool, submit, tools
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def started(web, names=("Ana", "Bo", "Cy", "Di"), **terms):
    club = await Club.open(web, "round-robin", names, **{"format": 2, **terms})
    await club.order("start")
    return club


async def test_an_entrant_who_is_away_gets_their_time_once(web, visitors):
    visitors.excuse("ERR_")
    club = await started(web, ["Ana", "Bo"], round_seconds=30 * DAY)
    ana = club.players[0]
    await ana.send("PUT", "/me/away", {"until": later(system_clock(), 8 * DAY + HOUR)})
    page = await visitors.arrive(club.path, club.organiser)
    await expect(page.locator(".entrant-notes")).to_contain_text("AnaAway until")
    await page.locator(".entrant-notes").get_by_role("button", name="Give time").click()
    dialog = page.get_by_role("dialog")
    await expect(dialog.get_by_role("combobox").first).to_have_value(ana.id)
    await expect(dialog.get_by_label("Time to add")).to_have_value(str(9 * DAY))
    await expect(dialog).to_contain_text("The time limit does not move")
    await require_accessible(page)
    await page.route("**/time", losing_the_answer)
    await button(dialog, "Give the time").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    await page.unroute("**/time")
    await submit(page, "Give the time")
    await expect(page.locator(".entrant-notes")).to_contain_text("Given 9 days more in each game")
    [table] = await club.running()
    assert await banks(table) == [9 * DAY * (player is ana) for player in table.players]
    await page.locator(".entrant-notes").get_by_role("button", name="Give time").click()
    await expect(dialog).to_contain_text("Already given: 9 days. That covers this absence.")
    await expect(dialog.get_by_label("Time to add")).to_have_value("")
    # The move's 2 days and the 9 that were given leave 3 days and an hour.
    await ana.send("PUT", "/me/away", {"until": later(system_clock(), 14 * DAY + HOUR)})
    await page.reload()
    await page.locator(".entrant-notes").get_by_role("button", name="Give time").click()
    await expect(dialog.get_by_label("Time to add")).to_have_value(str(4 * DAY))


async def test_the_time_limit_is_postponed_once_to_the_time_that_was_foretold(web, visitors):
    visitors.excuse("ERR_")
    ends = later(system_clock(), 30 * DAY)
    club = await started(web, ["Ana", "Bo"], round_seconds=DAY, ends=ends)
    page = await visitors.arrive(club.path, club.organiser)
    dialog = await open_tool(page, "Postpone the time limit")
    await dialog.get_by_label("Postpone it by").select_option(str(7 * DAY))
    await expect(dialog).to_contain_text("The tournament will end by")
    foretold = (await dialog.get_by_role("status").inner_text()).split(" on ")[1].split(", instead")[0]
    await require_accessible(page)
    await page.route("**/postpone", losing_the_answer)
    await button(dialog, "Postpone").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    await page.unroute("**/postpone")
    await submit(page, "Postpone")
    await expect(page.locator(".news")).to_contain_text(f"unfinished on {foretold} are")
    assert (await club.view())["ends"] == later(ends, 7 * DAY)
    inbox = await visitors.arrive("/inbox", club.players[0])
    await expect(inbox.locator(".inbox")).to_contain_text(f"now decided at {foretold}")


async def test_a_guest_who_has_declined_is_not_listed_as_yet_to_join(web, visitors):
    club = await Club.open(web, "swiss", [], format=2)
    ana, _ = await members(web, "Ana", "Bo")
    await club.order("invite", {"invited": ["Ana", "Bo"]})
    await ana.send("POST", f"{club.path}/decline")
    page = await visitors.arrive(club.path, club.organiser)
    await expect(page.locator(".declined")).to_contain_text("Ana")
    await expect(page.locator(".names")).to_have_text("Bo")


async def test_a_removal_offers_the_forfeits_which_start_the_next_round(web, visitors):
    club = await started(web, forfeit_spread=50)
    di = club.players[3]
    await club.finish([table for table in await club.running() if di not in table.players])
    page = await visitors.arrive(club.path, club.organiser)
    dialog = await open_tool(page, "Remove a player")
    await dialog.get_by_role("combobox").select_option("Di")
    await button(dialog, "Remove").click()
    await expect(dialog).to_contain_text("Each is lost by at least 50 points.")
    await expect(dialog.get_by_role("combobox")).to_have_value(di.id)
    await page.keyboard.press("Escape")
    await expect(page.locator(".news h2")).to_have_text("Round 1 of 3")
    await open_tool(page, "Count forfeits")
    await submit(page, "Count them as forfeits")
    await expect(page.locator(".news h2")).to_have_text("Round 2 of 3")
    await expect(button(page, "Count forfeits")).to_have_count(0)
    rounds = await open_tab(page, "Rounds")
    await rounds.get_by_role("combobox").select_option("1")
    forfeit = rounds.get_by_role("listitem").filter(has_text="Di")
    await expect(forfeit).to_contain_text("Counted as a forfeit in the standings. The game itself goes on.")
    await expect(forfeit.locator(".winner")).not_to_contain_text("Di")
    await require_accessible(page)


async def test_a_disqualified_winner_gives_way_and_the_reason_is_shown(web, visitors):
    club = await started(web, ["Ana", "Bo", "Cy"], together=True)
    await club.finish()
    await club.hurry()
    page = await visitors.arrive(club.path, club.organiser)
    await expect(page.locator(".news h2")).to_have_text("Ana wins")
    dialog = await open_tool(page, "Disqualify a player")
    await dialog.get_by_role("combobox").select_option("Ana")
    await dialog.get_by_label("Reason").fill("<i>Used a solver</i>")
    await submit(page, "Disqualify")
    await expect(page.locator(".news h2")).to_have_text("Bo wins")
    await expect(page.locator(".standings tbody tr").last).to_contain_text("Anadisqualified")
    crossed = await open_tab(page, "Cross-table")
    await expect(crossed.locator("[data-result=annulled][href]")).to_have_count(4)

    own = await visitors.arrive(club.path, club.players[0])
    await expect(own.locator(".news")).to_contain_text("You are disqualified.")
    await expect(own.locator(".entrant-notes")).to_contain_text("The reason given: <i>Used a solver</i>")
    await button(own.locator(".entrant-notes"), "Report").click()
    await own.get_by_role("textbox").fill("It is not true.")
    await submit(own, "Send the report")
    await require_accessible(own)


async def test_a_guest_enters_late(web, visitors):
    club = await started(web)
    [eva] = await members(web, "Eva")
    page = await visitors.arrive(club.path, club.organiser)
    dialog = await open_tool(page, "Invite players")
    await expect(dialog).to_contain_text("meets everyone in extra rounds")
    await dialog.get_by_role("textbox").fill("Eva")
    await submit(page, "Invite")
    await expect(page.locator(".names li")).to_have_text(["Eva"])
    guest = await visitors.arrive(club.path, eva)
    await expect(guest.locator(".news")).to_contain_text("invites you to enter, though it has begun.")
    await button(guest, "Join").click()
    await expect(guest.locator(".entrant-notes")).to_contain_text("Entered after the start")
    await expect(guest.locator(".standings tbody tr")).to_have_count(5)
    await expect(guest.locator(".seat-note")).to_have_count(0)


async def test_the_organisers_change_though_answers_are_lost(web, visitors):
    visitors.excuse("ERR_|403")
    club = await Club.open(web, "swiss", [], format=2)
    _, lu, _ = await members(web, "Kim", "Lu", "Mo")
    page = await visitors.arrive(club.path, club.organiser)
    await (await open_tool(page, "Edit the description")).get_by_role("textbox").fill("Ĉiu bonvenas.")
    await submit(page, "Save")
    await (await open_tool(page, "Co-organisers")).get_by_role("textbox").fill("Kim\nLu\nMo")
    await submit(page, "Save")
    await (await open_tool(page, "Co-organisers")).get_by_role("checkbox", name="Mo").uncheck()
    await require_accessible(page)
    await submit(page, "Save")
    dialog = await open_tool(page, "Hand over")
    await dialog.get_by_role("textbox").fill("kim")
    await dialog.get_by_role("checkbox").uncheck()
    await page.route("**/organisers", losing_the_answer, times=1)
    await submit(page, "Hand over")
    await expect(page.locator(".toast")).to_have_text("Kim is now the organiser.")
    await expect(tools(page)).to_have_count(0)
    assert {"Organiser": "Kim", "Co-organisers": "Lu"}.items() <= (await facts_on(page)).items()

    helper = await visitors.arrive(club.path, lu)
    await expect(helper.locator(".described p")).to_have_text("Ĉiu bonvenas.")
    await expect(tools(helper)).to_have_text(
        ["Invite players", "Set the start time", "Edit the description", "Step down"]
    )
    await helper.route("**/organisers", losing_the_answer, times=1)
    await open_tool(helper, "Step down")
    await submit(helper, "Step down")
    await expect(tools(helper)).to_have_count(0)
    assert (await club.view())["co_organisers"] == []


async def test_an_arbiter_names_an_organiser_where_none_is_left(web, visitors):
    club, arbiter = await started(web), await arbiter_of(web)
    await web.site.pool.execute("DELETE FROM players WHERE id = $1", club.organiser.id)
    page = await visitors.arrive(club.path, arbiter)
    await (await open_tool(page, "Name an organiser")).get_by_role("textbox").fill("Bo")
    await submit(page, "Put them in charge")
    await expect(tools(page)).to_have_count(0)
    assert (await facts_on(page))["Organiser"] == "Bo"


async def test_format_1_shows_only_what_it_can_do(web, visitors):
    club = await started(web, format=1)
    page = await visitors.arrive(club.path, club.organiser)
    await expect(tools(page)).to_have_text(["Give more time", "Remove a player", "Cancel the tournament"])
    await (await open_tool(page, "Remove a player")).get_by_role("combobox").select_option("Di")
    await submit(page, "Remove")
    await expect(page.get_by_role("row", name="Di").last).to_contain_text("removed")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_press_while_the_page_catches_up_opens_its_dialog(web, visitors):
    club = await started(web)
    page, released = await visitors.arrive(club.path, club.organiser), asyncio.Event()

    async def held(route):
        await released.wait()
        await route.continue_()

    await (await open_tool(page, "Give more time")).get_by_label("Reason").fill("Easter")
    await page.route(api(club.path), held)
    await submit(page, "Add the time")
    dialog = await open_tool(page, "Give more time")
    released.set()
    await expect(dialog.get_by_label("Time to add")).to_be_visible()


async def test_a_redraw_waits_for_a_press_and_leaves_a_dialog_open(web, visitors):
    club = await Club.open(web, "swiss", ["Ana"], format=2)
    bo, cy = await members(web, "Bo", "Cy")
    page = await visitors.arrive(club.path, club.organiser)

    async def join_and_be_heard_of(player):
        await player.post(f"{club.path}/join")
        async with page.expect_request_finished(lambda it: "/away" in it.url and player.id in it.url):
            await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await page.evaluate("new Promise(resolve => setTimeout(resolve, 100))")

    await button(page, "Invite players").hover()
    await page.mouse.down()
    await join_and_be_heard_of(bo)  # This adds "Start now" before the pressed button.
    await page.mouse.up()
    await page.get_by_role("dialog").get_by_role("textbox").fill("Dan")
    await join_and_be_heard_of(cy)
    await expect(page.locator(".names li")).to_have_text(["Ana", "Bo", "Cy"])
    await expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("Dan")
