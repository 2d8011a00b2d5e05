"""Declining invitations in the browser."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import IN_BROWSER, button, require_accessible
from tests.support.tournaments import members

pytestmark = IN_BROWSER


@pytest.mark.slow
async def test_home_declines_each_invitation_even_if_an_answer_is_lost(web, visitors):
    ana, host = await members(web, "Ana", "<i>Boris")
    game = await host.post("/games", {"ruleset": "vortludo", "invited": ["Ana"], "bank_seconds": 900})
    terms = {"name": "<u>Cup", "ruleset": "classic", "system": "swiss", "invited": ["Ana"]}
    await host.post("/tournaments", terms)
    page = await visitors.arrive("/", ana)
    to_game, to_cup = (page.get_by_role("listitem").filter(has_text=it) for it in ("invites you", "<u>Cup"))
    await expect(to_game).to_contain_text("15 minutes in the bank")
    await expect(page.locator(".bell")).to_have_accessible_name("Inbox, 2 unread")
    await require_accessible(page)

    async def lose_answer(route):
        await route.fetch()
        await route.abort()

    visitors.excuse("ERR_FAILED")
    await page.route("**/decline", lose_answer, times=1)
    for invitation in to_game, to_cup:
        await button(invitation, "Decline").click()
        await expect(invitation).to_have_count(0)
    await expect(page.get_by_role("link", name=re.compile(r"\d waiting"))).to_have_count(0)
    await expect(page.locator(".bell")).to_have_accessible_name("Inbox")
    notices = (await host.get("/me/notices?kinds=all"))["notices"]
    assert [notice["kind"] for notice in notices] == ["invitation_declined"] * 2

    hosts_page = await visitors.arrive(f"/games/{game['id']}", host)
    await expect(hosts_page.locator(".declined")).to_contain_text(
        "has declined the invitation. The game cannot start"
    )
