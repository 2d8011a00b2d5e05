"""Every page is visited, on a phone, and checked by axe."""

import json

from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import button, letters_on, open_tab, require_accessible
from tests.support.commands import vortejo
from tests.support.disputes import appoint, dispute, surrendered


async def test_the_pages_in_english_by_day(web, visitors, tmp_path):
    players = [await web.sign_up("W" * 40), await web.sign_up("Ŝiŝo")]
    playing, ended = [await start_game(web, name, players=players) for name in ("vortludo", "classic")]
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

    for name in ("GCG", "Download the record"):
        async with page.expect_download() as download:
            await button(page.locator(".offer"), name).click()
        await (await download.value).save_as(tmp_path / name)
    assert "#player1" in (tmp_path / "GCG").read_text()
    assert len(json.loads((tmp_path / "Download the record").read_text())["receipts"]) == 1
    assert vortejo("verify", tmp_path / "Download the record").exit_code == 0

    await page.goto(f"{ended.path}#1")
    await button(page, "Play the moves").click()
    await expect(page.locator(".count")).to_have_text("3 / 3")

    await page.get_by_role("link", name="Vortejo").click()
    await expect(page.get_by_role("heading", name="Your finished games")).to_be_visible()
    await require_accessible(page)
    await button(page, "New game").click()
    await require_accessible(page)

    visitors.excuse("404")
    for path, heading in [
        ("/rules", "Vortludo"),
        ("/reference", "API reference"),
        ("/games/none", "Not found"),
    ]:
        await page.goto(path)
        await expect(page.locator("h1")).to_have_text(heading)
        if path == "/reference":
            await page.get_by_text("/api/v1/games/{game}/actions").click()
            await expect(page.get_by_text("SwapAction")).to_be_visible()
        await require_accessible(page)


async def test_the_pages_in_esperanto_by_night(web, visitors):
    players = [await web.sign_up("Ana"), await web.sign_up("Bo")]
    arbiter, table = (
        await appoint(web, "Kabe"),
        await start_game(web, players=players, options={"bonuses": "shown"}),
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
        await page.evaluate(
            "path => (history.pushState(null, '', path), dispatchEvent(new Event('popstate')))", path
        )
        await expect(page.locator("main:not([aria-busy])")).to_contain_text(text)
        if path not in cases[1:]:
            await require_accessible(page)

    await button(page, "English").click()
    await expect(page.locator("h1")).to_have_text("Proof")
