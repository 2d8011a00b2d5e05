"""Every page is visited, on a phone, and checked by axe."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import IN_BROWSER, button, letters_on, open_tab, require_accessible, show
from tests.support.commands import run
from tests.support.deals import dealt_game
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.downloads import downloaded
from tests.support.scenes import Scene

pytestmark = IN_BROWSER


async def test_the_pages_in_english_by_day(web, visitors, tmp_path):
    players = [await web.sign_up("W" * 40), await web.sign_up("Ŝiŝo")]
    playing, ended = [await dealt_game(web, name, players) for name in ("vortludo", "classic")]
    await playing.play(1)
    await ended.play(2)
    page = await visitors.arrive(ended.path, players[0])
    await button(page, "Surrender").click()
    await button(page.get_by_role("dialog"), "Surrender").click()

    analysis = await open_tab(page, "Analysis")
    best = (await web.get(f"{ended.path}/analysis"))["turns"][0]["best"][0]
    await button(page, "To the start").click()
    await button(page, "Next move").click()
    await analysis.locator(".plays button").first.click()
    assert await letters_on(page) == {tile["square"]: tile["letter"] for tile in best["tiles"]}
    await require_accessible(page)

    gcg, record = [
        await downloaded(button(page.locator(".offer"), name), tmp_path)
        for name in ("GCG", "Download the record")
    ]
    assert "#player1" in gcg.read_text()
    assert len(json.loads(record.read_text())["receipts"]) == 1
    assert run("verify", record).exit_code == 0

    await page.goto(f"{ended.path}#1")
    await expect(page.locator(".count")).to_have_text("1 / 3")
    await button(page, "Play the moves").click()
    await expect(page.locator(".count")).to_have_text("3 / 3")

    await page.get_by_role("link", name="Vortejo").click()
    await expect(page.get_by_role("heading", name="Your finished games")).to_be_visible()
    await require_accessible(page)
    await button(page, "New game").click()
    await require_accessible(page)

    await page.get_by_role("radio", name="A friend").check()
    await page.get_by_label("Your friend's name").fill("ŝiŝo ")
    await button(page, "Start the game").click()
    await expect(page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    await require_accessible(page)

    tournament = await Scene(web).tournament()
    table = (await web.get(f"/tournaments/{tournament}"))["rounds"][0]["tables"][0]
    await show(page, f"/games/{table['game']}")
    await expect(page.get_by_role("link", name=re.compile(", round 1$"))).to_have_attribute(
        "href", f"/tournaments/{tournament}"
    )

    visitors.excuse("404")
    for path, heading in [
        ("/rules", "Vortludo"),
        ("/reference", "API reference"),
        ("/games/none", "Not found"),
    ]:
        await show(page, path)
        await expect(page.locator("h1")).to_have_text(heading)
        if path == "/reference":
            await page.get_by_text("/api/v1/games/{game}/actions").click()
            await expect(page.get_by_text("SwapAction")).to_be_visible()
        await require_accessible(page)


@pytest.mark.slow
async def test_the_pages_in_esperanto_by_night(web, visitors):
    players = [await web.sign_up("Ana"), await web.sign_up("Bo")]
    arbiter, table = (
        await appoint(web, "Kabe"),
        await dealt_game(web, "vortludo", players, options={"bonuses": "shown"}),
    )
    await table.play(2)
    cases = []
    for pair in (("score", "word"), ("draw", "timeout"), ("record", "conduct")):
        ended = await surrendered(web, players=players)
        for seat, kind in enumerate(pair):
            cases.append(f"/disputes/{ended.id}/{(await dispute(ended, kind, seat))[1]['id']}")
    page = await visitors.arrive(table.path, arbiter, locale="eo", color_scheme="dark")
    await expect(await open_tab(page, "Pruvo")).to_contain_text("Kontrolite en ĉi tiu retumilo")
    await require_accessible(page)

    proofs = [
        "Sumoj",
        "La vortlisto",
        "La malkaŝita sekreto",
        "Limtempo",
        "La kontrolilo trovas ĉiujn",
        "Medianaj",
    ]
    others = {
        "/disputes": "Atendas decidon",
        "/games": "Ana – Bo",
        "/rules/triwordz": "TONE",
        "/rules/proof": "Pruvo",
    }
    for path, text in [*zip(cases, proofs, strict=True), *others.items()]:
        await show(page, path)
        await expect(page.locator("main")).to_contain_text(text)
        if path not in cases[1:]:
            await require_accessible(page)

    await button(page, "English").click()
    await expect(page.locator("h1")).to_have_text("Proof")
