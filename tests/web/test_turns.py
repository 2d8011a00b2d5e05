"""What can come between a player and their turn: a reload, a cut, a second device, a tile in the way."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, IN_BROWSER, button, letters_on, open_tab, rack_tile, show, square
from tests.support.deals import dealt_game
from tests.support.tournament_pages import losing_the_answer
from tests.support.tournaments import members

pytestmark = IN_BROWSER

WITH_A_BLANK = 10  # Ana starts, holding ? I O R S Ĉ A. After ĈARO she holds ? I S I M O I.
CXARO = {"H8": "Ĉ", "I8": "A", "J8": "R", "K8": "O"}
MOVED_ON = "The game has moved on, so nothing was sent."
NO_LONG_TIMERS = "{ const set = setTimeout; setTimeout = (work, ms) => (ms >= 30_000 ? 0 : set(work, ms)); }"


async def ana_to_move(web, visitors, **terms):
    visitors.excuse("422.*/preview")
    table = await dealt_game(web, "vortludo", await members(web, "Ana", "Bo"), WITH_A_BLANK, **terms)
    page = await visitors.arrive(table.path, table.players[0], DESKTOP)
    await expect(page.get_by_text("No move has been made yet.")).to_be_visible()
    return table, page


async def laid_on(page):
    """The tiles that are not yet played, with a blank's letter in lower case."""
    return await page.locator("[data-state=draft]").evaluate_all(
        """cells => Object.fromEntries(cells.map(({ dataset, textContent: letter, firstChild }) =>
            [dataset.square, "blank" in firstChild.dataset ? letter.toLowerCase() : letter]))"""
    )


async def keep_toasts(page):
    """A toast soon goes, so each is kept for `next_toast`."""
    await page.evaluate(
        """() => {
            window.toasts = [];
            const note = ([{ addedNodes }]) => toasts.push(...[...addedNodes].map(node => node.textContent));
            new MutationObserver(note).observe(document.querySelector(".toasts"), { childList: true });
        }"""
    )


async def next_toast(page):
    return await (await page.wait_for_function("() => toasts.shift()")).json_value()


async def swap_one(table):
    seat, _ = await table.movers()
    await table.act(type="swap", letters=[(await table.view(seat))["seats"][seat]["rack"][0]["letter"]])


async def type_from(page, name, keys):
    await page.keyboard.press("Escape")
    await square(page, name).focus()
    await page.keyboard.type(keys)
    return await laid_on(page)


async def test_a_dragged_blank_is_named_and_laid_tiles_outlast_the_page(web, visitors):
    table, page = await ana_to_move(web, visitors)
    dialog = page.get_by_role("dialog")
    await rack_tile(page, "?").drag_to(square(page, "H8"))
    await dialog.get_by_role("heading").click()
    await page.mouse.click(5, 5)
    await expect(dialog).to_have_count(0)
    await rack_tile(page, "?").drag_to(square(page, "H8"))
    await button(dialog, "D").click()
    await rack_tile(page, "O").drag_to(square(page, "I8"))
    await rack_tile(page, "A").drag_to(rack_tile(page, "I"))
    order = ["", "A", "I", "O", "R", "S", "Ĉ"]
    await expect(page.locator(".hand .slot b")).to_have_text(order)

    await page.reload()
    await expect(page.locator(".verdict")).to_contain_text("DO1 point")
    await expect(page.locator(".hand .slot b")).to_have_text(order)
    await page.get_by_role("link", name="Vortejo").click()
    await expect(page.get_by_role("heading", name="Hello, Ana")).to_be_visible()
    await page.go_back()
    await expect(page.locator(".verdict")).to_contain_text("DO1 point")
    assert await laid_on(page) == {"H8": "d", "I8": "O"}

    await show(page, "/")
    await table.act(type="place", at="8H", word="ĉaro")  # on her other device
    await show(page, table.path)
    assert await letters_on(page) == CXARO
    assert await laid_on(page) == {}
    await table.surrender(1)
    await expect(page.locator(".offer")).to_contain_text("You won")
    assert table.id not in await page.evaluate(f"localStorage['vortejo.drafts.{table.players[0].id}']")


