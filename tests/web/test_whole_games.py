"""Each game is played between two browsers with a third watching, then replayed and disputed."""

import json

import pytest
from playwright.async_api import expect

from tests.support.api import Table
from tests.support.browser import DESKTOP, button, letters_in, letters_on, open_tab, square
from tests.support.disputes import appoint

X_SYSTEM = str.maketrans(dict(zip("ĈĜĤĴŜŬ", ("cx", "gx", "hx", "jx", "sx", "ux"), strict=True)))
STATEMENT = "<img src=x onerror=alert(1)> Ĉu vere?"


async def sit_down(web, visitors, ruleset):
    players = [await web.sign_up("Ĉiĉo"), await web.sign_up("<b>Bo</b>")]
    host = await visitors.arrive("/", players[0])
    await button(host, "New game").click()
    await host.get_by_role("radio", name=ruleset).check()
    await host.get_by_role("radio", name="A friend").check()
    await button(host, "Start the game").click()
    link = await host.get_by_label("Invitation link").input_value()
    guest, watcher = await visitors.arrive(link, players[1]), await visitors.arrive(link, device=DESKTOP)
    await button(guest, "Join the game").click()
    await expect(guest.locator(".hand")).to_be_visible()
    return Table(link.rpartition("/")[2], players), [host, guest], watcher


async def type_move(page, action):
    if action["type"] == "pass":
        await button(page, "Pass").click()
        await button(page.get_by_role("dialog"), "Pass").click()
        return
    for tile in action["tiles"]:
        await square(page, tile["square"]).focus()
        await page.keyboard.type(" " + "?" * tile.get("blank", False))
        await page.keyboard.type(tile["letter"].translate(X_SYSTEM).lower())
    await page.keyboard.press("Enter")


async def play_to_the_end(table, pages):
    moves = 0
    while (await table.view())["status"] == "playing":
        seat, action = await table.good_action()
        page = pages[seat]
        await page.wait_for_function(
            "moves => document.querySelectorAll('.game[data-mine] .moves li').length === moves"
            " && document.querySelector('.game[data-mine]')",
            arg=moves,
        )
        async with page.expect_response("**/actions") as answer:
            await type_move(page, action)
        assert (await answer.value).ok
        moves += 1
    return moves


async def replay(watcher, table, turns):
    middle = len(turns) // 2
    await watcher.keyboard.press("Home")
    assert await letters_on(watcher) == {}
    await watcher.get_by_role("slider").fill(str(middle - 1))
    await watcher.get_by_role("slider").blur()
    await watcher.keyboard.press("ArrowRight")
    then = await table.players[0].get(f"{table.path}?seq={turns[middle - 1]['last_seq']}")
    assert await letters_on(watcher) == letters_in(then)
    for seat, held in enumerate(then["seats"]):
        shown = await watcher.locator(".seat").nth(seat).locator(".tile b").all_text_contents()
        assert sorted(shown) == sorted(tile["letter"].strip("?") for tile in held["rack"])
    await expect(watcher.locator(".caption")).to_contain_text(f"{then['pool']} in the pool")
    await watcher.wait_for_url(f"**#{middle}")


async def settle_dispute(web, visitors, table, page):
    await button(page, "Dispute this move").click()
    await page.get_by_label("Your statement").fill(STATEMENT)
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_text("Nobody is eligible to rule")).to_be_visible()
    arbiter = await visitors.arrive("/disputes", await appoint(web, "Arbiter"))
    await arbiter.get_by_role("link", name="A score").click()
    await expect(arbiter.locator(".said")).to_have_text(STATEMENT)
    await arbiter.get_by_label("Outcome").select_option("changed")
    await arbiter.get_by_label("Ĉiĉo").select_option("2")
    await arbiter.get_by_label("<b>Bo</b>").select_option("1")
    await arbiter.get_by_label("Reason").fill("Both agreed.")
    await button(arbiter, "Give the ruling").click()
    await expect(arbiter.locator(".ruling")).to_contain_text("The result is changed: <b>Bo</b> won")


@pytest.mark.parametrize("ruleset", ["Vortludo", "Triwordz", "Classic"])
async def test_a_whole_game(web, visitors, ruleset):
    visitors.excuse("422.*/preview")  # On a busy machine, half a word is previewed.
    table, pages, watcher = await sit_down(web, visitors, ruleset)
    moves = await play_to_the_end(table, pages)

    view, turns = await table.view(), (await web.get(f"{table.path}/turns"))["turns"]
    for page in (*pages, watcher):
        await expect(page.locator(".moves li")).to_have_count(moves)
        await expect(page.locator(".score")).to_have_text([f"Score: {s['score']}" for s in view["seats"]])
        assert await letters_on(page) == letters_in(view)
    await replay(watcher, table, turns)

    own = sum(turn["seat"] == 0 for turn in turns) + 2  # Creating and joining have receipts too.
    proof = await open_tab(pages[0], "Proof")
    for claim in (
        "Every seal is open",
        "recorded that randomness",
        f"the {own} receipts",
        "signature covers",
    ):
        await expect(proof.locator(".sound")).to_contain_text(claim)
    async with pages[0].expect_download() as download:
        await button(proof, "Download the record").click()
    assert len(json.loads((await (await download.value).path()).read_text())["receipts"]) == own

    await settle_dispute(web, visitors, table, pages[1])
    await expect(watcher.locator(".offer")).to_contain_text("<b>Bo</b> wonAfter an arbiter's ruling")
    for page in (pages[0], watcher):
        await expect(page.locator(".alarm")).to_be_empty()
