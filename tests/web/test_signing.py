"""The page signs what the player chose, sends it safely, and checks what was recorded."""

import asyncio
import json
from copy import deepcopy
from pathlib import Path

import pytest
from playwright.async_api import expect

from games.commands import Pass, Surrender
from projections.verify import parse_record, verify
from tests.support.api import Table, eventually
from tests.support.browser import (
    IN_BROWSER,
    button,
    call_module,
    rack_tile,
    require_accessible,
    show,
    square,
)
from tests.support.deals import fix_entropy, fix_secret, seated_beside
from tests.support.key_pages import (
    confirm,
    hand_over,
    last_key,
    my_turn,
    notes_on,
    pass_turn,
    signed_in,
    stored_in,
)
from tests.support.records import hashed, nth, rechained
from tests.support.signing import Key, forge
from tests.support.tournaments import members

pytestmark = IN_BROWSER

ACTIONS = "**/actions"
VECTORS = Path(__file__).parents[2] / "docs" / "vectors" / "signatures.json"

_NOTE_UNDELIVERED = """async () => {
    const { $load } = await import(document.querySelector("script").src);
    const { deliveries } = await $load("signing/actions.js");
    window.undelivered = [];
    deliveries.addEventListener("undelivered", ({ detail }) => undelivered.push(detail));
}"""
_IS_VALID = """async vectors => {
    const { $load: load } = await import(document.querySelector("script").src);
    const { isValid, fromHex } = await load("signing/ed25519.js");
    const { fromBase64, utf8 } = await load("proof/bytes.js");
    const check = ({ key, text, signature }) => isValid(fromHex(key), utf8(text), fromBase64(signature));
    return Promise.all(vectors.map(check));
}"""


async def swap_a_tile(page):
    await button(page, "Swap").click()
    await page.get_by_role("dialog").locator(".slot").first.click()
    await button(page, "Swap 1 tile").click()


async def lose_answer(route):
    await route.fetch()
    await route.abort()


async def test_a_forged_action_among_signed_ones_is_asked_about_even_after_the_end(web, visitors):
    table = await my_turn(web)
    page = await visitors.arrive(table.path, table.players[0], key=table.keys[0])
    await pass_turn(page)
    await hand_over(table, 1)
    await expect(button(page, "Pass")).to_be_enabled()
    await expect(notes_on(page)).to_have_count(0)

    await forge(web.site, table.id, Pass(0))
    await expect(notes_on(page)).to_contain_text(
        "Was this you? 1 action in your name has no valid signature."
    )
    await button(page, "Yes, it was me").click()
    await expect(notes_on(page)).to_have_count(0)

    await forge(web.site, table.id, Surrender(0))
    await page.reload()
    await expect(notes_on(page).locator("li")).to_contain_text(["A surrender"])
    await button(page, "No").click()
    await require_accessible(page)
    await button(notes_on(page), "Dispute it").click()
    await page.get_by_role("dialog").get_by_role("textbox").fill("I never surrendered.")
    await page.get_by_role("dialog").locator("button.primary").click()
    await page.wait_for_url("**/disputes/**")
    events = (await web.get(f"{table.path}/events"))["events"]
    opened = nth(events, "DisputeOpened")["event"]["data"]
    assert (opened["kind"], opened["about"]) == (
        "signature",
        nth(events, "PlayerSurrendered")["event"]["seq"],
    )


