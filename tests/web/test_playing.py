import asyncio
import re
from itertools import combinations

import pytest
from playwright.async_api import expect

from service.accounts import invitations
from tests.support import bots
from tests.support.api import PASSWORD
from tests.support.browser import (
    DESKTOP,
    IN_BROWSER,
    button,
    call_module,
    letters_on,
    open_tab,
    rack_tile,
    require_accessible,
    show,
    square,
)
from tests.support.deals import dealt_game, fix_entropy, fix_secret

pytestmark = IN_BROWSER

WITH_A_BLANK = 10  # The deal in which the first seat of Vortludo starts, holding ? I O R S Ĉ A.
THUMB_PX = 44


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def flick(tile, onto):
    """As briskly as can be, with the finger ending below the square, which it would otherwise hide."""
    touch, (x, y) = await tile.page.context.new_cdp_session(tile.page), await middle(onto)
    steps = [("Start", [await middle(tile)]), ("Move", [(x, y + THUMB_PX)]), ("End", [])]
    events = [
        {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in at]} for kind, at in steps
    ]
    await asyncio.gather(*(touch.send("Input.dispatchTouchEvent", event) for event in events))


async def ana_and_bo(web, ruleset="vortludo", deal=WITH_A_BLANK):
    return await dealt_game(web, ruleset, [await web.sign_up("Ana"), await web.sign_up("Bo")], deal)


async def sign_up(page, name):
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")


async def test_a_stranger_signs_up_plays_a_bot_and_signs_out(web, visitors):
    fix_secret(web, 0)
    page = await visitors.arrive()
    await fix_entropy(page)
    await page.goto("/")
    await button(page.get_by_role("group", name="Triwordz"), "Play a bot").tap()
    await require_accessible(page)
    await sign_up(page, "Novulo")
    await expect(page).to_have_title(re.compile("Your turn"), timeout=1000 * bots.PATIENCE)
    await expect(page.locator(".seats a")).to_have_text(["Novulo"])
    await expect(page.locator(".terms")).to_have_text("Triwordz · English · 2 days a move · Casual · Share")

    slot = page.locator(".hand .slot").first
    await slot.tap()
    letter, facing = (await slot.get_attribute("aria-label")).split(", ")
    fitting = page.locator('[aria-label$="your tile fits"]')
    ways = set(await fitting.evaluate_all("cells => cells.map(cell => cell.dataset.faces)"))
    assert ways == ({"up", "down"} if facing == "either way" else {facing.removeprefix("pointing ")})
    target = await fitting.nth(40).get_attribute("data-square")
    await square(page, target).tap()
    await button(page, "Play").tap()
    await expect(page.get_by_role("log")).to_contain_text(
        re.compile("Novulo played .*Bot \\(level 2\\) played"), timeout=1000 * bots.PATIENCE
    )
    assert (await letters_on(page))[target] == letter

    token = await page.evaluate("JSON.parse(localStorage['vortejo.account']).token")
    await button(page, "Menu").tap()
    await button(page, "Sign out").tap()
    await expect(button(page, "Sign in")).to_be_visible()
    assert (await web.send("GET", "/me", headers={"Authorization": f"Bearer {token}"})).status == 401

    visitors.excuse("ERR_|401.*/me")
    await web.stop()
    await web.start(sign_up="invited")
    await page.goto(f"/sign-up#{await invitations.invite(web.site.pool, 1, 1)}")
    await sign_up(page, "Gasto")
    await expect(page.get_by_role("heading", name="Hello, Gasto")).to_be_visible()


