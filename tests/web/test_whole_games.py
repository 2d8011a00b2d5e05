"""Each game is played between two browsers with a third watching, then replayed and disputed."""

import json
import re

import msgspec
import pytest
from playwright.async_api import expect

from dictionaries.shipped import shipped
from games.actions import PlaceAction
from projections.bots.choose import choose
from projections.view import View
from tests.support.api import Table
from tests.support.browser import (
    DESKTOP,
    IN_BROWSER,
    PATIENCE_MS,
    button,
    in_background,
    letters_in,
    letters_on,
    open_tab,
)
from tests.support.deals import fix_entropy, fix_secret
from tests.support.disputes import appoint
from tests.support.downloads import downloaded

pytestmark = IN_BROWSER

X_SYSTEM = str.maketrans(dict(zip("ĈĜĤĴŜŬ", ("cx", "gx", "hx", "jx", "sx", "ux"), strict=True)))
COARSE = {"device_scale_factor": 0.5}  # The same layout, with a quarter of the pixels to draw.
STATEMENT = "<img src=x onerror=alert(1)> Ĉu vere?"


# One round trip a move, and no polling: either would cost more than the move itself.
FOCUS_ON_MY_TURN = """([moves, square, patience]) => new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(document.querySelector("main").innerText)), patience);
    function look() {
        const listed = document.querySelector(".game[data-mine] .moves");
        if (listed?.children.length !== moves || document.querySelector(".hand [aria-busy]")) return;
        observer.disconnect();
        resolve(document.querySelector(`[data-square=${square}]`).focus());
    }
    look();
})"""


async def sit_down(web, visitors, ruleset):
    fix_secret(web, 1)
    players = [await web.sign_up("Ĉiĉo"), await web.sign_up("<b>Bo</b>")]
    host, guest = [await visitors.arrive(player=player, **COARSE) for player in players]
    for page in (host, guest):
        await fix_entropy(page)
    await host.goto("/")
    await button(host, "New game").click()
    await host.get_by_role("radio", name=ruleset).check()
    await host.get_by_role("radio", name="A friend").check()
    await button(host, "Start the game").click()
    link = await host.get_by_label("Invitation link").input_value()
    watcher = await visitors.arrive(link, device=DESKTOP, **COARSE)
    await guest.goto(link)
    await expect(guest.locator(".terms")).to_contain_text("2 days a move + 3 days in the bank · Rated")
    await button(guest, "Join the game").click()
    await expect(guest.locator(".hand")).to_be_visible()
    return Table(link.partition("#")[0].rpartition("/")[2], players), [host, guest], watcher


def place_of(tile):
    return tile.square[0], int(tile.square[1:])


def is_between(first, place, last):
    return all(a <= b <= c for a, b, c in zip(first, place, last, strict=True))


def keys_for(tiles, board):
    """From the first tile's square, and through the board's tiles. Two spaces turn the arrow down."""
    is_down = len(tiles) > 1 and tiles[0].square[0] == tiles[1].square[0]
    first, last = place_of(tiles[0]), place_of(tiles[-1])
    word = sorted(
        (*tiles, *(tile for tile in board if is_between(first, place_of(tile), last))), key=place_of
    )
    letters = "".join(
        "?" * (tile.blank and tile in tiles) + tile.letter.translate(X_SYSTEM).lower() for tile in word
    )
    return "  " * is_down + letters + "\n"


async def play_to_the_end(table, pages):
    """A strong bot chooses the moves, since long words end a game soonest. Gives their number."""
    view = msgspec.convert(await table.view(), View)
    dictionary = shipped(view.dictionary.name)
    while view.status == "playing":
        page, view = pages[view.to_move], msgspec.convert(await table.view(view.to_move), View)
        move = choose(view, dictionary.tiles, dictionary, level=4, seed=0)
        is_pass = not isinstance(move, PlaceAction)
        await page.evaluate(
            FOCUS_ON_MY_TURN, [view.turn - 1, "A1" if is_pass else move.tiles[0].square, PATIENCE_MS]
        )
        async with page.expect_response("**/actions") as answer:
            if is_pass:
                await button(page, "Pass").click()
                await button(page.get_by_role("dialog"), "Pass").click()
            else:
                await page.keyboard.type(keys_for(move.tiles, view.board))
        assert (await answer.value).ok
        moves, view = view.turn, msgspec.convert(await table.view(), View)
    assert view.pool == 0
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
    await watcher.wait_for_url(f"**move={middle}")


async def settle_dispute(web, visitors, table, page):
    await button(page, "Dispute this move").click()
    await page.get_by_label("What is it about?").select_option("score")
    await page.get_by_label("Your statement").fill(STATEMENT)
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_text("Nobody is eligible to rule")).to_be_visible()
    arbiter = await visitors.arrive("/disputes", await appoint(web, "Arbiter"))
    await arbiter.get_by_role("link", name="A score").click()
    await expect(arbiter.locator(".said")).to_have_text(STATEMENT)
    await arbiter.locator(".effects label").filter(has_text=re.compile("^<b>Bo</b> (wins|keeps)")).click()
    await arbiter.get_by_label("Reason").fill("Both agreed.")
    await button(arbiter, "Give the ruling").click()
    await button(arbiter, "Confirm the ruling").click()
    await expect(arbiter.locator(".docket")).to_contain_text("Result now: <b>Bo</b> won")


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["Classic", "Vortludo", "Triwordz"])
async def test_a_whole_game(web, visitors, ruleset, tmp_path):
    visitors.excuse("422.*/preview")  # On a busy machine, half a word is previewed.
    table, pages, watcher = await sit_down(web, visitors, ruleset)
    async with in_background(watcher):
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
        "draws are the ones that were fixed",
        "this browser added a random part",
        f"the {own} receipts",
        "The server has signed the record",
    ):
        await expect(proof.locator(".sound")).to_contain_text(claim)
    record = await downloaded(button(proof, "Download the record"), tmp_path)
    assert len(json.loads(record.read_text())["receipts"]) == own

    await settle_dispute(web, visitors, table, pages[1])
    await expect(watcher.locator(".offer")).to_contain_text("<b>Bo</b> wonAfter an arbiter's ruling")
    for page in (pages[0], watcher):
        await expect(page.locator(".alarm")).to_be_empty()
