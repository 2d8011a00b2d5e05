"""The page is given altered answers, and must say so."""

import json

from playwright.async_api import expect

from events.endorsement import endorse
from events.notes import Signer
from tests.support.api import PASSWORD
from tests.support.browser import DESKTOP, IN_BROWSER, PLAIN_HOST, button, open_tab, show
from tests.support.deals import dealt_game
from tests.support.downloads import downloaded

pytestmark = IN_BROWSER


def first(document, kind):
    return next(entry for entry in document["events"] if entry["event"]["type"] == kind)


async def test_each_kind_of_forgery_raises_the_alarm(web, visitors):
    table = await dealt_game(web, "triwordz", [await web.sign_up("Ana"), await web.sign_up("Bo")])
    await table.play(3)
    await table.surrender(0)
    await web.site.follower.settle()
    page = await visitors.arrive(table.path)
    proof, alarm = await open_tab(page, "Proof"), page.locator(".alarm")
    await expect(proof.locator(".sound")).to_contain_text("The signed public ledger holds this record")
    await expect(proof.locator(".unchecked")).to_contain_text("does not play the game again")
    await expect(alarm).to_be_empty()

    record = await web.get(f"{table.path}/record")
    placed, last = first(record, "TilesPlaced")["event"]["seq"], len(record["events"])
    forgeries = [
        (
            "/events?*",
            lambda d: first(d, "TilesPlaced")["event"]["data"].update(score=99),
            f"Event {placed} has",
        ),
        (
            "/record",
            lambda d: d["events"][-1]["event"]["data"].update(winners=[0]),
            f"Event {last} in the record",
        ),
        ("/record", lambda d: d["events"].pop(), f"Event {last} is missing"),
        ("/record", lambda d: first(d, "TilesDrawn")["opened"].update(salt="00"), "does not match its seal"),
        ("/record", lambda d: d["events"][0].pop("opened"), "the seal of event 1 is still shut"),
        ("/record", lambda d: d.update(receipt=table.receipts[0]), "signature does not hold"),
        ("/record", lambda d: d["ledger"]["proof"].reverse(), "ledger holds this record is false"),
        ("", lambda d: d["seats"][0].update(score=99), "differ from the events"),
    ]
    for address, forge, warning in forgeries:
        forged = await web.get(table.path + address.removesuffix("?*"))
        forge(forged)
        await page.route(f"**/api/v1{table.path}{address}", answering(forged))
        await show(page, table.path)
        await expect(alarm).to_contain_text(warning)
        await page.unroute_all()

    stranger = Signer(web.site.signer.name, bytes(32))
    note = table.receipts[0].partition("\n\n")[0] + "\n"
    memories = [
        ({"created": "0" * 64}, "changed the commitment"),
        (
            {"created": (await table.view())["created"], "entropy": {table.players[0].id: "1" * 64}},
            "randomness",
        ),
        ({"receipts": [web.site.signer.sign(note[:-65] + "0" * 64 + "\n")]}, "contradicts your receipt"),
        ({"receipts": [stranger.sign(note)]}, "contradicts your receipt"),
    ]
    for memory, warning in memories:
        await store(page, f"game.{table.id}", {"entropy": {}, "receipts": [], **memory})
        await show(page, table.path)
        await expect(alarm).to_contain_text(warning)

    # The browser pinned another key: first with the handover endorsed, then without.
    await store(page, f"game.{table.id}", None)
    await store(page, "keys", [str(stranger.verifier)])
    handover = {"key": record["key"], "endorsement": endorse(stranger, web.site.signer.verifier)}
    await page.route("**/ledger/endorsements", answering({"keys": [handover]}), times=1)
    await show(page, table.path)
    await expect((await open_tab(page, "Proof")).locator(".sound")).to_contain_text("endorsed successor")
    await store(page, "keys", [str(stranger.verifier)])
    await show(page, table.path)
    await expect(alarm).to_contain_text("another key than before")
    await button(await open_tab(page, "Proof"), "Trust the new key").click()
    await button(page.get_by_role("dialog"), "Trust the new key").click()
    await expect(alarm).to_be_empty()


async def test_over_plain_http_nothing_is_claimed_but_receipts_are_kept_and_links_copied(
    web, visitors, tmp_path
):
    page = await visitors.arrive(web.url.replace("127.0.0.1", PLAIN_HOST), device=DESKTOP)
    await button(page.get_by_role("group", name="Classic"), "Invite").click()
    await button(page, "Start the game").click()
    await page.get_by_label("Name", exact=True).fill("Ana")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await button(page, "Copy").click()
    await page.get_by_label("Invitation link").evaluate(
        "field => Object.assign(field, {readOnly: false, value: ''})"
    )
    await page.get_by_label("Invitation link").press("Control+v")
    await expect(page.get_by_label("Invitation link")).to_have_value(page.url)

    proof = await open_tab(page, "Proof")
    await expect(proof.locator(".unchecked")).to_contain_text("cryptography only over HTTPS")
    await expect(proof.locator(".sound")).to_have_count(0)
    record = await downloaded(button(proof, "Download the record"), tmp_path)
    assert len(json.loads(record.read_text())["receipts"]) == 2


def answering(document):
    return lambda route: route.fulfill(json=document)


async def store(page, name, value):
    await page.evaluate(
        "([name, text]) => localStorage.setItem(name, text)", [f"vortejo.{name}", json.dumps(value)]
    )