async def test_every_way_of_laying_tiles_by_hand_and_of_ending_a_turn(web, visitors):
    visitors.excuse("422.*/(preview|actions)")
    table = await ana_and_bo(web)
    page = await visitors.arrive(table.path, table.players[0])
    verdict = page.locator(".verdict")

    await rack_tile(page, "I").drag_to(square(page, "A1"))
    await flick(rack_tile(page, "O"), square(page, "B1"))
    await square(page, "E4").tap()
    await expect(square(page, "E4")).to_have_attribute("data-cursor", "right")  # The flick cost no tap.
    await expect(verdict).to_have_text("The first word must cover a star.")
    await square(page, "B1").drag_to(square(page, "C3"))
    assert await letters_on(page) == {"A1": "I", "C3": "O"}
    await button(page, "Play").click()
    await expect(verdict.locator(".refusal")).to_have_text("The tiles must go in one row or one column.")
    await button(page, "Recall").click()

    # A second tap turns the arrow, and tiles then follow it.
    for tapped in (square(page, "E4"), square(page, "E4"), rack_tile(page, "S"), rack_tile(page, "I")):
        await tapped.tap()
    assert await letters_on(page) == {"E4": "S", "E5": "I"}
    await button(page, "Recall").tap()

    for letter, name in zip("ĈAR?", ("H8", "I8", "J8", "K8"), strict=True):
        await rack_tile(page, letter).tap()
        await square(page, name).tap()
    await button(page.get_by_role("dialog"), "O").tap()
    await expect(verdict).to_contain_text(f"ĈARO{4 + 1 + 1 + 0} points")
    await require_accessible(page)
    await button(page, "Play").tap()
    await expect(page.locator("[aria-label*='last move']")).to_have_count(4)
    await expect(square(page, "K8")).to_have_accessible_name(re.compile("^K8, blank as O, last move"))
    await expect(await open_tab(page, "Tiles")).to_contain_text(f"{(await table.view())['pool'] + 7} unseen")
    glossed = "() => /ĈARO: .*cart/.test(document.querySelector('.toast')?.textContent)"
    await asyncio.gather(page.wait_for_function(glossed), square(page, "I8").tap())  # A toast soon goes.

    await table.act(type="pass")
    await button(page, "Swap").tap()
    await page.get_by_role("dialog").locator(".slot").first.tap()
    await button(page, "Swap 1 tile").tap()
    await expect(page.locator(".caption")).to_contain_text("swapped 1 tile")
    await button(page, "Surrender").tap()
    await button(page, "Go back").tap()
    assert (await table.view())["status"] == "playing"
    await button(page, "Surrender").tap()
    await button(page.get_by_role("dialog"), "Surrender").tap()

    rival = await visitors.arrive(table.path, table.players[1])
    await button(page, "Rematch").tap()
    await button(rival, "Accept the rematch").tap()
    await expect(page.locator(".hand")).to_be_visible()
    await rival.wait_for_url(page.url)
    assert table.id not in page.url


async def test_a_turn_by_keyboard_alone_is_spoken(web, visitors):
    visitors.excuse("422.*/preview")
    table = await ana_and_bo(web)
    page = await visitors.arrive(table.path, table.players[0], DESKTOP)
    await expect(page.get_by_text("No move has been made yet.")).to_be_visible()
    keys = page.keyboard
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab"):  # The skip link, the two players, and then the board.
        await keys.press(key)
    await expect(page.locator(":focus")).to_have_accessible_name(re.compile("^H8, empty, star"))

    await keys.type("?cxs")
    await expect(square(page, "H8")).to_have_accessible_name("H8, blank as Ĉ, not yet played")
    await keys.press("Backspace")
    assert await letters_on(page) == {"H8": "Ĉ"}
    await keys.type("z")
    await expect(page.locator(".verdict")).to_have_text("Your rack lacks Z.")
    for key in ("Escape", "ArrowUp", "Space"):
        await keys.press(key)
    await keys.type("cxaro\n")
    await expect(page.get_by_role("log")).to_contain_text(re.compile("Ana played ĈARO at I7 .*Bo to move"))
    await expect(square(page, "I7")).to_have_accessible_name(re.compile("^I7, Ĉ, 4 points, last move"))
    assert await letters_on(page) == {"I7": "Ĉ", "I8": "A", "I9": "R", "I10": "O"}


@pytest.mark.slow
async def test_board_rack_and_buttons_fit_each_screen_and_a_triangle_finds_its_place(web, visitors):
    table = await ana_and_bo(web, "triwordz", deal=1)  # Ana starts, with an E that points down.
    page = await visitors.arrive(table.path, table.players[0])
    await flick(rack_tile(page, "E"), square(page, "E5"))  # which points up
    assert await letters_on(page) in ({"D5": "E"}, {"F5": "E"})

    for path in (table.path, (await dealt_game(web, "vortludo", table.players)).path):
        await show(page, path)
        for width, height in ((390, 664), (360, 740), (844, 390), (820, 1100), (1280, 640), (1440, 900)):
            await page.set_viewport_size({"width": width, "height": height})
            parts = [
                await page.locator(part).bounding_box() for part in (".board", ".rack", ".tools", ".tabs")
            ]
            edges = [(box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]) for box in parts]
            assert parts[0]["width"] >= 0.8 * min(width, height) or parts[0]["width"] > 600, (width, height)
            assert all(right <= width and bottom <= height for _, _, right, bottom in edges[:3]), (
                width,
                height,
            )
            for a, b in combinations(edges, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (width, height)


async def test_a_stand_in_for_u_with_a_breve_is_typed_as_that(web, visitors):
    page = await visitors.arrive("/")
    esperanto, english = ["U", "Ŭ"], ["U", "W"]
    typed = [("ǔ", esperanto), ("ù", esperanto), ("w", esperanto), ("u", esperanto), ("w", english)]
    read = [await call_module(page, "play/typed-letter.js", "typedLetter", *each) for each in typed]
    assert read == ["Ŭ", "Ŭ", "Ŭ", "U", "W"]
