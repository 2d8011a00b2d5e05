"""Members and organisers use a league's pages: its form, its sign-up, its tables and its tools."""

import json

import pytest
from playwright.async_api import expect

from events.instant import DAY, later
from service.clock import system_clock
from service.personal_data import PersonalData
from tests.support.answers import answering, api
from tests.support.api import start_game
from tests.support.browser import DESKTOP, IN_BROWSER, button, call_module, require_accessible, show
from tests.support.disputes import dispute
from tests.support.downloads import downloaded
from tests.support.gifts import arbiter_of
from tests.support.key_pages import confirm, notes_on, signed_in
from tests.support.league_pages import division, divisions_of, expect_lineup, expect_table, sign_up
from tests.support.leagues import Secretary
from tests.support.signing import Key
from tests.support.tournament_pages import facts_on, losing_the_answer, open_tool, submit, tools
from tests.support.tournaments import members

pytestmark = IN_BROWSER

FOUR = ["Ana", "Bo", "Cy", "Di"]


async def start(league, season):
    """Gives the divisions. In their games, whoever signed up first is stronger."""
    await league.order("start", {"season": season})
    return await divisions_of(league, season)


async def play(league, season):
    divisions = await start(league, season)
    for each in divisions:
        await each.finish()
    await league.hurry()
    return divisions


async def test_a_member_finds_their_division_and_signs_up_for_the_next_season(web, visitors):
    league = await Secretary.found(web, FOUR, division_size=2, name="<b>Ligo</b>")
    await play(league, 1)
    page = await visitors.arrive("/leagues", league.players["Cy"])
    await page.get_by_role("link", name="<b>Ligo</b>").first.click()
    await expect(page.locator(".news").first).to_contain_text("You are in place 1 of division 2.")
    await expect_table(page, 1, ["Ana", "Bo▼ Relegation zone"])
    await expect_table(page, 2, ["Cy (you)▲ Promotion zone", "Di"])
    await sign_up(page, 2)
    await expect_lineup(page, "Members who have not signed up", ["Ana", "Bo", "Di"])
    assert (await signed_in(web, league.path, "MemberSignedUp"))[-1]["key"]
    await expect(tools(page)).to_have_count(0)


@pytest.mark.slow
async def test_the_form_says_what_will_happen_and_makes_one_league_though_its_answer_is_lost(web, visitors):
    visitors.excuse("ERR_")
    [ana] = await members(web, "Ana")
    page = await visitors.arrive("/leagues/new", ana, timezone_id="UTC")
    outlook = page.locator(".outlook")
    await expect(outlook).to_contain_text("In a division of 12, each member has 11 games at once.")
    await expect(outlook.locator(".notice")).to_have_count(0)
    await page.get_by_label("The first season starts on").fill("2031-03-01T18:00")
    await expect(outlook).to_contain_text(
        "ends on 26 Apr 2031, 18:00. Season 2 starts on 10 May 2031, 18:00."
    )
    await page.get_by_label("Length of a season").select_option("14 days")
    await page.get_by_label("Break between seasons").select_option("None")
    short, disputes = await outlook.locator(".notice").all_inner_texts()
    assert "At 2 days a move, allow 30 days or more" in short
    assert "a ruling may come after the promotions are fixed" in disputes
    await require_accessible(page)

    await page.get_by_label("Name", exact=True).fill("Ligo")
    await page.get_by_label("The first season starts on").fill(later(system_clock(), 3 * DAY)[:16])
    await page.route(api("/leagues"), losing_the_answer)
    await button(page, "Create the league").click()
    await expect(page.locator(".refusal")).to_contain_text("cannot be reached")
    await page.unroute(api("/leagues"))
    await page.reload()
    await button(page, "Create the league").click()
    await expect(page.locator(".sign-up")).to_contain_text("You have signed up.")
    facts = await facts_on(page)
    assert (facts["Length of a season"], facts["Break between seasons"]) == ("14 days", "None")
    assert facts["Clock"] == "2 days a move + 3 days in the bank"
    assert len((await web.get("/leagues"))["leagues"]) == 1


@pytest.mark.slow
async def test_a_ruling_after_the_promotions_changes_the_table_and_not_who_went_up(web, visitors):
    league = await Secretary.found(web, FOUR, division_size=2)
    _, lower = await play(league, 1)
    table = lower.table((await lower.view())["rounds"][0]["tables"][0])
    loser = table.players.index(league.players["Di"])
    path, _ = await dispute(table, seat=loser)
    await league.sign_up(*FOUR)
    page = await visitors.arrive(league.path, league.organiser, DESKTOP)
    await expect(division(page, 2)).to_contain_text("1 game waits for a ruling")
    dialog = await open_tool(page, "Start now")
    await expect(dialog).to_contain_text("1 game is still disputed, and a later ruling will move nobody.")
    await submit(page, "Start season 2")
    await expect(division(page, 1)).to_contain_text("Came up: Cy.")

    arbiter = await arbiter_of(web)
    ruling = {"outcome": "changed", "winners": [loser], "reason": "Cy had help."}
    await arbiter.post(f"{path}/ruling", ruling)
    await page.get_by_role("link", name="Season 1").click()
    await expect_table(page, 2, ["Di", "Cy▲ Went up"])
    await expect(division(page, 2)).to_contain_text("This table has changed since season 2 started.")
    await expect(division(page, 1).locator(".notice")).to_have_count(0)
    await expect(page.locator(".certainty .badge")).to_have_text("Promotions fixed")
    await require_accessible(page)


