"""The Proof tab says what holds of a game, and a page that is given altered answers says so."""

import json

import msgspec
import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from events.endorsement import endorse
from events.notes import Signer
from events.signed import Signed
from games.commands import Surrender
from games.decide import decide
from projections.verify import parse_record, verify
from tests.support.answers import answering, api, store
from tests.support.api import PASSWORD, Table, start_game
from tests.support.browser import DESKTOP, IN_BROWSER, PLAIN_HOST, button, open_tab, require_accessible, show
from tests.support.deals import dealt_game
from tests.support.downloads import downloaded
from tests.support.signing import Key, SignedTable, forge, start_signed_game, to_stamp

pytestmark = IN_BROWSER

SURRENDER = {"type": "surrender"}


def first(document, kind):
    return next(entry for entry in document["events"] if entry["event"]["type"] == kind)


async def test_each_kind_of_forgery_raises_the_alarm(web, visitors):
    table = await dealt_game(web, "triwordz", [await web.sign_up("Ana"), await web.sign_up("Bo")])
    await table.play(3)
    await table.surrender(0)
    await web.site.follower.settle()
    page = await visitors.arrive(table.path)
    proof, alarm = await open_tab(page, "Proof"), page.locator(".alarm")
    await expect(proof.locator(".sound")).to_contain_text("entered this record in its ledger")
    await expect(proof).to_contain_text("does not play the game again")
    await expect(alarm).to_be_empty()

    record = await web.get(f"{table.path}/record")
    placed, last = first(record, "TilesPlaced")["event"]["seq"], len(record["events"])
    forgeries = [
        (
            "/events",
            lambda d: first(d, "TilesPlaced")["event"]["data"].update(score=99),
            f"Event {placed} has",
        ),
        (
            "/record",
            lambda d: d["events"][-1]["event"]["data"].update(winners=[0]),
            f"Event {last} in the record",
        ),
        ("/record", lambda d: d["events"].pop(), f"Event {last} is missing"),
        (
            "/record",
            lambda d: first(d, "TilesDrawn")["opened"].update(salt="00"),
            "not what was fixed at the time",
        ),
        ("/record", lambda d: d["events"][0].pop("opened"), "still hides part of event 1"),
        ("/record", lambda d: d.update(receipt=table.receipts[0]), "not the one that the server signed"),
        ("/record", lambda d: d["ledger"]["proof"].reverse(), "ledger holds this record is false"),
        ("", lambda d: d["seats"][0].update(score=99), "differ from the record"),
    ]
    for address, alter, warning in forgeries:
        forged = await web.get(table.path + address)
        alter(forged)
        await page.route(api(table.path + address), answering(forged))
        await show(page, table.path)
        await expect(alarm).to_contain_text(warning)
        await page.unroute_all()

    stranger = Signer(web.site.signer.name, bytes(32))
    note = table.receipts[0].partition("\n\n")[0] + "\n"
    memories = [
        ({"created": "0" * 64}, "its part of the deal"),
        (
            {"created": (await table.view())["created"], "entropy": {table.players[0].id: "1" * 64}},
            "lacks the random part",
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
    await expect((await open_tab(page, "Proof")).locator(".sound")).to_contain_text("handed over to")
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
    await expect(proof.locator(".headline")).to_contain_text("can check almost nothing")
    await expect(proof.locator(".sound")).to_have_count(0)
    record = await downloaded(button(proof, "Download the record"), tmp_path)
    saved = json.loads(record.read_text())
    assert (len(saved["receipts"]), saved.keys() & {"witnessed", "stamps"}) == (2, set())


async def headline(page, path):
    await show(page, path)
    return (await open_tab(page, "Proof")).locator(".headline")


async def test_the_headline_says_who_signed(web, visitors):
    players = [await web.sign_up(name) for name in ("Ana", "<b>Bo</b>", "Cy")]
    page = await visitors.arrive("/")
    await expect(page.locator(".hero")).to_contain_text("No other site witnesses this server")

    async def says(table, line):
        await expect(await headline(page, table.path)).to_have_text(
            f"{line}, and this server has no witness."
        )

    await says(await start_game(web, players=players[:2]), "Only the server signs this game")
    table = await start_signed_game(web, players=players[:2])
    await says(table, "No move has been made")
    await table.act(type="pass")
    await says(table, "Both players signed every move")
    await expect(page.locator(".proof")).to_contain_text("pip install .")
    await require_accessible(page)

    table = await start_signed_game(web, "triwordz", players=players)
    await table.surrender(0)
    await says(table, "All 3 players signed every move")
    table.keys[1] = Key()
    await table.surrender(1)
    await says(table, "More than one key has signed in the name of <b>Bo</b>")
    await expect(page.locator(".proof")).to_contain_text(f"with the key {table.keys[1].public[:8]}: move 2.")


@pytest.mark.slow
async def test_the_headline_is_true_of_unsigned_seats_and_bots(web, visitors):
    ana, bo = await web.sign_up("Ana"), await web.sign_up("Bo")
    page = await visitors.arrive("/")

    async def surrendered(signing, **terms):
        """Ana gives up. Only those in `signing` sign."""
        view = await ana.post("/games", {"ruleset": "classic", "format": 2, **terms})
        table = SignedTable(view["id"], [ana] if terms else [ana, bo], [Key(), Key()])
        for player, key in zip(table.players, table.keys, strict=False):
            body = key.joining(view, player.id) if player in signing else {}
            view = await player.post(f"{table.path}/join", body)
        action = await table.with_signature(0, SURRENDER) if ana in signing else SURRENDER
        (await table.send(0, action)).ok()
        return table

    mixed = await start_signed_game(web, players=[ana, bo])
    (await mixed.send(1, SURRENDER)).ok()
    bots = await ana.post("/games", {"ruleset": "triwordz", "format": 2, "bots": [1, 1]})
    for table, line in [
        (await surrendered([]), "No player signed their moves,"),
        (await surrendered([ana]), "Ana signed their moves but Bo did not,"),
        (await surrendered([ana], bots=[1]), "Ana signed every move but the bot's,"),
        (Table(bots["id"], []), "Bots made every move without signing,"),
        (mixed, "Not all that was done in the name of Bo is signed,"),
    ]:
        await expect(await headline(page, table.path)).to_contain_text(line)
        await expect(page.locator(".alarm")).to_be_empty()
    await expect(page.locator(".proof")).to_contain_text("in the name of Bo with no signature: move 1.")


async def test_a_broken_lock_or_a_false_signature_warns_every_viewer(web, visitors, tmp_path):
    players = [await web.sign_up("Ana"), await web.sign_up("Bo")]
    table = await start_signed_game(web, players=players, locked=[1])
    watcher = await visitors.arrive(table.path)
    await expect(watcher.get_by_text("No move has been made yet.")).to_be_visible()
    await forge(web.site, table.id, Surrender(1))
    await expect(watcher.locator(".alarm")).to_contain_text(
        "The seat of Bo is locked, but event 8 acts in it"
    )
    file = await downloaded(button(watcher.locator(".alarm"), "Download the record"), tmp_path)
    assert verify(parse_record(file.read_text())).fault.seq == 8
    await expect(await headline(watcher, table.path)).to_contain_text("fails a check")

    table = await start_signed_game(web, players=players)
    borrowed = (await table.with_signature(0, SURRENDER))["signed"]

    def misattributed(game, at):
        surrender, *rest = decide(game, Surrender(1), at, frozenset())
        signed = msgspec.convert(to_stamp(SURRENDER, borrowed)["signed"], Signed)
        return [replace(surrender, signed=signed), *rest]

    await web.site.games.change(table.id, misattributed, web.site.clock())
    await show(watcher, table.path)
    await expect(watcher.locator(".alarm")).to_contain_text(
        "Event 8, in the name of Bo, has a false signature"
    )
