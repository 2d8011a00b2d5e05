"""The form offers a tournament's fairer terms, and creates it once."""

import pytest
from playwright.async_api import expect

from events.instant import DAY, HOUR, later
from service.clock import system_clock
from tests.support.answers import api
from tests.support.browser import IN_BROWSER, button, require_accessible
from tests.support.tournament_pages import facts_on, losing_the_answer, open_tool
from tests.support.tournaments import members

pytestmark = [IN_BROWSER, pytest.mark.slow]

CREATE = "Create the tournament"


async def named_form(visitors, organiser, **options):
    page = await visitors.arrive("/tournaments/new", organiser, **options)
    await page.get_by_label("Name", exact=True).fill("Aŭtuno")
    return page


async def created(web, page):
    await expect(page.locator("h1")).to_have_text("Aŭtuno")
    [listed] = (await web.get("/tournaments"))["tournaments"]
    return await web.get(f"/tournaments/{listed['id']}")


async def test_a_name_is_enough_for_the_fairer_terms(web, visitors):
    [olga] = await members(web, "Olga")
    page = await named_form(visitors, olga)
    await button(page, CREATE).click()
    wanted = {
        "format": 2,
        "move_seconds": 2 * DAY,
        "bank_seconds": 3 * DAY,
        "firsts": "balanced",
        "forfeit_spread": 50,
        "rated": True,
        "rate_unplayed": False,
        "round_seconds": 30 * DAY,
        "ends": None,
        "cycles": 1,
        "description": None,
        "entrant_count": 1,
    }
    assert wanted.items() <= (await created(web, page)).items()
    shown = {
        "Time bank": "3 days",
        "Time for each round": "30 days",
        "First moves": "Shared evenly",
        "Least spread for a forfeit": "50",
    }
    assert shown.items() <= (await facts_on(page)).items()
    await expect(page.locator("main")).to_contain_text("the higher score wins an unfinished game")
    await expect(page.locator("main")).to_contain_text("A game is rated unless its loser never moved.")


async def test_every_folded_term_is_sent_and_outlasts_a_reload(web, visitors):
    olga, _ = await members(web, "Olga", "Kim")
    page = await named_form(visitors, olga, timezone_id="UTC")
    day, text = later(system_clock(), 40 * DAY)[:10], "<b>Bonvenon!</b>\nhttps://example.org"
    await page.get_by_label("Everyone meets").select_option("Twice")
    await expect(page.locator("form")).to_contain_text("That makes 6 rounds for 4 entrants, and 14 for 8.")
    for summary in await page.locator("summary").all():
        await summary.click()
    await page.get_by_label("Time for each move").select_option("10 minutes")
    await expect(page.get_by_label("Time for each round")).to_have_value(str(3 * HOUR))
    await page.get_by_label("Time bank").select_option("1 day")
    await page.get_by_role("radio", name="End time").check()
    await page.get_by_label("It ends on").fill(f"{day}T18:00")
    await page.get_by_label("Share the first moves evenly").uncheck()
    await page.get_by_label("The games are rated").uncheck()
    await page.get_by_label("Least spread").fill("2000")
    await page.get_by_role("textbox", name="Description").fill(text)
    await page.get_by_label("Co-organisers to add").fill("kim\n")
    await require_accessible(page)

    await page.reload()
    await button(page, CREATE).click()
    await expect(page.get_by_label("Least spread")).to_be_focused()
    await page.get_by_label("Least spread").fill("0")
    await button(page, CREATE).click()
    view = await created(web, page)
    wanted = {
        "cycles": 2,
        "move_seconds": 600,
        "bank_seconds": DAY,
        "round_seconds": None,
        "ends": f"{day}T18:00:00.000Z",
        "firsts": "drawn",
        "rated": False,
        "forfeit_spread": 0,
        "description": text,
    }
    assert wanted.items() <= view.items()
    assert await page.locator(".described p").inner_text() == text
    assert {"Co-organisers": "Kim", "Everyone meets": "Twice"}.items() <= (await facts_on(page)).items()
    await expect(page.locator("main")).to_contain_text("No game is rated.")
    await page.goto("/tournaments/new")
    await expect(page.get_by_label("Name", exact=True)).to_have_value("")


async def create_unanswered(page):
    await page.route(api("/tournaments"), losing_the_answer)
    await button(page, CREATE).click()
    await expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    await page.unroute(api("/tournaments"))


@pytest.mark.parametrize("reloads", [False, True])
async def test_creating_again_after_a_lost_answer_makes_no_second_tournament(web, visitors, reloads):
    visitors.excuse("ERR_")
    page = await named_form(visitors, *await members(web, "Olga"))
    await create_unanswered(page)
    if reloads:
        await page.reload()
    await button(page, CREATE).click()
    assert (await created(web, page))["entrant_count"] == 1


async def test_other_terms_after_a_lost_answer_make_a_second_only_on_purpose(web, visitors):
    visitors.excuse("ERR_|422")
    page = await named_form(visitors, *await members(web, "Olga"))
    await create_unanswered(page)
    await page.get_by_label("Name", exact=True).fill("Vintro")
    await button(page, CREATE).click()
    await expect(page.locator(".notice")).to_contain_text("Your earlier try did create a tournament")
    assert len((await web.get("/tournaments"))["tournaments"]) == 1
    await button(page, CREATE).click()
    await expect(page.locator("h1")).to_have_text("Vintro")
    assert [it["name"] for it in (await web.get("/tournaments"))["tournaments"]] == ["Vintro", "Aŭtuno"]


async def test_fewer_rounds_than_were_asked_for_are_announced(web, visitors):
    olga, *others = await members(web, "Olga", "Ana", "Bo", "Cy")
    page = await named_form(visitors, olga)
    await page.get_by_role("radio", name="Swiss").check()
    await page.get_by_role("combobox", name="Rounds").select_option("6")
    await expect(page.locator("form")).to_contain_text("At most 6.")
    await button(page, CREATE).click()
    view = await created(web, page)
    for player in others:
        await player.post(f"/tournaments/{view['id']}/join")
    await page.reload()
    assert (await facts_on(page))["Rounds"] == "3, as entries stand"
    await expect(await open_tool(page, "Start now")).to_contain_text(
        "It starts with 4 entrants, and will have 3 rounds. That is fewer than the 6 rounds asked for"
    )


@pytest.mark.slow
async def test_rounds_start_at_once_for_a_slow_clock_unless_the_organiser_has_chosen(web, visitors):
    page = await named_form(visitors, *await members(web, "Olga"))
    rounds, pace = page.get_by_role("combobox", name="Rounds"), page.get_by_label("Time for each move")
    await expect(rounds).to_have_value("yes")
    await pace.select_option("10 minutes")
    await expect(rounds).to_have_value("")
    await rounds.select_option("All at once")
    await pace.select_option("3 minutes")
    await expect(rounds).to_have_value("yes")