async def test_each_misuse_of_a_signature_is_found_at_its_event(web, visitors):
    table = await my_turn(web, locked=[0])
    for seat in (0, 1):
        await hand_over(table, seat)
    await table.act(type="pass")
    await table.surrender(1)
    honest = (await web.get(f"{table.path}/record"))["events"]
    page = await visitors.arrive("/rules")

    async def faults_after(kind, index, change):
        """In the first seat, up to the changed event. Each later signature was made over the true chain."""
        entries = deepcopy(honest)
        entry = nth(entries, kind, index)
        change(entry, entry["event"]["data"])
        seq = entry["event"]["seq"]
        seats = await call_module(page, "signing/signers.js", "signersOf", rechained(entries))
        return [(fault["seq"] - seq, fault["kind"]) for fault in seats[0]["faults"] if fault["seq"] <= seq]

    seats = await call_module(page, "signing/signers.js", "signersOf", honest)
    assert [[each["key"] for each in seat["signers"]] for seat in seats] == [
        [key.public] for key in table.keys
    ]
    assert [(seat["lockedTo"], seat["faults"]) for seat in seats] == [(table.keys[0].public, []), (None, [])]

    swapped = nth(honest, "TilesSwapped", -2)["event"]["data"]["signed"]
    elsewhere = Key(table.keys[0].seed).signed({"id": "other", "seq": 1, "head": "0" * 64}, "", {})
    forgeries = [
        ("PlayerJoined", 0, lambda _, data: data.update(entropy="0" * 64), "changed"),
        ("PlayerJoined", 0, lambda _, data: data["signed"].pop("locked"), "changed"),
        ("TilesSwapped", -2, lambda entry, _: entry["opened"]["data"].update(tiles=["?", "?"]), "changed"),
        ("TurnPassed", 0, lambda _, data: data.pop("signed"), "lock"),
        ("TurnPassed", 0, lambda _, data: data.update(signed=swapped), "stale"),
        ("TurnPassed", 0, lambda _, data: data["signed"].update(key=Key().public), "signature"),
        (
            "TurnPassed",
            0,
            lambda _, data: data["signed"].update(signature=elsewhere["signature"]),
            "signature",
        ),
    ]
    for kind, index, change, fault in forgeries:
        assert await faults_after(kind, index, change) == [(0, fault)]

    vectors = json.loads(VECTORS.read_text())
    assert await page.evaluate(_IS_VALID, vectors) == [each["valid"] for each in vectors]


@pytest.mark.slow
async def test_every_action_is_signed_with_no_step_from_the_player(web, visitors):
    visitors.excuse("422.*/preview")
    ana, bo = await members(web, "Ana", "Bo")
    page = await visitors.arrive("/", ana)
    tabs = [await page.context.new_page() for _ in range(3)]
    await page.evaluate(f"localStorage.removeItem('vortejo.keyring.{ana.id}')")
    made = await asyncio.gather(*(first_key_in(tab, ana) for tab in tabs))
    [own] = await stored_in(page, f"keyring.{ana.id}")
    assert made == [Key(bytes.fromhex(own["seed"])).public] * 3
    await asyncio.gather(*(tab.close() for tab in tabs))

    fix_secret(web, 0)
    await fix_entropy(page)
    await page.reload()
    await button(page.get_by_role("group", name="Vortludo"), "Invite").click()
    await button(page, "Start the game").click()
    await page.wait_for_url("**/games/*")
    table = await seated_beside(page, ana, bo)
    await hand_over(table, 1)
    await button(page, "Swap").click()
    for slot in await page.get_by_role("dialog").locator(".slot").all():
        await slot.click()
    await button(page, "Swap 7 tiles").click()
    await expect(page.locator(".caption")).to_contain_text("Ana swapped")
    await table.act(type="pass")
    await lay(page, reversed(await tiles_to_play(table)))
    await button(page, "Play").click()
    await expect(page.locator(".caption")).to_contain_text("Ana played")
    await confirm(page, "Surrender")
    await expect(page.locator(".offer")).to_contain_text("Bo")

    verdict = verify(parse_record(json.dumps(await web.get(f"{table.path}/record"))))
    assert verdict.sound
    assert [(each.key, len(each.seqs)) for each in verdict.signers[0]] == [(own["key"], 4)]
    await expect(notes_on(page)).to_have_count(0)


async def first_key_in(tab, player):
    await tab.goto("/rules")
    return (await call_module(tab, "signing/keyring.js", "deviceKey", player.id))["key"]


async def tiles_to_play(table):
    _, action = await table.good_action()
    return action["tiles"]


async def lay(page, tiles):
    await expect(button(page, "Pass")).to_be_enabled()
    for tile in tiles:
        await rack_tile(page, "?" if tile.get("blank") else tile["letter"]).click()
        await square(page, tile["square"]).click()
        if tile.get("blank"):
            await button(page.get_by_role("dialog"), tile["letter"]).click()


