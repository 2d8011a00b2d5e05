"""An organiser reads what erasing their account will do to each tournament."""

import pytest
from playwright.async_api import expect

from tests.support.browser import IN_BROWSER

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_the_dialog_foretells_each_tournaments_fate_and_leads_to_it(web, visitors):
    ana, ben = [await web.sign_up(name) for name in ("Ana", "Ben")]
    for name, terms in (
        ("Old <b>cup</b>", {}),
        ("Open", {"format": 2}),
        ("Shared", {"co_organisers": ["Ben"]}),
    ):
        made = await ana.post(
            "/tournaments", {"name": name, "ruleset": "vortludo", "system": "swiss", **terms}
        )
        await ben.post(f"/tournaments/{made['id']}/join")
    page = await visitors.arrive("/account", ana)
    await page.get_by_role("button", name="Erase my account").click()
    listed = page.get_by_role("dialog").get_by_role("listitem")
    await expect(listed).to_contain_text(
        [
            "takes over",
            "Open: It is cancelled. What you wrote of its name and description stays",
            "Old <b>cup</b>: It is cancelled.",
        ]
    )
    await listed.first.get_by_role("link", name="Hand it over").click()
    await expect(page.get_by_role("heading", name="Shared")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_have_count(0)
