"""What the page offers once the server's stored events or texts are damaged."""

from playwright.async_api import expect

from projections.verify import parse_record, verify
from tests.support.api import start_game
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.damage import BACKDATED, DELETE, GARBLED, damage
from tests.support.disputes import appoint
from tests.support.downloads import downloaded
from tests.support.tournaments import Club

pytestmark = IN_BROWSER


async def damaged_event(page, folder):
    """As the verifier finds it in the record that the page offers."""
    await expect(page.get_by_role("heading", name="The stored record is damaged")).to_be_visible()
    file = await downloaded(button(page, "Download the record"), folder)
    await expect(page.get_by_text(f"vortejo verify {file.name}")).to_be_visible()
    return verify(parse_record(file.read_text())).fault.seq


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
    await bench.get_by_label("Outcome").select_option("void")
    await bench.get_by_label("Reason").fill("The record was altered.")
    await bench.get_by_label("Reason").evaluate("field => field.form.requestSubmit()")
    await expect(bench.locator(".ruling")).to_contain_text("The game is void")