@pytest.mark.slow
async def test_a_move_made_offline_is_signed_at_once_and_sent_again_with_the_same_bytes(web, visitors):
    visitors.excuse("ERR_|WebSocket")
    table = await my_turn(web)
    page = await visitors.arrive(table.path, table.players[0], key=table.keys[0])
    bodies = []
    page.on("request", lambda sent: sent.url.endswith("/actions") and bodies.append(sent.post_data))
    await page.evaluate(_NOTE_UNDELIVERED)
    await expect(
        page.get_by_text("No move has been made yet.").or_(page.locator(".moves li"))
    ).to_be_visible()
    earlier = await signed_in(web, table.path, "TilesSwapped")  # the opponent's, if they started
    await page.context.set_offline(True)
    await swap_a_tile(page)
    await expect(notes_on(page)).to_contain_text("The server has not answered this: A swap")
    [told] = await page.evaluate("undelivered")
    assert (told["stream"], told["of"]["signed"]["digest"]) == (table.id, hashed(told["of"]["action"]))

    await page.context.set_offline(False)
    await page.reload()
    await expect(notes_on(page)).to_contain_text("The server has not answered this: A swap")
    await confirm(page, "Pass")
    await expect(page.get_by_role("dialog")).to_contain_text("Your last action has had no answer")
    await page.keyboard.press("Escape")
    await expect(page.locator(".verdict")).to_have_text("Nothing new was sent.")
    assert await signed_in(web, table.path, "TilesSwapped") == earlier

    await button(page, "Send it again").click()
    await expect(notes_on(page)).to_have_count(0)
    assert await signed_in(web, table.path, "TilesSwapped") == [*earlier, told["of"]["signed"]]
    assert len(set(bodies)) == 1


@pytest.mark.slow
async def test_only_a_move_that_hangs_or_is_refused_for_no_visible_reason_is_undelivered(web, visitors):
    visitors.excuse("409|422")
    table = await my_turn(web)
    page = await visitors.arrive(table.path, table.players[0], key=table.keys[0])
    await page.evaluate(_NOTE_UNDELIVERED)
    await square(page, "A1").click()
    await page.locator(".hand .slot:not([aria-label^=blank])").first.click()
    await button(page, "Play").click()
    await expect(page.locator(".verdict .refusal")).to_be_visible()
    assert await page.evaluate("undelivered.length") == 0

    late = {"status": 409, "code": "too_late", "detail": ""}
    await page.route(ACTIONS, lambda route: route.fulfill(status=409, json=late), times=1)
    await confirm(page, "Pass")
    await expect(page.locator(".verdict")).to_have_text("The time has run out.")
    assert await page.evaluate("undelivered.length") == 1

    held = []
    await page.route(ACTIONS, lambda route: held.append(route))
    await confirm(page, "Pass")
    await eventually(lambda: page.evaluate("undelivered.length === 2"))
    await held[0].continue_()
    await expect(button(page, "Pass")).to_be_disabled()


@pytest.mark.slow
@pytest.mark.parametrize("format_", [1, 2])
async def test_the_receipts_of_a_join_and_a_move_are_fetched_again(web, visitors, format_):
    visitors.excuse("ERR_")
    ana, bo = await members(web, "Ana", "Bo")
    game = (await bo.post("/games", {"ruleset": "vortludo", "format": format_}))["id"]
    table = Table(game, [bo, ana])
    await bo.post(f"{table.path}/join")
    page = await visitors.arrive(table.path, ana)

    async def loses_and_regains(verb, kind, press):
        await page.route(f"**/{verb}", lose_answer)
        async with page.expect_event("requestfailed"):
            await press
        await page.goto("about:blank")
        await page.unroute_all(behavior="ignoreErrors")
        events = (await web.get(f"{table.path}/events"))["events"]
        assert ("signed" in nth(events, kind, -1)["event"]["data"]) == (format_ == 2)
        await hand_over(table, 0)
        await page.goto(table.path)

        async def is_kept():
            receipts = (await stored_in(page, f"game.{game}"))["receipts"]
            return any(hashed(events[-1]["event"]) in receipt for receipt in receipts)

        await eventually(is_kept)

    await loses_and_regains("join", "PlayerJoined", page.locator(".offer .primary").click())
    await loses_and_regains("actions", "TilesSwapped", swap_a_tile(page))
    await expect(notes_on(page)).to_have_count(0)


@pytest.mark.slow
async def test_a_signature_or_lock_that_the_server_leaves_out_is_reported(web, visitors):
    ana, bo = await members(web, "Ana", "Bo")
    page = await visitors.arrive("/", ana, key=Key(), locks=True)

    async def strip(route):
        await route.continue_(post_data=json.dumps({**route.request.post_data_json, "signed": None}))

    await page.route("**/{join,actions}", strip)
    await button(page.get_by_role("group", name="Vortludo"), "Invite").click()
    await button(page, "Start the game").click()
    await expect(notes_on(page)).to_contain_text("recorded event 2 without that lock")
    await seated_beside(page, ana, bo)
    await confirm(page, "Surrender")
    await expect(notes_on(page)).to_contain_text(["without that lock", "without that signature"])


