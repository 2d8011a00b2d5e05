"""Leaderboards, profiles and the inbox."""

import re

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import DESKTOP, IN_BROWSER, button, letters_on, open_tab, require_accessible
from tests.support.results import beat
from tests.support.tournaments import Club, members

pytestmark = IN_BROWSER

AWKWARD = "<b>a/b?c#d%20{e}"


@pytest.mark.slow
async def test_a_leaderboard_leads_to_a_profile_and_that_to_a_challenge(web, visitors):
    ana, rival, novice = await members(web, "Ana", AWKWARD, "W" * 40)
    played = await start_game(web, "classic", players=[rival, ana], rated=False)
    await played.play(4)
    await played.surrender(1)
    await beat(web, rival, novice)
    for _ in range(9):
        await (await start_game(web, players=[rival, ana])).surrender(1)

    page = await visitors.arrive("/leaderboards", ana)
    await expect(page.locator("tbody a")).to_have_text([AWKWARD, novice.name, "Ana (you)"])
    await expect(page.locator("tbody .rating").first).to_have_text(re.compile(r"^\d+$"))
    await expect(page.locator("tbody .rating").nth(1)).to_have_text("1421?, provisional")
    await require_accessible(page)

    await page.get_by_role("link", name=AWKWARD).click()
    await expect(page.locator("h1")).to_have_text(AWKWARD)
    await page.reload()
    await expect(page.locator("main")).to_contain_text(f"You against {AWKWARD}: 0 won, 0 drawn, 10 lost.")
    await expect(page.get_by_role("row", name="Ana").get_by_role("cell")).to_have_text(
        ["Ana (you)", "10", "0", "0"]
    )
    chart = page.get_by_role("img", name="The rating over 10 games: from 1500 to")
    await chart.hover(position={"x": 20, "y": 40})
    await expect(page.locator("figcaption")).to_contain_text("1579 (+79) after game 1,")
    finished = page.locator(".shelf", has_text="Finished games").get_by_role("listitem")
    await expect(finished).to_have_count(10)
    await expect(finished.last).to_contain_text("Won +79")
    await require_accessible(page)
    await button(page, "Show more").press("Enter")
    await expect(finished.nth(10).get_by_role("link")).to_be_focused()

    [best] = (await web.get(f"/players/{rival.id}"))["best_plays"]["classic"]
    then = await web.get(f"{played.path}?seq={best['seq']}")
    await (await open_tab(page, "Classic Unrated")).get_by_role("link", name=best["words"][0]).click()
    await expect(page.get_by_role("grid")).to_be_visible()
    await expect(page).to_have_url(re.compile(f"{played.path}[?]move=[1-4]$"))
    await expect(page.locator(".count")).to_have_text(f"{page.url[-1]} / 5")
    assert (await letters_on(page)).keys() == {tile["square"] for tile in then["board"]}

    await page.go_back()
    await button(page, "Challenge").click()
    await button(page, "Start the game").click()
    await expect(page).to_have_url(re.compile("/games/"))
    [invitation] = (await rival.get("/me"))["invitations"]
    assert (invitation["creator"]["name"], invitation["rated"]) == ("Ana", True)


async def test_the_header_counts_unread_notices_until_they_are_seen(web, visitors):
    ana, boris = await members(web, "Ana", "<i>Boris")
    await beat(web, boris, ana)
    won = await beat(web, ana, boris)
    terms = {"name": "<u>Cup", "ruleset": "classic", "system": "swiss", "invited": ["Ana"]}
    await boris.post("/tournaments", terms)
    page = await visitors.arrive("/inbox", ana, DESKTOP, color_scheme="dark")
    bell, notices = page.locator(".bell"), page.locator(".inbox a")
    await expect(bell).to_have_accessible_name("Inbox, 3 unread")
    await expect(notices).to_have_text(
        [
            "Unread: <i>Boris invites you to the tournament <u>Cup",
            "Unread: You won against <i>Boris",
            "Unread: You lost your game with <i>Boris",
        ]
    )
    await require_accessible(page)
    await notices.first.click()
    await expect(page.locator("h1")).to_have_text("<u>Cup")
    await expect(bell).to_have_accessible_name("Inbox, 2 unread")

    async with page.expect_response("**/me/notices/read"):
        await page.goto(won.path)
    await boris.post("/games", {"ruleset": "vortludo", "invited": ["Ana"]})
    await expect(page.get_by_role("link", name="1 waiting")).to_be_visible()
    await expect(bell).to_have_accessible_name("Inbox, 2 unread")
    await bell.click()
    await expect(page.locator(".unread a")).to_have_text([re.compile("to a game"), re.compile("You lost")])
    await button(page, "Mark all as read").click()
    await expect(bell).to_have_accessible_name("Inbox")
    await expect(page.locator(".unread")).to_have_count(0)
    assert (await ana.get("/me/notices"))["unread"] == 0


@pytest.mark.slow
async def test_a_profile_shows_its_places_and_says_which_games_are_unrated(web, visitors):
    club = await Club.open(web, "round-robin", "AB")
    await club.order("start")
    await club.hurry()
    await club.finish()
    await club.hurry()
    await beat(web, *club.players, rated=False)
    page = await visitors.arrive("/players/B")
    await expect(page.locator(".records")).to_contain_text("These figures include 1 unrated game.")
    await expect(page.locator(".tally div", has_text="Best score").locator("dd")).to_have_text("–")
    await expect(page.get_by_role("listitem").filter(has_text="unrated")).to_have_count(1)
    await expect(page.get_by_role("listitem").filter(has_text="Printempo")).to_contain_text("Place 2 of 2")
    await require_accessible(page)
    await page.get_by_role("link", name="Place 2 on the leaderboard").click()
    await expect(page.get_by_role("row", name="1421").get_by_role("cell").first).to_have_text("2")