async def test_a_word_is_typed_through_the_boards_tiles_or_past_them(web, visitors):
    table, page = await ana_to_move(web, visitors)
    await table.act(type="place", at="8H", word="ĉaro")
    await expect(page.locator(".moves li")).to_have_count(1)
    down = "  "
    for start, keys, laid in (
        ("J7", down + "iri", {"J7": "I", "J9": "I"}),  # She has no R, and keeps her blank.
        ("J7", down + "ii", {"J7": "I", "J9": "I"}),
        ("H7", down + "icxo", {"H7": "I", "H9": "O"}),
        ("H7", down + "icxcxo", {"H7": "I", "H9": "ĉ", "H10": "O"}),
        ("H7", down + "ico", {"H7": "I", "H9": "c", "H10": "O"}),
        ("K7", down + "mom", {"K7": "M", "K9": "m"}),
        ("K7", down + "moos", {"K7": "M", "K9": "O", "K10": "S"}),
        ("J7", down + "i?r", {"J7": "I", "J9": "r"}),
        ("G8", "icxaros", {"G8": "I", "L8": "S"}),
        ("G8", "icxo", {"G8": "I", "L8": "ĉ", "M8": "O"}),  # Ĉ was not the start of ĈARO after all.
        ("H8", "cxaros", {"L8": "S"}),
        ("J8", down + "rimo", {"J9": "I", "J10": "M", "J11": "O"}),
    ):
        assert await type_from(page, start, keys) == laid, keys
    await type_from(page, "K7", down + "mo")
    await expect(page.locator(".verdict")).to_contain_text("O is on K8 already. Type it again to lay yours.")


@pytest.mark.slow
async def test_a_question_goes_with_its_turn_and_the_focus_goes_to_the_board(web, visitors):
    table, page = await ana_to_move(web, visitors, format=2)
    await keep_toasts(page)
    dialog = page.get_by_role("dialog")
    for name in ("Pass", "Swap"):
        await button(page, name).click()
        await expect(dialog).not_to_contain_text("This ends the game")
        await swap_one(table)
        await expect(dialog).to_have_count(0)
        assert await next_toast(page) == MOVED_ON
        await expect(page.locator(".cell:focus")).to_have_count(1)
        await table.act(type="pass")

    await expect(page.locator(".moves li")).to_have_count(4)
    await button(page, "Pass").press("Enter")
    await button(dialog, "Pass").press("Enter")
    await expect(button(page, "Pass")).to_be_disabled()
    await expect(page.locator(".cell:focus")).to_have_count(1)
    await button(page, "Surrender").click()
    await table.surrender(1)
    await expect(dialog).to_have_count(0)
    assert await next_toast(page) == MOVED_ON


@pytest.mark.slow
async def test_the_pass_or_swap_that_will_end_the_game_says_so(web, visitors):
    players = await members(web, "Ana", "Bo")
    for ruleset, passes, ending in (("vortludo", 2, ["Pass"]), ("classic", 5, ["Swap", "Pass"])):
        table = await dealt_game(web, ruleset, players)
        for _ in range(passes):
            await table.act(type="pass")
        page = await visitors.arrive(table.path, players[(await table.movers())[0]])
        dialog = page.get_by_role("dialog")
        for name in ("Swap", "Pass"):
            await page.keyboard.press("Escape")
            await button(page, name).tap()
            await expect(dialog).to_be_visible()
            assert ("This ends the game" in await dialog.text_content()) == (name in ending)
        await button(dialog, "Pass and end the game").tap()
        await expect(page.locator(".offer")).to_contain_text("Both players stopped laying tiles")


@pytest.mark.slow
async def test_a_cut_is_told_only_while_it_lasts(web, visitors):
    visitors.excuse("ERR_|WebSocket|409.*/actions")
    _, page = await ana_to_move(web, visitors, format=2)
    verdict, cut = page.locator(".verdict"), page.context.set_offline
    await cut(True)
    await type_from(page, "H8", "cxaro")
    await expect(verdict).to_contain_text("cannot be reached")
    await cut(False)
    await expect(verdict).to_contain_text("ĈARO7 points")

    await cut(True)
    await button(page, "Play").click()
    await expect(verdict.locator(".refusal")).to_contain_text("cannot be reached")
    await cut(False)
    await expect(verdict).to_have_text("The server does not have your move. Send it again.")

    async def store_and_cut(route):
        await cut(True)
        await route.fetch()
        await route.abort()

    await page.route("**/actions", store_and_cut, times=1)
    await button(page, "Play").click()
    await expect(verdict.locator(".refusal")).to_contain_text("cannot be reached")
    await cut(False)
    await expect(verdict).to_have_text("Bo to move")
    assert await letters_on(page) == CXARO