@pytest.mark.slow
async def test_newcomers_are_ordered_by_rating_and_by_hand_though_one_withdraws(web, visitors):
    league = await Secretary.found(web, [*FOUR, "Ed"], division_size=2)
    cy, di = league.players["Cy"], league.players["Di"]
    table = await start_game(web, players=[cy, di])
    await table.play(4)
    await table.surrender(0)
    await league.hurry()
    page = await visitors.arrive(league.path, league.organiser)
    dialog = await open_tool(page, "Order the newcomers")
    await button(dialog, "Order by rating").click()
    await expect(dialog.locator("bdi")).to_have_text(["Di", "Cy", "Ana", "Bo", "Ed"])
    await dialog.get_by_label("Place of Ed").focus()
    await dialog.get_by_label("Place of Ed").select_option(label="2")
    await expect(dialog.locator("bdi")).to_have_text(["Di", "Ed", "Cy", "Ana", "Bo"])
    await expect(dialog.get_by_label("Place of Ed")).to_be_focused()
    await require_accessible(page)
    await league.players["Ana"].post(f"{league.path}/withdraw")
    await submit(page, "Save the order")
    await expect_lineup(page, "Would be in division 1", ["Di", "Ed"])
    await expect_lineup(page, "Would be in division 2", ["Cy", "Bo"])


@pytest.mark.slow
async def test_a_lock_lasts_for_one_season_and_reaches_the_division(web, visitors, tmp_path):
    league, key = await Secretary.found(web, ["Bo", "Cy"]), Key()
    [ana] = await members(web, "Ana")
    page = await visitors.arrive(league.path, ana, key=key, locks=True)
    await sign_up(page, 1)
    elsewhere = await visitors.arrive(league.path, ana)
    await expect(notes_on(elsewhere).last).to_contain_text("locked")
    await confirm(page, "Withdraw")
    await sign_up(page, 1)
    [first] = await start(league, 1)
    assert [it.get("locked_to") for it in (await first.view())["entrants"]] == [None, None, key.public]

    await elsewhere.reload()
    await sign_up(elsewhere, 2)
    assert [it["locked_to"] for it in (await league.view())["sign_ups"]] == [None]
    await show(page, first.path)
    await confirm(page, "Withdraw")
    await expect(page.locator(".news")).to_contain_text("You have withdrawn.")
    assert [it["key"] for it in await signed_in(web, first.path, "EntrantWithdrew")] == [key.public]
    await expect(notes_on(page)).to_have_count(0)

    await show(page, league.path)
    record = json.loads((await downloaded(button(page, "Record"), tmp_path)).read_text())
    assert len(record["receipts"]) == 3


@pytest.mark.slow
async def test_a_division_that_drops_the_lock_of_a_sign_up_is_noticed(web, visitors):
    league = await Secretary.found(web, ["Bo"])
    [ana] = await members(web, "Ana")
    page = await visitors.arrive(league.path, ana, key=Key(), locks=True)
    await sign_up(page, 1)
    [first] = await start(league, 1)
    record = await web.get(f"{first.path}/record")
    for entry in record["events"]:
        entry["event"]["data"].pop("key", None)
    await page.route(api(f"{first.path}/record"), answering(record))
    for path in league.path, first.path:
        await show(page, path)
        await expect(notes_on(page)).to_contain_text("has not locked your entry in your division")

    game = f"/games/{(await first.view())['rounds'][0]['games'][0]}"
    party = await call_module(page, "signing/actions.js", "partyAt", game, ana.id)
    assert await call_module(page, "signing/paired-seats.js", "lacksEntrysLock", party) is False
    for entry in party["entries"]:
        entry["event"]["data"].pop("key", None)
    assert await call_module(page, "signing/paired-seats.js", "lacksEntrysLock", party) is True


@pytest.mark.slow
async def test_a_sign_up_whose_answer_was_lost_is_not_sent_again_for_the_next_season(web, visitors):
    visitors.excuse("ERR_")
    league = await Secretary.found(web, ["Bo"])
    [ana] = await members(web, "Ana")
    page = await visitors.arrive(None, ana)
    await page.add_init_script("delete Crypto.prototype.subtle")  # So it is unsigned, as over plain HTTP.
    await page.goto(league.path)
    await page.route("**/join", losing_the_answer)
    await button(page, "Sign up for season 1").click()
    await expect(page.locator(".toast")).to_contain_text("cannot be reached")
    await page.goto("about:blank")
    await page.unroute("**/join")
    await start(league, 1)
    await page.goto(league.path)
    await expect(page.locator(".sign-up")).to_contain_text("You have not signed up.")
    party = await call_module(page, "signing/actions.js", "partyAt", league.path, ana.id)
    await call_module(page, "signing/delivery.js", "fetchLostReceipts", party)
    assert (await league.view())["sign_ups"] == []


