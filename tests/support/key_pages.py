"""What the tests of signing and keys do on a page."""

import json

from playwright.async_api import expect

from tests.support.browser import button
from tests.support.signing import start_signed_game
from tests.support.tournaments import members


async def my_turn(web, players=None, **terms):
    """A signed game in which the first seat is to move."""
    table = await start_signed_game(web, players=players or await members(web, "Ana", "Bo"), **terms)
    await hand_over(table, 1)
    return table


async def hand_over(table, seat):
    """That seat swaps a tile, if it is to move. A few passes in a row would end the game."""
    view = await table.view(seat)
    if view["to_move"] == seat:
        await table.act(type="swap", letters=[view["seats"][seat]["rack"][0]["letter"]])


async def confirm(page, action):
    """Presses a button, and then its namesake in the dialog that asks."""
    await button(page, action).click()
    await button(page.get_by_role("dialog"), action).click()


async def pass_turn(page):
    await confirm(page, "Pass")
    await expect(button(page, "Pass")).to_be_disabled()


async def stored_in(page, name):
    return json.loads(await page.evaluate("name => localStorage.getItem(name)", f"vortejo.{name}") or "null")


async def signed_in(player, path, kind):
    """`signed` of each event of this type in the record, or None where there is none."""
    events = [entry["event"] for entry in (await player.get(f"{path}/record"))["events"]]
    return [event["data"].get("signed") for event in events if event["type"] == kind]


async def last_key(player, path, kind):
    return ((await signed_in(player, path, kind))[-1] or {}).get("key")


def notes_on(page):
    return page.locator(".seat-note")
