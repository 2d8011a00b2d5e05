"""A second server witnesses the first, and stamps what a player's browser asks it to."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import expect

from events.cosignatures import Cosigner, stamp_text
from games.commands import CallTime, Surrender
from games.decide import decide
from projections.verify import parse_record, verify
from service.witness.feature import Witness
from service.witness.logs import add_log
from service.witness_client.address import WitnessAt
from tests.support.answers import answering, api, failing, store
from tests.support.api import Table, eventually, start_game
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible, show, square, web_server
from tests.support.deals import fix_entropy, fix_secret
from tests.support.disputes import appoint
from tests.support.downloads import downloaded
from tests.support.key_pages import stored_in
from tests.support.postgres import fresh_database
from tests.support.records import hashed
from tests.support.signing import Key, forge, start_signed_game
from tests.support.witnesses import log_key

pytestmark = [IN_BROWSER, pytest.mark.slow]

CUT_OFF = "ERR_|WebSocket|status of 5"


@pytest_asyncio.fixture(loop_scope="session")
async def witness(cluster_url, migrated_template, key_file, tmp_path):
    async with (
        fresh_database(cluster_url, migrated_template) as url,
        web_server(database_url=url, key_file=tmp_path / "witness.key") as server,
    ):
        await add_log(server.site.pool, log_key(key_file))
        server.key, server.host = await server.app[Witness].key(), server.url.removeprefix("http://")
        yield server


@pytest.fixture
def web_settings(witness):
    return {"witnesses": (WitnessAt(witness.key, f"{witness.url}/witness"),)}


@pytest_asyncio.fixture(loop_scope="session")
async def players(web):
    return [await web.sign_up("Ana"), await web.sign_up("Bo")]


async def witnessed_record(web, table):
    """Once the witness has cosigned all of it."""

    async def whole():
        record = await web.get(f"{table.path}/record?witnessed=true")
        return any(each["seq"] == len(record["events"]) for each in record["witnessed"]) and record

    return await eventually(whole)


async def result_of(table):
    return (await table.view())["result"]


async def proof_of(page, table):
    await show(page, table.path)
    return await open_tab(page, "Proof")


async def call_time_early(web, table):
    """As a dishonest operator would: the timeout bears the date of a deadline that is still to come."""
    deadline = (await table.view())["deadline"]
    await web.site.games.change(
        table.id, lambda game, at: decide(game, CallTime(), at, frozenset()), deadline
    )


async def to_move_in_browser(web, visitors, players, **terms):
    """Ana joins in her browser, and so with its key. It is her turn in the game that this gives."""
    fix_secret(web, 0)
    ana, bo = players
    page = await visitors.arrive(player=ana)
    await fix_entropy(page)
    view = await bo.post("/games", {"ruleset": "triwordz", "format": 2, **terms})
    table, key = Table(view["id"], [bo, ana]), Key()
    await bo.post(f"{table.path}/join", key.joining(view, bo.id))
    await page.goto(table.path)
    await button(page, "Join the game").click()
    await expect(page.locator(".hand")).to_be_visible()
    while (move := await table.good_action())[0] == 0:
        (await table.send(0, key.acting(await table.view(), bo.id, move[1]))).ok()
    await expect(page.locator(".game[data-mine]")).to_be_visible()
    return page, table


async def play_a_move(page, table):
    _, action = await table.good_action()
    for tile in action["tiles"]:
        await square(page, tile["square"]).focus()
        await page.keyboard.type(tile["letter"])
    await button(page, "Play").tap()


@asynccontextmanager
async def cut_off(page):
    """The server stays up, since one that is down gives the time back."""
    await page.route("**/api/v1/**", lambda route: route.abort())
    yield
    await page.unroute("**/api/v1/**")


async def dispute_the_timeout(page):
    await button(page, "Dispute the timeout").click()
    await expect(page.get_by_role("dialog")).to_contain_text("with this, as evidence")
    await page.get_by_label("Your statement").fill("I did not run out of time.")
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_role("heading", name="Dispute: the clock")).to_be_visible()


async def evidence_for_arbiter(web, visitors, table):
    bench = await visitors.arrive(f"/disputes/{table.id}/1", await appoint(web, "Eva"))
    await expect(button(bench, "Give the ruling")).to_be_visible()
    await require_accessible(bench)
    return bench.locator(".stamp")


async def test_a_move_that_cannot_be_delivered_is_stamped_and_shown_to_the_arbiter(
    web, witness, visitors, players, tmp_path
):
    visitors.excuse(CUT_OFF)
    page, table = await to_move_in_browser(web, visitors, players, move_seconds=30)
    async with cut_off(page):
        await play_a_move(page, table)
        await expect(page.locator(".stamp-note")).to_contain_text(f"{witness.host} gave it a time stamp")
        await require_accessible(page)
        assert (await eventually(lambda: result_of(table), seconds=90))["reason"] == "timeout"
    await page.reload()
    await witnessed_record(web, table)
    file = await downloaded(button(page.locator(".offer"), "Download the record"), tmp_path)
    record = parse_record(file.read_text())
    assert verify(record, witnesses=[witness.key]).sound
    assert [stamp.of["action"]["type"] for stamp in record.stamps] == ["place"]
    assert record.witnessed

    await dispute_the_timeout(page)
    stamp = await evidence_for_arbiter(web, visitors, table)
    await expect(stamp.get_by_role("heading")).to_have_text("A legal move, signed by Ana, existed in time")
    await expect(stamp).to_contain_text("seconds before the deadline")
    await expect(stamp).to_contain_text(witness.host)


@pytest.mark.parametrize("where", ["at the board", "on another page", "away until later"])
async def test_a_timeout_called_early_is_stamped_and_shown_to_the_arbiter(web, visitors, players, where):
    page, table = await to_move_in_browser(web, visitors, players)
    if where != "at the board":
        await page.goto("/leaderboards" if where == "on another page" else "about:blank")
        await page.wait_for_load_state()
    await call_time_early(web, table)
    if where == "away until later":
        await page.goto("/leaderboards")
    if where != "at the board":
        await expect(page.locator(".toast")).to_contain_text("gave its receipt a time stamp")
        await page.goto(table.path)
    await expect(page.locator(".alarm")).to_contain_text("shows that it already existed")

    await dispute_the_timeout(page)
    stamp = await evidence_for_arbiter(web, visitors, table)
    await expect(stamp.get_by_role("heading")).to_have_text("Time was called early")
    await expect(stamp).to_contain_text(
        re.compile("signed the timeout (47 hours|2 days) before the deadline")
    )


async def test_a_witness_is_asked_until_it_gives_a_true_stamp(web, witness, visitors, players):
    visitors.excuse(CUT_OFF)
    page, table = await to_move_in_browser(web, visitors, players)
    impostor = Cosigner.generate(witness.key.name)
    other = (await witness.send("POST", "/stamp", root="/witness", data="0" * 64)).ok()

    def by_impostor(route):
        text = stamp_text(route.request.post_data)
        return f"{text}\n{impostor.line(text, web.site.clock())}"

    lies = [by_impostor, lambda route: other, lambda route: "x" * 1_000_000]

    async def lie_then_go_away(route):
        if lies:
            await route.fulfill(body=lies.pop()(route), headers={"Access-Control-Allow-Origin": "*"})
        else:
            await route.abort()

    await page.route("**/witness/stamp", lie_then_go_away)
    async with cut_off(page):
        await play_a_move(page, table)
        await eventually(lambda: not lies)
        await expect(page.locator(".stamp-note")).to_have_text(
            "No witness has given a time stamp yet. This page keeps asking, so leave it open."
        )
    await page.goto("about:blank")
    await page.unroute_all()
    await page.route(api("/ledger/witnesses"), failing)
    await page.goto(table.path)
    await expect(page.locator(".stamp-note")).to_contain_text("gave it a time stamp")

    await play_a_move(page, table)
    await expect(page.locator(".stamp-note")).to_be_empty()


async def test_a_late_stamp_promises_nothing_and_two_of_one_move_are_shown_once(
    web, witness, visitors, players
):
    visitors.excuse(CUT_OFF)
    page, table = await to_move_in_browser(web, visitors, players, move_seconds=12)
    await page.route_web_socket("**/live?*", lambda socket: None)
    await page.reload()
    # Nothing is signed before the events have come.
    await expect(
        page.get_by_text("No move has been made yet.").or_(page.locator(".moves li"))
    ).to_be_visible()
    async with cut_off(page):
        await page.route("**/witness/stamp", lambda route: route.abort())
        await play_a_move(page, table)
        await eventually(lambda: result_of(table))
        await page.unroute("**/witness/stamp")
        await expect(page.locator(".stamp-note")).to_contain_text("That was after the deadline")
    [kept] = (await stored_in(page, f"game.{table.id}"))["stamps"]
    await asyncio.sleep(1)  # A stamp's time is in whole seconds.
    second = (await witness.send("POST", "/stamp", root="/witness", data=hashed(kept["of"]))).ok()
    stamps = [{"of": kept["of"], "stamp": each} for each in (kept["stamp"], second)]
    await players[0].post(
        f"{table.path}/disputes", {"kind": "timeout", "statement": "Look.", "stamps": stamps}
    )
    shown = await evidence_for_arbiter(web, visitors, table)
    await expect(shown.get_by_role("heading")).to_have_text(
        "This stamp does not show that Ana had a move in time"
    )
    await expect(shown.get_by_text("which calls itself")).to_have_count(2)


async def test_a_witness_that_the_server_has_dropped_is_still_asked(web, visitors, players):
    page, table = await to_move_in_browser(web, visitors, players)
    await page.route(api("/ledger/witnesses"), lambda route: route.fulfill(json={"witnesses": []}))
    await page.reload()
    await page.wait_for_function("() => localStorage['vortejo.witnesses'] === '[]'")
    await call_time_early(web, table)
    await expect(page.locator(".stamp-note")).to_contain_text("time stamp")


async def test_ones_own_receipt_is_stamped_if_the_servers_clock_is_ahead(web, visitors, players):
    await web.stop()
    await web.start(days_later=1)
    page, _ = await to_move_in_browser(web, visitors, players)
    await expect(page.locator(".alarm")).to_contain_text("shows that it already existed")


async def test_a_slow_device_keeps_no_stamp_against_an_honest_server(web, visitors, players):
    table = await start_signed_game(web, players=players)
    page = await visitors.arrive(player=players[0])
    await page.clock.install(time="2020-01-01")
    async with page.expect_response("**/witness/stamp"):
        await page.goto(table.path)
    proof = await open_tab(page, "Proof")
    await expect(proof.locator(".headline")).to_contain_text("has witnessed the game")
    await expect(proof.locator(".notice, .fault")).to_have_count(0)


async def test_a_refused_stamp_does_not_stop_a_dispute(web, visitors, players):
    visitors.excuse("status of 422")
    page, table = await to_move_in_browser(web, visitors, players)
    await call_time_early(web, table)
    await expect(button(page, "Dispute the timeout")).to_be_visible()
    kept = json.loads(await page.evaluate("name => localStorage.getItem(name)", f"vortejo.game.{table.id}"))
    kept["stamps"].insert(0, {**kept["stamps"][0], "stamp": "Not a note"})
    await store(page, f"game.{table.id}", kept)
    await dispute_the_timeout(page)
    await expect(page.locator(".toast")).to_contain_text("the server refused 1 of your time stamps")
    await expect(page.locator(".stamp")).to_have_count(1)


async def test_the_tab_says_how_far_and_by_whom_a_game_was_witnessed(web, witness, visitors, players):
    visitors.excuse(CUT_OFF)
    table = await start_signed_game(web, "triwordz", players=players)
    await table.play(2)
    await witnessed_record(web, table)
    page, asked = await visitors.arrive("/"), []
    page.on("request", lambda request: request.url.startswith(witness.url) and asked.append(request.url))
    await expect(page.locator(".hero")).to_contain_text(f"{witness.host} witnesses this server's history")
    proof = await proof_of(page, table)
    headline = proof.locator(".headline")
    await expect(headline).to_have_text(
        f"Both players signed every move, and {witness.host} has witnessed the game."
    )
    await expect(proof).to_contain_text(f"which calls itself {witness.key.name}")
    await expect(proof.locator(".command")).to_contain_text(f"--witness '{witness.key}'")
    await require_accessible(page)

    await witness.stop()
    await table.play(1)
    await expect(headline).to_contain_text("has witnessed the game up to move 2.")
    await expect(proof).to_contain_text("gets no signatures from")
    assert len(asked) == 1
    old = await start_game(web, players=players)
    await proof_of(page, old)
    await expect(headline).to_have_text(
        "Only the server signs this game, and no witness has signed for the game yet."
    )

    # To a new browser, it is only the server's word that this key is that host's.
    proof = await proof_of(await visitors.arrive("/"), table)
    await expect(proof.locator(".headline")).to_contain_text("could not confirm who witnessed the game")
    await expect(proof).to_contain_text("None of this server's witnesses gave this browser a time stamp")


async def test_a_false_cosignature_blames_the_file_and_a_false_date_the_server(web, visitors, players):
    table = await start_signed_game(web, players=players)
    record = await witnessed_record(web, table)
    page, (genuine,) = await visitors.arrive("/"), record["witnessed"]
    origin, size, rest = genuine["checkpoint"].split("\n", 2)
    for change, warning in [
        ({"checkpoint": f"{origin}\n{int(size) + 1}\n{rest}"}, "in this copy of the record is false"),
        ({"seq": 1}, "saw event 1, but its proof is false"),
    ]:
        await page.route(
            api(f"{table.path}/record"), answering({**record, "witnessed": [{**genuine, **change}]})
        )
        await show(page, table.path)
        await expect(page.locator(".alarm")).to_contain_text(warning)
        await expect(page.locator(".alarm")).to_contain_text("proves nothing against the operator")
    await page.unroute_all()

    await call_time_early(web, table)
    await witnessed_record(web, table)
    await show(page, table.path)
    await expect(page.locator(".alarm")).to_contain_text("The server gave event 9 the date")


async def test_a_turn_that_was_witnessed_late_gets_a_note(web, visitors, players):
    await web.stop()
    await web.start(days_later=-1, witnesses=())
    table = await start_signed_game(web, players=players, move_seconds=3)
    await web.stop()
    await web.start()
    await eventually(lambda: result_of(table))
    await witnessed_record(web, table)
    proof = await proof_of(await visitors.arrive("/"), table)
    await expect(proof.locator(".unchecked")).to_contain_text("Nothing here shows that it existed earlier")
    await expect(proof.locator(".fault")).to_have_count(0)


async def test_a_witness_that_refuses_the_ledger_is_explained(
    web, visitors, players, cluster_url, migrated_template
):
    await witnessed_record(web, await start_game(web, players=players))
    async with (
        fresh_database(cluster_url, migrated_template) as url,
        web_server(**{**web.settings, "database_url": url}) as rebuilt,
    ):
        table = await start_game(rebuilt)

        async def is_refused():
            return (await rebuilt.get("/ledger/witnesses"))["witnesses"][0]["trouble"] == "refused"

        await eventually(is_refused)
        page = await visitors.arrive(rebuilt.url)
        await expect(page.locator(".hero")).to_contain_text("No other site witnesses this server")
        proof = await proof_of(page, table)
        await expect(proof.locator(".headline")).to_contain_text("now refuses to witness this server")
        await expect(proof).to_contain_text("Download the records of your games")
        await page.close()


async def test_a_forged_surrender_is_disputed_with_its_keys_as_evidence(web, visitors, players):
    page, table = await to_move_in_browser(web, visitors, players)
    await forge(web.site, table.id, Surrender(1))
    await open_tab(page, "Disputes")
    await button(page.get_by_role("tabpanel"), "Open a dispute").click()
    await page.get_by_label("What is it about?").select_option("signature")
    await page.get_by_label("Your statement").fill("I did not give up.")
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_role("heading", name="a surrender in the name of Ana")).to_be_visible()
    await expect(
        page.get_by_text("It is not signed, though other actions of Ana in this game are.")
    ).to_be_visible()
    await expect(page.get_by_role("group", name="Ana")).to_contain_text("1 signature")
    await require_accessible(page)

    old = await start_game(web, players=players)
    await old.surrender(0)
    await show(page, old.path)
    await button(await open_tab(page, "Disputes"), "Open a dispute").click()
    await expect(page.get_by_role("option")).to_have_count(6)
    await expect(page.locator("option[value=signature]")).to_have_count(0)
