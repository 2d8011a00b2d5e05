"""The client works in Firefox and WebKit too: the other tests of the web use Chromium."""

import json

import pytest

from projections.verify import parse_record, verify
from tests.support.api import PASSWORD, Table, eventually
from tests.support.browser import IN_BROWSER, letters_in
from tests.support.deals import ENTROPY, SAME_ENTROPY, fix_secret

pytestmark = [IN_BROWSER, pytest.mark.slow]

WITH_A_BLANK = 10  # The deal in which the first seat of Vortludo starts, holding ? I O R S Ĉ A.
ENTER = "\ue007"  # WebDriver's name for the key.

_ROOM_BELOW_CHOICES = """const bottomOf = element => element.getBoundingClientRect().bottom;
    const rooms = [...document.querySelectorAll("dialog fieldset:last-child")]
        .map(each => bottomOf(each.parentElement) - bottomOf(each));
    return Math.round(Math.max(0, ...rooms));"""


def square(name):
    return f'[data-square="{name}"]'


async def sign_up(window, web):
    await window.open(f"{web.url}/sign-up")
    await window.fill("main [name=name]", "Ana")
    await window.fill("main [type=password]", PASSWORD + ENTER)
    await window.find("main h1", ".*Ana")


async def open_and_dismiss_a_form(window):
    await window.click("main button", "New game")
    await window.find("dialog fieldset")
    assert await window.run(_ROOM_BELOW_CHOICES) == 0
    await window.click_at(5, 300)
    await eventually(lambda: window.run("return !document.querySelector('dialog')"))


async def sit_down(window, web):
    """Ana takes the first seat, and her page hears by its socket that Bo has taken the second."""
    fix_secret(web, WITH_A_BLANK)
    bo = await web.sign_up("Bo")
    table = Table((await bo.post("/games", {"ruleset": "vortludo", "format": 2}))["id"], [None, bo])
    await window.open(web.url + table.path)
    await window.run(SAME_ENTROPY)
    await window.click("main button", "Join")
    await window.find(".seats a", "Ana")
    await bo.post(f"{table.path}/join", {"entropy": ENTROPY})
    return table


async def drag_and_type_a_word(window):
    for letter, name in ("Ĉ", "H8"), ("A", "I8"):
        await window.drag(await window.find(".hand .slot", f"{letter},"), await window.find(square(name)))
        await window.find(square(name), f"{name}, {letter}, .*not yet played")
    await window.click(square("J8"))
    await window.type("roj")
    await window.find(".verdict", "ĈAROJ")
    await window.type(ENTER)
    await window.find(square("L8"), "L8, blank as J, last move")


async def surrender(window):
    await window.click(".hand button", "Surrender")
    await window.click("dialog button", "Surrender")
    await window.find("main h2", "Bo won")


async def replay(window):
    await window.click("main button", "To the start")
    await window.find(square("H8"), "H8, empty")
    await window.click("main button", "Next move")
    await window.find(square("H8"), "H8, Ĉ, .*last move")


async def dispute(window):
    await window.click("main button", "Dispute this move")
    await window.fill("dialog textarea", "Too few points.")
    await window.click("dialog button", "Send to an arbiter")
    await window.find(".said", "Too few points.")


async def test_a_stranger_signs_up_drags_types_signs_replays_and_disputes(web, window):
    await sign_up(window, web)
    await open_and_dismiss_a_form(window)
    table = await sit_down(window, web)
    await drag_and_type_a_word(window)
    await surrender(window)
    await replay(window)
    await window.click("[role=tab]", "Proof")
    await window.find(".findings.sound", ".*The server has signed the record")
    assert not await window.run("return document.querySelector('.findings.fault')")
    await window.click("[role=tab]", "Moves")
    await dispute(window)

    view = await table.view(1)
    assert letters_in(view) == {"H8": "Ĉ", "I8": "A", "J8": "R", "K8": "O", "L8": "J"}
    record = await web.get(f"{table.path}/record")
    ana = view["seats"][0]["player"]["id"]
    [kept] = json.loads(await window.run("return localStorage[arguments[0]]", f"vortejo.keyring.{ana}"))
    verdict = verify(parse_record(json.dumps(record)), signers={ana: [kept["key"]]})
    assert verdict.sound, verdict.fault
    [use] = verdict.signers[0]
    signed = [record["events"][seq - 1]["event"]["type"] for seq in use.seqs]
    assert (use.key, signed) == (kept["key"], ["PlayerJoined", "TilesPlaced", "PlayerSurrendered"])
    [opened] = (await web.get(f"{table.path}/disputes"))["disputes"]
    assert (opened["kind"], opened["player"]["id"]) == ("score", ana)

    # An error on purpose shows that errors are heard, and that the earlier ones have come.
    await window.run("setTimeout(() => { throw new Error('On purpose'); })")
    assert all("On purpose" in error for error in await eventually(window.errors)), await window.errors()
