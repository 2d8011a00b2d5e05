"""Reads and uses a league's page."""

from playwright.async_api import expect

from tests.support.browser import button
from tests.support.tournaments import Club


async def divisions_of(league, season):
    """In their games, whoever signed up first is stronger."""
    await league.hurry()
    found = (await league.season(season))["divisions"]
    return [
        Club(league.server, league.organiser, [*league.players.values()], it["tournament"]) for it in found
    ]


def division(page, number):
    return page.locator(f"#division-{number}")


async def expect_table(page, number, rows):
    """Each row is a name, with the marks under it."""
    await expect(division(page, number).locator("td:nth-child(2)")).to_have_text(rows)


async def expect_lineup(page, title, names):
    await expect(page.get_by_role("region", name=title, exact=True).get_by_role("listitem")).to_have_text(
        names
    )


async def sign_up(page, season):
    await button(page, f"Sign up for season {season}").click()
    await expect(page.locator(".sign-up")).to_contain_text("You have signed up.")
