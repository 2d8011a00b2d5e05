"""A page neither alarms an honest player about an honest server, nor vouches for more than it knows."""

import pytest
from playwright.async_api import expect

from tests.support.api import eventually
from tests.support.browser import IN_BROWSER, button, open_tab
from tests.support.key_pages import confirm, my_turn, notes_on
from tests.support.signing import Key, SignedTable
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_a_join_that_was_lost_and_made_from_another_device(web, visitors):
    visitors.excuse("ERR_")
    [ana, bo], key = await members(web, "Ana", "Bo"), Key()
    view = await bo.post("/games", {"ruleset": "vortludo", "format": 2})
    path = f"/games/{view['id']}"
    page = await visitors.arrive(path, ana, key=key)
    await page.route("**/join", lambda route: route.abort())
    await button(page, "Join the game").click()
    await expect(page.locator(".toast")).to_contain_text("cannot be reached")
    await ana.post(f"{path}/join", key.joining(view, ana.id))
    await bo.post(f"{path}/join")
    await page.reload()
    await expect(await open_tab(page, "Proof")).to_contain_text("This browser did not join the game")
    await expect(page.locator(".alarm")).to_be_empty()


async def test_a_move_under_way_in_another_tab_and_then_stored_without_an_answer(web, visitors):
    visitors.excuse("ERR_")
    table = await my_turn(web)
    page = await visitors.arrive(table.path, table.players[0], key=table.keys[0])
    other = await page.context.new_page()
    await other.goto(table.path)
    await expect(button(other, "Pass")).to_be_enabled()
    await other.evaluate(
        """new MutationObserver(() => { window.nagged ||= Boolean(document.querySelector(".seat-note")) })
            .observe(document.body, { subtree: true, childList: true })"""
    )
    tries = []

    async def store_and_drop(route):
        await page.wait_for_timeout(0 if tries else 300)
        await route.fetch()
        await route.abort()
        tries.append(route)

    await page.route("**/actions", store_and_drop)
    await confirm(page, "Pass")
    await eventually(lambda: len(tries) == 4)
    await expect(button(other, "Pass")).to_be_disabled()
    assert not await other.evaluate("window.nagged")
    await open_tab(page, "Proof")
    await expect(page.locator(".verdict")).not_to_contain_text("cannot be reached")


async def test_a_tournaments_unlocked_seat_is_not_vouched_for(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"], format=2)
    await club.order("start")
    [paired] = await club.running()
    table = SignedTable(paired.id, paired.players, [Key(), Key()])
    await table.play(2)
    await table.surrender(0)
    page = await visitors.arrive(table.path, table.players[0], key=Key())
    proof = await open_tab(page, "Proof")
    await expect(proof).to_contain_text("Every move is signed with its seat's one key")
    await expect(proof).to_contain_text("The tournament seated them without a key")

    await button(notes_on(page), "No").click()
    await expect(notes_on(page)).to_contain_text("The server may have done it")
    await expect(proof).to_contain_text("A key that you said is not yours has signed in your name")
    await button(page, "Dispute it").click()
    await page.get_by_label("Your statement").fill("I never moved.")
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_text("the first key to act in this seat")).to_be_visible()