@pytest.mark.slow
async def test_nothing_is_signed_over_a_broken_chain_and_no_older_format_is_joined(web, visitors):
    table = await my_turn(web)
    ana = table.players[0]
    page = await visitors.arrive(None, ana, key=table.keys[0])
    told = await ana.get(f"{table.path}/events")
    nth(told["events"], "PlayerJoined", 1)["event"]["data"]["entropy"] = "0" * 64
    await page.route("**/events?after=0", lambda route: route.fulfill(json=told))
    await page.goto(table.path)
    await expect(page.locator(".alarm")).not_to_be_empty()
    await confirm(page, "Pass")
    await expect(page.locator(".verdict")).to_contain_text("nothing was signed or sent")

    async def downgrade(route):
        older = {**route.request.post_data_json, "format": 1, "bank_seconds": 0, "by_link": False}
        await route.continue_(post_data=json.dumps(older))

    await show(page, "/")
    await page.route("**/api/v1/games", downgrade)
    await button(page.get_by_role("group", name="Vortludo"), "Invite").click()
    await button(page, "Start the game").click()
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("the older format")


@pytest.mark.slow
async def test_a_stale_surrender_is_signed_afresh_and_a_refused_join_is_sent_as_it_was(web, visitors):
    visitors.excuse("409|429")
    table = await my_turn(web)
    ana, bo = table.players
    page = await visitors.arrive(None, ana, key=table.keys[0])
    await page.route_web_socket("**/live?*", lambda socket: None)
    await page.goto(table.path)
    await expect(
        page.get_by_text("No move has been made yet.").or_(page.locator(".moves li"))
    ).to_be_visible()
    await table.act(type="pass")  # from her other device
    await confirm(page, "Surrender")
    await expect(page.locator(".offer")).to_contain_text("Bo")
    assert await last_key(web, table.path, "PlayerSurrendered") == table.keys[0].public

    path = f"/games/{(await bo.post('/games', {'ruleset': 'vortludo', 'format': 2}))['id']}"
    joins = []
    page.on("request", lambda sent: sent.url.endswith("/join") and joins.append(sent.post_data_json))
    slower = {"status": 429, "code": "too_fast", "detail": "", "facts": {"seconds": 1}}
    await page.route("**/join", lambda route: route.fulfill(status=429, json=slower), times=1)
    await show(page, path)
    await page.locator(".offer .primary").click()
    await expect(page.locator(".toast")).to_contain_text("too often")
    await bo.post(f"{path}/join")
    stale = {"status": 409, "code": "stale", "detail": "", "facts": {"seen": 1, "earliest": 2}}
    await page.route("**/join", lambda route: route.fulfill(status=409, json=stale), times=1)
    await page.locator(".offer .primary").click()
    await expect(button(page, "Surrender")).to_be_visible()
    assert (joins[0]["signed"]["seen"], joins) == (1, [joins[0]] * 3)
    await expect(page.locator(".alarm")).to_be_empty()


@pytest.mark.slow
async def test_another_device_is_asked_about_once_and_an_opponents_new_key_is_told_calmly(web, visitors):
    first = await my_turn(web)
    ana, bo = first.players
    page = await visitors.arrive(first.path, ana)
    await expect(notes_on(page)).to_contain_text(
        f"The key {first.keys[0].public[:8]}, which is not on this device, signed"
    )
    await button(page, "No").click()
    await expect(notes_on(page)).to_contain_text("Once the game has ended, you can dispute it here.")
    await button(page, "It was me after all").click()
    await first.act(type="pass")
    await expect(page.locator(".caption")).to_contain_text("Ana passed")
    await expect(notes_on(page)).to_have_count(0)

    second = await my_turn(web, first.players, keys=[first.keys[0], Key()])
    await show(page, second.path)
    news = f"{bo.name} is signing with a key that you have not met, {second.keys[1].public[:8]}."
    await expect(notes_on(page)).to_contain_text(news)
    await button(page, "OK").click()
    await expect(notes_on(page)).to_have_count(0)
