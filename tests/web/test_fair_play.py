"""The arbiters' page of one player's fair play."""

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import IN_BROWSER, require_accessible
from tests.support.disputes import appoint
from tests.support.tournaments import members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_an_arbiter_sees_the_figures_arrive_and_a_player_is_refused(web, visitors):
    name = "<b>a/b?" + "W" * 33
    suspect, rival = await members(web, name, "Ben")
    arbiter = await appoint(web, "Judge")
    for ruleset in ("vortludo", "vortludo", "classic"):
        table = await start_game(web, ruleset, players=[suspect, rival])
        await table.play(8)
        await table.surrender(1)

    page = await visitors.arrive(f"/fair-play/{suspect.id}", arbiter)
    status = page.locator("main").get_by_role("status")
    await expect(status).to_contain_text(
        "Games not yet counted: 3 of this player's, and 0 of other players'."
    )
    await expect(status).to_be_hidden()
    await expect(page.locator("h1")).to_have_text(f"Fair play: {name}")
    await expect(page.locator("h2")).to_have_text(["Vortludo", "Classic", "What this cannot show"])
    bots = [f"Bot, level {level}" for level in range(1, 6)]
    tables = 5  # Classic has none for hidden bonuses.
    await expect(page.locator("td:first-child")).to_have_text(
        ["This player", "Other players", *bots] * tables
    )
    await expect(page.locator("main")).to_contain_text("These rules hide no bonuses")
    await expect(page.locator("main")).to_contain_text("this interval takes each turn as independent")
    rulings = page.get_by_role("link", name="Rule on their games")
    await expect(rulings).to_have_attribute("href", f"/rulings/{suspect.id}")
    await require_accessible(page)

    visitors.excuse("403")
    refused = await visitors.arrive(f"/fair-play/{suspect.id}", rival)
    await expect(refused.locator("main")).to_contain_text("Only an arbiter can do that.")
    await expect(refused.locator("table")).to_have_count(0)