@pytest.mark.slow
async def test_a_stored_move_shows_though_its_answers_are_lost_and_the_socket_is_silent(web, visitors):
    visitors.excuse("ERR_|422.*/preview")
    table = await dealt_game(web, "vortludo", await members(web, "Ana", "Bo"), WITH_A_BLANK, format=2)
    page = await visitors.arrive(player=table.players[0])
    await page.add_init_script(NO_LONG_TIMERS)  # Or the check after 30 silent seconds would find the move.
    await page.route_web_socket("**/live?*", lambda socket: None)
    await page.route("**/actions", losing_the_answer)
    await page.goto(table.path)
    await expect(page.get_by_text("No move has been made yet.")).to_be_visible()
    await type_from(page, "H8", "cxaro\n")
    await expect(page.locator(".verdict")).to_have_text("Bo to move")


@pytest.mark.slow
async def test_a_form_a_tab_and_a_page_stop_telling_of_a_cut_when_it_ends(web, visitors):
    visitors.excuse("ERR_|WebSocket")
    table, page = await ana_to_move(web, visitors)
    await table.surrender(1)
    await expect(page.locator(".offer")).to_contain_text("You won")
    cut, back = page.context.set_offline, "The connection was cut, but it is back. Try again."
    await cut(True)
    panel = await open_tab(page, "Disputes")
    await expect(panel).to_contain_text("cannot be reached")
    await cut(False)
    await expect(panel.locator(".refusal")).to_have_text(back)

    await show(page, "/")
    await button(page, "New game").click()
    await expect(button(page, "Start the game")).to_be_visible()
    await cut(True)
    await button(page, "Start the game").click()
    await expect(page.locator("dialog .refusal")).to_contain_text("cannot be reached")
    await cut(False)
    await expect(page.locator("dialog .refusal")).to_have_text(back)

    await page.keyboard.press("Escape")
    await web.stop()
    await show(page, table.path)
    await expect(page.locator(".failure")).to_contain_text("cannot be reached")
    await web.start()
    await expect(page.locator(".offer")).to_contain_text("You won")


@pytest.mark.slow
async def test_the_warning_of_a_second_signature_goes_with_its_turn(web, visitors):
    visitors.excuse("503.*/actions")
    table, page = await ana_to_move(web, visitors, format=2)
    await keep_toasts(page)
    away = {"status": 503, "code": "unavailable", "detail": "Away."}
    await page.route("**/actions", lambda route: route.fulfill(status=503, json=away))
    await type_from(page, "H8", "cxaro\n")
    await expect(page.locator(".verdict .refusal")).to_be_visible()
    await type_from(page, "H8", "cxar\n")
    await expect(button(page, "Sign this one too")).to_be_visible()
    await table.act(type="pass")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert await next_toast(page) == MOVED_ON


@pytest.mark.slow
async def test_a_pass_from_a_page_that_has_missed_its_turn_is_refused_aloud(web, visitors):
    visitors.excuse("409.*/actions")
    table = await dealt_game(web, "vortludo", await members(web, "Ana", "Bo"), WITH_A_BLANK, format=2)
    page = await visitors.arrive(player=table.players[0])
    await page.route_web_socket("**/live?*", lambda socket: None)
    await page.goto(table.path)
    await expect(page.get_by_text("No move has been made yet.")).to_be_visible()
    await keep_toasts(page)
    await button(page, "Pass").tap()
    await swap_one(table)
    await table.act(type="pass")
    await button(page.get_by_role("dialog"), "Pass").tap()
    await expect(page.locator(".moves li")).to_have_count(2)
    assert "turn" in await next_toast(page)
    assert (await table.view())["turn"] == 3
