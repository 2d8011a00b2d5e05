"""A game's page on a phone of 360 by 640: what is in sight without scrolling, and what it says."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from events.instant import DAY, later
from games.crossword.classic import CLASSIC
from service.clock import system_clock
from tests.support import bots
from tests.support.browser import IN_BROWSER, button, open_tab, rack_tile, require_accessible, show, square
from tests.support.deals import dealt_game
from tests.support.rulesets import release
from tests.support.signing import Key, start_signed_game
from tests.support.tournaments import members
from tests.support.word_requests import answer, ask

pytestmark = IN_BROWSER

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
WITH_CXARO = 10  # Ana starts, and ĈARO from H8 covers a double word on J8 and a triple letter on K8.
NAMES = ("Ana", "Bo", "Cezaro la Granda el Romo", "Dora", "Eva", "Fi", "Gil", "Ho")


async def require_in_sight(page, *selectors):
    for selector in selectors:
        for element in await page.locator(selector).all() or [page.locator(selector)]:
            await expect(element).to_be_in_viewport(ratio=1)


async def require_clear_of_hand(page, element):
    box, hand = await element.bounding_box(), await page.locator(".hand").bounding_box()
    assert box["y"] + box["height"] <= hand["y"]


async def go_away(player):
    (await player.send("PUT", "/me/away", {"until": later(system_clock(), 8 * DAY)})).ok()


@pytest.mark.slow
async def test_any_number_of_seats_leaves_room_for_the_hand(web, visitors, monkeypatch):
    release(monkeypatch, replace(CLASSIC, profile=replace(CLASSIC.profile, version=2, most_seats=4)))
    players, keys = await members(web, *NAMES), [Key() for _ in NAMES]
    page = await visitors.arrive("/", players[0], SMALL_PHONE, keys[0])
    for ruleset, seats in (
        ("vortludo", 2),
        ("classic", 4),
        ("triwordz", 3),
        ("triwordz", 5),
        ("triwordz", 8),
    ):
        table = await start_signed_game(
            web, ruleset, players=players[:seats], keys=keys[:seats], bank_seconds=3 * 86400
        )
        await table.play(1)
        await show(page, table.path)
        await expect(page.locator(".moves li")).to_have_count(1)
        await require_in_sight(page, ".seat .score", ".board", ".rack", ".tools .primary")
        await require_clear_of_hand(page, page.locator(".board"))
    await require_accessible(page)

    await go_away(players[1])
    await show(page, table.path)
    await expect(page.locator(".away-note")).to_be_visible()
    await expect(page.locator(".seats .running")).to_have_count(1)
    await button(page, "Surrender").tap()
    await button(page.get_by_role("dialog"), "Surrender").tap()
    await expect(page.get_by_text("You are out. The others play on.")).to_be_visible()
    await expect(page.locator(".seat[data-moving]")).to_have_count(1)
    await expect(page.locator(".seats .countdown, .away-note")).to_have_count(0)


@pytest.mark.slow
async def test_notes_above_the_board_leave_the_hand_in_sight(web, visitors):
    visitors.excuse("ERR_|WebSocket|422.*/preview")
    ana, bo = await members(web, "Ana", "Bo")
    table = await dealt_game(web, "vortludo", [ana, bo], WITH_CXARO, format=2, bank_seconds=DAY)
    await go_away(bo)
    await bo.post(f"{table.path}/messages", {"text": "Saluton!"})
    page = await visitors.arrive(table.path, ana, SMALL_PHONE)
    await expect(page.locator(".seat-note")).to_contain_text("Was this you?")  # She joined unsigned.
    hand = (".rack", ".tools .primary")
    await require_in_sight(page, ".seat-note", ".away-note", ".beacon", *hand)

    await square(page, "H16").focus()
    await require_clear_of_hand(page, square(page, "H16"))
    await page.evaluate("scrollTo(0, 0)")
    await page.context.set_offline(True)
    await rack_tile(page, "O").tap()
    await square(page, "H1").tap()
    await expect(page.locator(".verdict")).to_contain_text("cannot be reached")
    await require_in_sight(page, ".offline", *hand)
    await page.locator(".brand img").tap(trial=True)


@pytest.mark.slow
async def test_the_working_of_a_whole_rack_that_makes_eight_words_is_in_sight(web, visitors):
    players = await members(web, NAMES[2], "Napoleono Bonaparte el Korsiko")
    table = await dealt_game(web, "vortludo", players, WITH_CXARO, format=2, bank_seconds=DAY)
    for row in (8, 9):
        seat, other = await table.movers()
        rack = (await table.view(seat))["seats"][seat]["rack"]
        tiles = [
            {"square": f"{column}{row}", "letter": letter.replace("?", "E"), "blank": letter == "?"}
            for column, letter in zip("HIJKLMN", (tile["letter"] for tile in rack), strict=True)
        ]
        play = {"type": "place", "tiles": tiles}
        while (tried := await players[seat].send("POST", f"{table.path}/preview", play)).status != 200:
            (await ask(players[seat], table, word := tried.json["facts"]["word"])).ok()
            (await answer(players[other], table, word)).ok()
        await table.act(**play)
    await table.surrender(0)
    page = await visitors.arrive(f"{table.path}?move=2", device=SMALL_PHONE)
    await expect(page.locator(".sums li")).to_have_count(9)
    await require_in_sight(page, ".board", ".replay", ".sums li")


async def test_a_spectator_has_coordinates_the_working_and_a_way_back(web, visitors):
    players = await members(web, "Ana", "Bo")
    table = await dealt_game(web, "vortludo", players, WITH_CXARO)
    await table.act(type="place", at="8H", word="ĉaro")
    await table.act(type="pass")
    page = await visitors.arrive(table.path, device=SMALL_PHONE)
    await expect(page.locator(".moves li")).to_have_count(2)
    await button(page, "Previous move").tap()
    await expect(page.locator(".sums")).to_have_text("ĈARO (4 + 1 + 1 + 1×3) × 2 = 18")
    await button(page, "Back to live play").tap()
    await table.surrender(0)
    await expect(page.locator(".caption")).to_contain_text("Ana surrendered")
    await button(page, "To the start").tap()
    await button(page, "Next move").tap()
    await expect(page.locator(".sums")).to_contain_text("= 18")
    await require_in_sight(page, ".board", ".replay", ".sums")

    for path in (table.path, (await dealt_game(web, "triwordz", players)).path):
        await show(page, path)
        cell = await square(page, "K8").bounding_box()
        for labels, text, start, size in ((".letters", "K", "x", "width"), (".numbers", "8", "y", "height")):
            label = await page.locator(labels).get_by_text(text, exact=True).bounding_box()
            assert label[start] + label[size] / 2 == pytest.approx(cell[start] + cell[size] / 2, abs=1)


@pytest.mark.slow
async def test_seven_bots_have_seven_names(web, visitors):
    [ana] = await members(web, "Ana")
    path = f"/games/{(await ana.post('/games', {'ruleset': 'triwordz', 'seats': 8, 'bots': [1] * 7}))['id']}"
    await ana.post(f"{path}/join")
    names = ["Bot (level 1)", *(f"Bot (level 1) #{seat}" for seat in range(2, 8))]
    page = await visitors.arrive("/", ana, SMALL_PHONE)
    await page.locator(f'a[href="{path}"]', has_text=", ".join(names[:3])).tap()
    await expect(page.locator(".seat .name")).to_have_text([*names, "Ana"])
    await require_in_sight(page, ".seat .bot-number")
    await ana.post(f"{path}/actions", {"type": "surrender"})
    for name in names:
        mover = page.locator(".moves .who", has_text=re.compile(f"^{re.escape(name)}$")).first
        await expect(mover).to_be_attached(timeout=1000 * bots.PATIENCE)


@pytest.mark.slow
async def test_analysis_shows_a_best_plays_working_and_claims_nothing_of_no_play(web, visitors):
    players = await members(web, "Ana", "Bo")
    table = await dealt_game(web, "vortludo", players, WITH_CXARO)
    await table.act(type="pass")
    await table.surrender(1)
    best = (await web.get(f"{table.path}/analysis"))["turns"][0]["best"][0]
    page = await visitors.arrive(f"{table.path}#1", device=SMALL_PHONE)
    panel = await open_tab(page, "Analysis")
    await expect(panel.locator(".shares li")).to_have_text(
        ["Ana0%of the best in sight", "Bo–had nothing to score"]
    )
    await panel.locator(".plays button").first.tap()
    for place in (panel.locator(".working"), page.locator(".sums")):
        await expect(place).to_contain_text(best["workings"][0])
    await require_in_sight(page, ".board", ".sums")
    await expect(page.locator("[data-state=suggested] .bonus")).to_have_count(len(best["bonuses"]))
    assert best["bonuses"]
    await require_accessible(page)

    table = await dealt_game(web, "triwordz", players)
    await table.play(1)  # One letter makes no word.
    await table.surrender(0)
    await show(page, f"{table.path}#1")
    panel = await open_tab(page, "Analysis")
    await expect(panel).to_contain_text("No play would have scored.")
    await expect(panel.locator(".plays button")).to_have_count(0)
    await expect(panel).not_to_contain_text("%")


async def test_a_rules_page_explains_only_the_keys_that_its_game_has(visitors):
    page = await visitors.arrive("/")
    for ruleset, has in (("vortludo", True), ("classic", True), ("triwordz", False)):
        await show(page, f"/rules/{ruleset}")
        told = await page.locator("main").text_content()
        assert "Enter plays" in told
        assert [words in told for words in ("blank", "cx", "Space turns", "turn the arrow")] == [has] * 4


@pytest.mark.slow
async def test_a_narrow_seat_cuts_no_accent_off_a_name(web, visitors):
    table = await dealt_game(web, "triwordz", await members(web, "Ĉefo", "Ĝojo", "Ŝujo", "Élan"))
    for seat in range(3):  # An ended game has no clock to tick between the two pictures.
        await table.surrender(seat)
    page = await visitors.arrive(table.path, device=SMALL_PHONE)
    await expect(page.locator(".moves li")).to_have_count(3)
    drawn = await page.locator(".seats").screenshot()
    await page.locator(".name > *").evaluate_all("all => all.forEach(it => it.style.overflow = 'visible')")
    assert await page.locator(".seats").screenshot() == drawn
