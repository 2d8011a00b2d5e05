import pytest
from playwright.async_api import expect

from events.instant import MINUTE
from tests.support.api import eventually, start_game
from tests.support.browser import IN_BROWSER, require_accessible, show

pytestmark = IN_BROWSER


@pytest.mark.slow
async def test_time_given_back_is_shown_at_the_board_and_in_the_inbox(web, visitors):
    visitors.excuse("ERR_|WebSocket|503")
    table = await start_game(web)
    mover, other = await table.movers()
    page = await visitors.arrive(table.path, table.players[other])
    await expect(page.get_by_text("No move has been made yet.")).to_be_attached()
    await eventually(lambda: web.site.pool.fetchval("SELECT count(*) FROM uptime"))
    await web.stop()
    await web.start(days_later=3, forgive_outages=MINUTE)

    note = page.get_by_role("status").filter(has_text="Deadline extended to")
    await note.click()
    await expect(note.get_by_text("The server had an outage from")).to_be_visible()
    await require_accessible(page)
    await show(page, "/inbox")
    row = page.get_by_role("listitem").filter(has_text=f"your game with {table.players[mover].name}")
    await expect(row).to_contain_text("That time is given back.")

    await show(page, table.path)
    await expect(note).to_be_visible()
    await table.act(type="pass")
    await expect(note).to_have_count(0)
    await page.get_by_text("1 extended deadline").click()
    await expect(page.get_by_text("The server had an outage from")).to_be_visible()