@pytest.mark.slow
async def test_home_reminds_and_a_profile_lists_the_seasons(web, visitors):
    league = await Secretary.found(web, FOUR, division_size=2)
    await play(league, 1)
    await league.sign_up(*FOUR)
    await start(league, 2)
    [ed] = await members(web, "Ed")
    await league.order("invite", {"invited": ["Ed"]})
    page = await visitors.arrive("/", league.players["Cy"])
    reminders = page.locator(".shelf", has_text="Leagues that wait for you")
    await expect(reminders).to_contain_text("Sign up to keep your placeSeason 3 starts on")
    await require_accessible(page)
    await show(page, "/players/Cy")
    seasons = page.locator(".shelf", has_text="League seasons").get_by_role("listitem")
    await expect(seasons.filter(has_text="Season 1, division 2")).to_contain_text("Place 1 of 2▲ Went up")
    await expect(seasons).to_have_count(2)

    guest = await visitors.arrive("/", ed)
    await expect(guest.get_by_text("You are invited to sign up")).to_be_visible()
    await button(guest, "Hide this reminder for Ligo").click()
    await expect(guest.get_by_text("Leagues that wait for you")).to_have_count(0)


@pytest.mark.slow
async def test_a_removed_member_and_an_outsider_are_told_why_they_cannot_sign_up(web, visitors):
    league = await Secretary.found(web, [], invitation_only=True)
    ana, bo = await members(web, "Ana", "Bo")
    await league.order("invite", {"invited": ["Ana"]})
    await league.order("remove", {"player": "Ana"})
    for player, why in (ana, "You have been removed"), (bo, "Only those whom"), (None, "Only those whom"):
        page = await visitors.arrive(league.path, player)
        await expect(page.locator(".sign-up")).to_contain_text(why)
        await expect(button(page, "Sign up for season 1")).to_have_count(0)


@pytest.mark.slow
async def test_a_press_for_a_season_that_has_just_started_signs_nobody_up_for_the_next(web, visitors):
    league = await Secretary.found(web, ["Bo", "Cy"])
    [ana] = await members(web, "Ana")
    page = await visitors.arrive(None, ana)
    await page.route(api(league.path), answering(await league.view()))
    await page.goto(league.path)
    await start(league, 1)
    await button(page, "Sign up for season 1").click()
    await expect(page.locator(".toast")).to_have_text("The next season is now number 2.")
    assert (await league.view())["sign_ups"] == []


@pytest.mark.slow
async def test_a_co_organiser_describes_the_league_and_a_member_reports_the_text(web, visitors):
    league = await Secretary.found(web, ["Ana", "Bo"])
    page = await visitors.arrive(league.path, league.organiser)
    await (await open_tool(page, "Co-organisers")).get_by_role("textbox").fill("Ana")
    await submit(page, "Save")
    await expect(page.locator(".terms-of")).to_contain_text("Co-organisersAna")

    deputy = await visitors.arrive(league.path, league.players["Ana"])
    await (await open_tool(deputy, "Edit the description")).get_by_role("textbox").fill("<i>Bonvenon</i>")
    await submit(deputy, "Save")
    assert {"Step down", "Hand over", "Close the league"} & {*await tools(deputy).all_inner_texts()} == {
        "Step down"
    }

    member = await visitors.arrive(league.path, league.players["Bo"])
    await expect(member.locator(".described p")).to_have_text("<i>Bonvenon</i>")
    await button(member.locator(".described"), "Report").click()
    await member.get_by_role("dialog").get_by_role("textbox").fill("Rude.")
    await submit(member, "Send the report")
    assert await web.site.pool.fetchval("SELECT count(*) FROM reports") == 1


@pytest.mark.slow
async def test_an_arbiter_names_an_organiser_when_none_is_left(web, visitors):
    league, arbiter = await Secretary.found(web, ["Ana", "Bo"]), await arbiter_of(web)
    await web.app[PersonalData].erase_all(league.organiser.id)
    page = await visitors.arrive(league.path, arbiter)
    await (await open_tool(page, "Name an organiser")).get_by_role("textbox").fill("Bo")
    await submit(page, "Put them in charge")
    await expect(tools(page)).to_have_count(0)
    assert (await facts_on(page))["Organiser"] == "Bo"


@pytest.mark.slow
async def test_zones_wait_for_a_result_and_a_disqualified_member_is_told_so(web, visitors):
    league = await Secretary.found(web, [*FOUR, "Ed", "Fay"], division_size=3)
    top, _ = await start(league, 1)
    await top.order("disqualify", {"player": "Ana", "reason": "An engine"})
    page = await visitors.arrive(league.path, league.players["Ana"])
    await expect(page.locator(".news").first).to_contain_text("You are disqualified from division 1.")
    await expect(division(page, 2)).to_contain_text("Fay")
    await expect(division(page, 2)).not_to_contain_text("zone")
