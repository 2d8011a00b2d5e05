"""The client shows a ruleset, or a version of one, that it has never heard of."""

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from games.crossword.classic import CLASSIC
from games.grid import Board, Grid
from tests.support.browser import (
    IN_BROWSER,
    button,
    letters_in,
    letters_on,
    open_tab,
    rack_tile,
    require_accessible,
    show,
    square,
)
from tests.support.deals import dealt_game, fix_entropy, fix_secret, seated_beside
from tests.support.rulesets import recipes_mini, release
from tests.support.tournaments import members

pytestmark = IN_BROWSER

SMALL_CLASSIC = replace(
    CLASSIC,
    profile=replace(
        CLASSIC.profile, version=2, most_seats=3, rack=6, board=Board(11, 11, "squares", ("F6",))
    ),
    grid=Grid(11, 11),
    lay_out=lambda dice: {},
)


@pytest.mark.slow
async def test_the_recipes_ruleset_has_a_title_a_card_and_a_rules_page_and_is_played(
    web, visitors, monkeypatch
):
    visitors.excuse("422.*/preview")
    release(monkeypatch, recipes_mini())
    fix_secret(web, 0)
    ana, bo = await members(web, "Ana", "Bo")
    page = await visitors.arrive(player=ana)
    await fix_entropy(page)
    await page.goto("/")
    card = page.locator(".showcase > li", has=page.get_by_role("heading", name="Mini", exact=True))
    await expect(card.locator("p")).to_have_text("A word game for 2 to 4 players. Dictionary: Esperanto.")
    await expect(card.locator(".laid")).to_have_text(list("MINI"))

    await card.get_by_role("link").click()
    await expect(page.locator("h1")).to_have_text("Mini")
    for fact in ("9 × 9 squares. Its star is on E5.", "You hold 5 tiles.", "pool holds at least 5."):
        await expect(page.locator("main")).to_contain_text(fact)
    await require_accessible(page)

    await page.go_back()
    await button(card, "Invite").click()
    await button(page, "Start the game").click()
    await expect(await open_tab(page, "Rules")).to_contain_text("You hold 5 tiles.")
    table = await seated_beside(page, ana, bo)
    await expect(page.locator(".hand .slot")).to_have_count(5)
    seat, action = await table.good_action()
    assert seat == 0
    for tile in action["tiles"]:
        await rack_tile(page, tile["letter"]).tap()
        await square(page, tile["square"]).tap()
    await button(page, "Play").tap()
    await expect(page.locator(".moves li")).to_have_count(1)
    assert "E5" in letters_in(await table.view())
    assert await letters_on(page) == letters_in(await table.view())

    await bo.post("/tournaments", {"name": "Cup", "ruleset": "mini", "system": "swiss", "invited": ["Ana"]})
    for path in ("/inbox", "/games", "/tournaments"):
        await page.goto(path)
        await expect(page.locator(".list small").first).to_contain_text("Mini · ")


@pytest.mark.slow
async def test_a_game_keeps_its_version_and_only_the_latest_is_offered(web, visitors, monkeypatch):
    players = await members(web, "Ana", "Bo")
    old = await dealt_game(web, "classic", players)
    page = await visitors.arrive(old.path, players[0])
    cells = page.get_by_role("gridcell")
    await expect(cells).to_have_count(15 * 15)

    release(monkeypatch, SMALL_CLASSIC)
    listed = [(each["name"], each["rules"]) for each in (await web.get("/rulesets"))["rulesets"]]
    assert listed == [("vortludo", 1), ("triwordz", 1), ("classic", 2), ("classic", 1)]
    await show(page, (await dealt_game(web, "classic", players)).path)  # in a tab from before the upgrade
    await expect(cells).to_have_count(11 * 11)
    await page.goto(old.path)
    await expect(cells).to_have_count(15 * 15)

    await page.locator(".terms").get_by_role("link", name="Classic").click()
    await expect(page.locator(".notice")).to_contain_text("This is version 1.")
    await expect(page.locator("main")).to_contain_text("You hold seven tiles.")
    await page.get_by_role("link", name="The rules for new games").click()
    await expect(page.locator("main")).to_contain_text("You hold 6 tiles.")
    for path in ("/rules/classic/3", "/rules/classic/x", "/rules/proof/1", "/rules/none"):
        await show(page, path)
        await expect(page.locator("h1")).to_have_text("Not found")

    await show(page, "/tournaments/new")
    await expect(page.get_by_role("radio", name="Classic")).to_have_count(1)
    await show(page, "/")
    await button(page.get_by_role("group", name="Classic"), "Invite").click()
    await expect(page.get_by_role("radio", name="Classic")).to_be_checked()
    await expect(page.get_by_label("Players").get_by_role("option")).to_have_text(["2", "3"])
