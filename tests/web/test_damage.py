"""What the page offers once the server's stored events or texts are damaged."""

import re

import pytest
from playwright.async_api import expect

from projections.verify import parse_record, verify
from tests.support.answers import answering, api, failing, hanging
from tests.support.api import start_game
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.damage import BACKDATED, DELETE, GARBLED, damage, replacing
from tests.support.deals import dealt_game
from tests.support.dispute_pages import rule
from tests.support.disputes import appoint
from tests.support.downloads import downloaded
from tests.support.tournaments import Club

pytestmark = IN_BROWSER

# Event 3 seats the second player, and event 8 is the first play. None stands for the last event.
DAMAGES = [
    (8, replacing("body", '"word":".', '"word":"Ŝ'), "Event 8 has been changed"),
    (3, replacing("body", '"seat":1', '"seat":0'), "Event 3 has been changed"),
    (None, BACKDATED, "[Ee]vent {seq}[ ,]"),
    (1, DELETE, "Event 1 is missing"),
    (9, DELETE, "Event 9 is missing"),
    (None, DELETE, "Event {seq} is missing"),
]


async def damaged_event(page, folder):
    """As the verifier finds it in the record that the page offers."""
    await expect(page.get_by_role("heading", name="The stored record is damaged")).to_be_visible()
    file = await downloaded(button(page, "Download the record"), folder)
    await expect(page.get_by_text(f"vortejo verify {file.name}")).to_be_visible()
    return verify(parse_record(file.read_text())).fault.seq


@pytest.mark.slow
async def test_a_damaged_record_is_offered_and_can_be_disputed(web, visitors, tmp_path):
    visitors.excuse("status of 500")
    db, players = web.site.pool, [await web.sign_up("Ida"), await web.sign_up("Jon")]
    page = await visitors.arrive("/", players[0])
    for seq, change in (1, DELETE), (8, GARBLED):
        table = await start_game(web, players=players)
        await table.act(type="pass")
        await damage(db, table.id, seq, change)
        await show(page, table.path)
        assert await damaged_event(page, tmp_path) == seq

    club = await Club.open(web, "swiss", ["Kim", "Lea"])
    await damage(db, club.id, 3, GARBLED)
    await show(page, club.path)
    assert await damaged_event(page, tmp_path) == 3

    table, arbiter = await start_game(web, players=players), await appoint(web, "Eva")
    await table.act(type="pass")
    await table.surrender(0)
    await damage(db, table.id, 8, BACKDATED)
    await show(page, table.path)
    assert await damaged_event(page, tmp_path) == 8
    await require_accessible(page)
    await button(page, "Open a dispute").click()
    await page.get_by_label("Your statement").fill("My pass has another date.")
    await button(page, "Send to an arbiter").click()
    await expect(page.get_by_text("The verifier finds a fault.")).to_be_visible()

    await db.execute("UPDATE texts SET text = 'I cheated.'")
    bench = await visitors.arrive(f"/disputes/{table.id}/1", arbiter)
    await expect(bench.locator(".hearing")).to_contain_text("what the server holds is not what was written")
    await show(page, table.path)
    await expect(page.locator(".list")).to_contain_text("Awaits a ruling")
    await rule(bench, "No result")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator(".list")).to_contain_text("Ruling by Eva: No result")
    await expect(bench.locator(".docket")).to_contain_text("The game is void")


async def played_game(web, players, is_finished):
    table = await dealt_game(web, "classic", players)
    await table.play(2)
    if is_finished:
        await table.surrender(0)
    await web.site.follower.settle()
    return table


async def cover_up(page, table, manner):
    """Gives a function that makes all routes but one with the events answer in this manner."""
    views = {path: await table.players[0].get(path) for path in (table.path, f"{table.path}/turns")}
    others = [*views, f"{table.path}/disputes", "/ledger/key", "/ledger/endorsements", "/ledger/witnesses"]
    answers = {
        "admits it": {},
        "looks healthy": {path: answering(view) for path, view in views.items()},
        "fails": dict.fromkeys([*others, f"{table.path}/events"], failing),
        "hangs": dict.fromkeys([*others, f"{table.path}/events"], hanging),
        "withholds the record": dict.fromkeys([*others, f"{table.path}/record"], hanging),
    }[manner]

    async def begin():
        for path, answer in answers.items():
            await page.route(api(path), answer)

    return begin


async def require_warning(page, warning, folder):
    """Sooner than the page would give up on a request that hangs."""
    await expect(page.locator(".alarm")).to_contain_text(re.compile(warning), timeout=15_000)
    file = await downloaded(button(page, "Download the record").first, folder)
    assert not verify(parse_record(file.read_text())).sound


async def test_a_changed_word_is_found_though_the_server_hides_it(web, visitors, tmp_path):
    visitors.excuse("status of 500.*/messages")
    table = await played_game(web, [await web.sign_up("Ida"), await web.sign_up("Jon")], False)
    page = await visitors.arrive(player=table.players[0])
    await page.route_web_socket("**/live?*", hanging)
    seq, change, warning = DAMAGES[0]
    healthy, silent = [await cover_up(page, table, manner) for manner in ("looks healthy", "hangs")]
    await damage(web.site.pool, table.id, seq, change)
    for begin in healthy, silent:
        await begin()
        await page.goto(table.path)
        await require_warning(page, warning, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("is_finished", [False, True], ids=["in play", "finished"])
@pytest.mark.parametrize("manner", ["admits it", "looks healthy", "fails", "hangs", "withholds the record"])
async def test_each_damage_warns_an_open_page_and_a_fresh_one(web, visitors, tmp_path, manner, is_finished):
    visitors.excuse("status of 4|status of 5|WebSocket")
    players = [await web.sign_up("Ida"), await web.sign_up("Jon")]
    page = await visitors.arrive(player=players[0])
    await page.clock.install()
    for chosen, change, warning in DAMAGES:
        if manner == "withholds the record" and change == BACKDATED:
            continue  # Only the server's signature vouches for the last event.
        table = await played_game(web, players, is_finished)
        seq = chosen or (await table.view())["seq"]
        await page.goto(table.path)
        await expect(page.locator(".moves li")).to_have_count(2 + is_finished)
        await expect(page.locator(".alarm")).to_be_empty()
        await (await cover_up(page, table, manner))()
        await damage(web.site.pool, table.id, seq, change)
        await page.clock.fast_forward("00:11")
        await require_warning(page, warning.format(seq=seq), tmp_path)
        await page.reload()
        await require_warning(page, warning.format(seq=seq), tmp_path)
        await page.goto("about:blank")
        await page.unroute_all(behavior="ignoreErrors")
