"""What the API gives in place of an erased name or text is shown in the reader's language."""

import pytest
from playwright.async_api import expect

from service.accounts.recovery import change_password
from tests.support.api import PASSWORD
from tests.support.browser import IN_BROWSER, show
from tests.support.disputes import dispute
from tests.support.leagues import Secretary
from tests.support.results import beat

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_no_page_in_esperanto_shows_the_english_word(web, visitors):
    league = await Secretary.found(web, ["Ana", "Bo"], description="Ĉiuj bonvenas")
    ana, gone = league.players["Ana"], league.organiser
    table = await beat(web, ana, gone)
    await dispute(table, seat=1)
    terms = {"name": "Cup", "ruleset": "vortludo", "system": "swiss"}
    cup = f"/tournaments/{(await gone.post('/tournaments', {**terms, 'invited': ['Ana', 'Bo']}))['id']}"
    for player in league.players.values():
        await player.post(f"{cup}/join")
    await gone.post(f"{cup}/start")
    await change_password(web.site.pool, gone.id, PASSWORD, gone.token)
    await gone.post("/me/erase", {"password": PASSWORD})
    assert (await web.get(cup))["name"] == "(erased)"

    page = await visitors.arrive("/rules", ana, locale="eo")
    lists = "/", "/inbox", "/players/Ana", "/tournaments?status=playing"
    for path in (*lists, table.path, f"/disputes/{table.id}/1", cup, league.path):
        await show(page, path)
        await expect(page.locator("main")).to_contain_text("(forviŝita)")
        assert "(erased)" not in await page.content(), path
