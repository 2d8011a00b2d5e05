"""A game's page and the inbox say how a game counts in its tournament, and that it goes on."""

import pytest
from playwright.async_api import expect

from events.instant import DAY, later
from service.clock import system_clock
from tests.support.browser import IN_BROWSER, require_accessible
from tests.support.gifts import paired
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]

RATED = "The game itself goes on and is still rated, and the clocks still run."


async def test_the_limit_is_foretold_and_then_its_decisions_are_told(web, visitors):
    club = await Club.open(web, "round-robin", "ABC", together=True, round_seconds=DAY, bank_seconds=DAY)
    await club.order("start")
    table = (await club.running())[0]
    page = await visitors.arrive(table.path, table.players[0])
    await expect(page.locator(".counting")).to_contain_text("the higher score wins it in the standings")
    await expect(page.locator(".terms")).to_contain_text("Printempo, round 1 · Time limit:")
    await expect(page.locator(".seat .state .icon")).to_be_visible()
    await expect(page.locator(".seat .bank .icon")).to_be_hidden()
    await page.goto("about:blank")
    await web.stop()
    await web.start(days_later=2.5)
    await club.hurry()
    await page.goto(table.path)
    await expect(page.locator(".counting")).to_contain_text(f"as a draw, by the scores at the limit. {RATED}")
    await expect(page.locator(".terms")).not_to_contain_text("Time limit")
    await require_accessible(page)
    await page.goto("/inbox")
    await expect(page.locator(".inbox li", has_text="Time is up")).to_contain_text(
        "0 won, 2 drawn and 0 lostThe games themselves go on, and your clock still runs."
    )
    await page.goto(club.path)
    await expect(page.locator(".certainty").first).to_contain_text("are still being played")


async def test_the_running_mark_moves_to_the_bank(web, visitors):
    _, table = await paired(web, move_seconds=10, bank_seconds=DAY)
    page = await visitors.arrive(table.path)
    await expect(page.locator(".seat .bank .icon")).to_be_visible(timeout=15_000)
    await expect(page.locator(".seat .state .icon")).to_be_hidden()


async def test_a_forfeit_and_an_annulment_are_shown_on_the_game(web, visitors):
    club, table = await paired(web, rated=False)
    await club.order("remove", {"player": "Ana"})
    await club.order("forfeit", {"player": "Ana"})
    page = await visitors.arrive(table.path, club.players[1])
    note = page.locator(".counting")
    await expect(note).to_contain_text("a win for Bo, by forfeit. The game itself goes on, and the clocks")
    await club.order("disqualify", {"player": "Ana", "reason": "An engine"})
    await page.reload()
    await expect(note).to_contain_text("This game is annulled in the standings of Printempo")
    await table.surrender(0)
    await expect(note).not_to_contain_text("goes on")


async def test_the_inbox_tells_of_a_holiday(web, visitors):
    club, _ = await paired(web)
    await club.players[0].send("PUT", "/me/away", {"until": later(system_clock(), 8 * DAY)})
    page = await visitors.arrive("/inbox", club.organiser, locale="eo")
    await expect(page.locator(".inbox li").first).to_contain_text("Ana, kiu ludas en Printempo, forestas ĝis")


async def test_a_long_name_fits_a_phone(web, visitors):
    _, table = await paired(web, name="Ŝ" * 100, round_seconds=DAY)
    page = await visitors.arrive(table.path, table.players[0])
    await expect(page.locator(".counting")).to_contain_text("Ŝ" * 100)
    for part in (".counting p", ".terms"):
        assert await page.locator(part).evaluate("it => it.scrollWidth <= innerWidth")


async def test_the_inbox_says_that_an_invitation_has_lapsed(web, visitors):
    [guest] = await members(web, "Guest")
    club = await Club.open(web, "swiss", "AB", invited=["Guest"], invitation_only=False)
    await club.order("start")
    page = await visitors.arrive("/inbox", guest)
    await expect(page.locator(".inbox li")).to_contain_text("That invitation is no longer open")
