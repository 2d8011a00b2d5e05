"""A copy of the client is given a third language, as one file."""

import json
import re
import shutil
from functools import partial

import pytest
from playwright.async_api import expect

from projections.notices import KINDS
from service.web.files import FOLDER, read_client
from tests.support.browser import IN_BROWSER, button, show
from tests.support.results import beat
from tests.support.scenes import Scene

pytestmark = IN_BROWSER


@pytest.fixture
def web_settings(office):
    return office.settings


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """It has three plural forms, and here lacks the phrases for one kind of notice."""
    copy = shutil.copytree(FOLDER, tmp_path / "web")
    catalogue = json.loads((FOLDER / "languages" / "en.json").read_text())
    catalogue["language"] = {"name": 'Polski "<b>"'}
    catalogue["pages/inbox"]["title"] = "Skrzynka"
    catalogue["notices"]["game_over.won"] = "Wygrana z {people}"
    catalogue["core/time"]["minutes"] = "{n} {n|one:minuta|few:minuty|many:minut|other:minuty}"
    del catalogue["notices"]["invited"], catalogue["mail-choices"]["invited"]
    (copy / "languages" / "pl.json").write_text(json.dumps(catalogue))
    monkeypatch.setattr("service.http.routes.web.read_client", partial(read_client, copy))
    return catalogue["language"]["name"]


@pytest.mark.slow
async def test_a_third_language_is_chosen_loaded_alone_and_offered(web, visitors, polish):
    scene = Scene(web)
    ana, bo = await scene.first(), await scene.second()
    await beat(web, ana, bo)
    await bo.post("/games", {"ruleset": "classic", "invited": [ana.name]})
    page, asked = await visitors.arrive(player=ana, locale="pl-PL", timezone_id="UTC"), []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto("/inbox")
    await expect(page.locator("h1")).to_have_text("Skrzynka")
    await expect(page.locator("html")).to_have_attribute("lang", "pl")
    assert [url.rpartition("/")[2] for url in asked if "/languages/" in url] == [
        "pl.first.json",
        "pl.rest.json",
    ]

    invited, won = (await ana.get("/me/notices"))["notices"]
    await expect(page.locator(".inbox a")).to_have_text(
        [f"Unread: {invited['text']}", f"Unread: Wygrana z {bo.name}"]
    )
    month = ["sty", "lut", "mar", "kwi", "maj", "cze", "lip", "sie", "wrz", "paź", "lis", "gru"][
        int(won["at"][5:7]) - 1
    ]
    await expect(page.locator(".inbox small").last).to_contain_text(f"{month} {won['at'][:4]}")

    await show(page, "/")
    await button(page, "New game").click()
    minutes = page.locator("select[name=move_seconds]").get_by_role("option", name=re.compile("minut"))
    await expect(minutes).to_have_text(["1 minuta", "3 minuty", "10 minut"])
    await page.keyboard.press("Escape")

    await button(page, "Esperanto").click()
    await expect(page.locator("h1")).to_have_text(f"Saluton, {ana.name}")
    await button(page, "Menuo").click()
    await page.get_by_role("radio", name=polish).click()
    await expect(page.locator("html")).to_have_attribute("lang", "pl")


async def test_a_mail_choice_with_no_phrase_survives_saving(web, visitors, polish, office):
    ana = await office.subscriber(web, "Ana", "ana@example.org")
    page = await visitors.arrive("/account", ana, locale="pl")
    await expect(page.get_by_label("invited", exact=True)).to_be_checked()
    await page.get_by_label("It is my turn").uncheck()
    async with page.expect_response("**/me/mail/kinds?kinds=all"):
        await button(page, "Save my choices").click()
    assert set((await ana.get("/me/mail?kinds=all"))["kinds"]) == set(KINDS) - {"your_turn"}
