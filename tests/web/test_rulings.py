"""A ruling has the effect that its form stated, and every page says who wins now."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import DESKTOP, IN_BROWSER, button, open_tab, require_accessible, show
from tests.support.dispute_pages import NARROW, appeal, effect, page_of, propose, rule
from tests.support.disputes import appoint, dispute, surrendered

pytestmark = IN_BROWSER

LONG = "W" * 40
CLAIM = re.compile(r"(You|Ana|Bo) (?:won|wins|keeps the win)|[Yy]our result.*stands")


async def ana_gave_up(web):
    return await surrendered(web, players=[await web.sign_up("Ana"), await web.sign_up("Bo")])


async def result_of(table):
    return (await table.view())["result"]


async def require_claims(page, reader, winner):
    """Outside the choices of a ruling form, the page comes to name this winner and no other."""
    said = "You" if reader == winner else winner
    await expect(page.locator(".result-now, .offer h2").first).to_contain_text(f"{said} won")
    await expect(page.locator("main")).not_to_contain_text(
        "Result now: " + ("Ana" if winner == "Bo" else "Bo")
    )
    text = await page.locator("main").evaluate(
        """main => {
            const copy = main.cloneNode(true);
            for (const part of copy.querySelectorAll(".effects, [hidden]")) part.remove();
            return copy.textContent;
        }"""
    )
    assert set(CLAIM.findall(text)) <= {said, winner}, text


async def require_inbox(page, reader, winner):
    await show(page, "/inbox")
    rows = page.locator(".inbox li")
    await expect(rows.filter(has_text="has ruled").first).to_contain_text(f"{winner} wins")
    text = "\n".join(await rows.all_text_contents())
    assert set(CLAIM.findall(text)) <= {"You" if reader == winner else winner, winner}, text


@pytest.mark.slow
async def test_two_disputes_two_arbiters_and_an_appeal_never_name_the_wrong_winner(web, visitors):
    table = await ana_gave_up(web)
    ana, bo = table.players
    eva, fred = await appoint(web, "Eva"), await appoint(web, "Fred")
    await dispute(table, "conduct", 0, "Bo made me give up.")
    await dispute(table, "score", 1, "And my score is wrong.")
    left_open = [
        (await visitors.arrive(page_of(table, 1), ana), "Ana"),
        (await visitors.arrive(page_of(table, 2), bo), "Bo"),
        (await visitors.arrive(table.path, ana, DESKTOP), "Ana"),
    ]
    at_board, bos = left_open[2][0], await visitors.arrive("/", bo)
    await open_tab(at_board, "Disputes")
    inboxes = [(await visitors.arrive("/", ana), "Ana"), (bos, "Bo")]
    evas, freds = await visitors.arrive(page_of(table, 1), eva), await visitors.arrive("/disputes", fred)

    async def require_winner(name):
        assert (await result_of(table))["winners"] == [["Ana", "Bo"].index(name)]
        for page, reader in (*left_open, (evas, "Eva")):
            await require_claims(page, reader, name)
        for page, reader in inboxes:
            await require_inbox(page, reader, name)

    await expect(freds.locator(".list li")).to_contain_text(["Result now: Bo won"] * 2)
    await expect(evas.locator(".effects b")).to_have_text(
        ["Bo keeps the win", "Ana wins", "A draw", "No result"]
    )
    await expect(evas.locator(".effects :checked")).to_have_count(0)
    await rule(evas, "Ana wins")
    await require_winner("Ana")
    await expect(at_board.locator(".seat .state")).to_have_text(["youwinner", ""])
    await expect(freds.locator(".list li")).to_contain_text(["Result now: Ana won"])

    # To dismiss the other dispute must not cancel that ruling.
    await freds.get_by_role("link", name="A score").click()
    await expect(freds.locator(".bench .list")).to_contain_text("Ruling by Eva: Ana wins")
    await expect(effect(freds, "Bo wins")).to_contain_text("This overrules the ruling by Eva.")
    await rule(freds, "Ana keeps the win")
    await require_winner("Ana")

    await show(bos, page_of(table, 1))
    await appeal(bos, "I did no such thing.")
    await show(freds, page_of(table, 1))
    await rule(freds, "Bo wins")
    await require_winner("Bo")
    await expect(left_open[0][0].locator(".hearing h3")).to_have_text(
        ["Overruled. It had put Ana first", "Bo wins"]
    )

    # To uphold a ruling on appeal keeps the result as it is now, and not as that ruling left it.
    await show(inboxes[0][0], page_of(table, 2))
    await appeal(inboxes[0][0], "Look once more.")
    await show(evas, page_of(table, 2))
    await rule(evas, "Bo keeps the win")
    await require_winner("Bo")
    await require_accessible(evas)


@pytest.mark.slow
async def test_each_choice_among_four_long_names_has_the_effect_that_it_states(web, visitors):
    names = [LONG, "Bo", "Cai", "Dov"]
    table = await start_game(web, "triwordz", players=[await web.sign_up(name) for name in names])
    for seat in (3, 2, 1):
        await table.surrender(seat)
    for seat in range(3):
        await dispute(table, seat=seat)
    page = await visitors.arrive(page_of(table, 1), await appoint(web, "Eva"), NARROW)

    await effect(page, "Set each player's place").click()
    for name, place in zip(names, "2243", strict=True):
        await page.locator(".places").get_by_label(name).select_option(place)
    await require_accessible(page)
    dialog = await propose(page, "Set each player's place")
    await expect(dialog.locator(".effect")).to_contain_text(
        f"{LONG} and Bo share the win1. {LONG}, 1. Bo, 3. Dov, 4. Cai"
    )
    assert await dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    await button(dialog, "Confirm the ruling").click()
    await expect(page.locator(".ruling")).to_be_visible()
    assert (await result_of(table))["ranks"] == [1, 1, 4, 3]

    await show(page, page_of(table, 2))
    await expect(page.locator(".effects b").first).to_have_text(f"{LONG} and Bo keep their shared win")
    await expect(effect(page, "Cai wins")).to_contain_text(f"1. Cai, 2. {LONG}, 2. Bo, 4. Dov")
    await rule(page, "No result")
    await show(page, page_of(table, 3))
    await expect(page.locator(".effects b")).to_have_text(
        [
            "It stays without a result",
            *(f"{name} wins" for name in names),
            "A draw",
            "Set each player's place",
        ]
    )
    await rule(page, "It stays without a result")
    assert (await result_of(table))["ranks"] == []


@pytest.mark.slow
async def test_an_arbiter_chooses_again_after_another_has_ruled(web, visitors):
    visitors.excuse("409.*/ruling")
    table = await ana_gave_up(web)
    (first, _), (second, _) = await dispute(table), await dispute(table, seat=1)
    eva, fred = await appoint(web, "Eva"), await appoint(web, "Fred")
    page = await visitors.arrive(page_of(table, 1), eva)

    dialog = await propose(page, "Bo keeps the win", "Nothing went wrong.")
    await expect(dialog).to_contain_text("Nothing changes.")
    await fred.post(f"{second}/ruling", {"outcome": "changed", "winners": [0], "reason": "Bo cheated."})
    await expect(dialog).to_have_count(0)
    await expect(page.locator(".bench .hearing")).to_contain_text("Ana winsBo cheated.")
    await expect(page.locator(".effects :checked")).to_have_count(0)

    async def overtake(route):
        await fred.post(f"{first}/ruling", {"outcome": "void", "reason": "Both cheated."})
        await route.continue_()

    await page.route("**/ruling", overtake, times=1)
    await effect(page, "Ana keeps the win").click()
    await button(page, "Give the ruling").click()
    await button(page, "Confirm the ruling").click()
    await expect(page.locator(".bench .refusal")).to_contain_text("Your ruling was not stored")
    await expect(page.locator(".bench .hearing .said")).to_have_text(["Both cheated."])
    await expect(page.get_by_label("Reason")).to_have_value("Nothing went wrong.")
    await button(page, "Give the ruling").click()
    await expect(dialog).to_have_count(0)
    assert [ruling["arbiter"]["name"] for ruling in (await eva.get(first))["rulings"]] == ["Fred"]

    await rule(page, "A draw")
    assert (await result_of(table))["ranks"] == [1, 1]


@pytest.mark.slow
async def test_an_arbiter_is_told_that_the_dispute_was_withdrawn_first(web, visitors):
    visitors.excuse("409.*/ruling")
    table = await ana_gave_up(web)
    path, _ = await dispute(table)
    page = await visitors.arrive(page_of(table), await appoint(web, "Eva"))

    async def overtake(route):
        await table.players[0].post(f"{path}/withdraw", {})
        await route.continue_()

    await page.route("**/ruling", overtake)
    await button(await propose(page, "Ana wins"), "Confirm the ruling").click()
    await expect(page.locator(".toast")).to_contain_text("withdrawn, so your ruling was not stored")
    await expect(page.locator(".docket")).to_contain_text("Result now: Bo won")


@pytest.mark.slow
async def test_a_page_whose_socket_falls_silent_still_learns_of_a_ruling(web, visitors):
    table = await ana_gave_up(web)
    (path, _), eva = await dispute(table), await appoint(web, "Eva")
    pages = [await visitors.arrive(), await visitors.arrive()]
    for page, address in zip(pages, (table.path, page_of(table)), strict=True):
        await page.clock.install()
        listening = asyncio.Event()
        await page.route_web_socket("**/live?*", lambda socket, listening=listening: listening.set())
        await page.goto(address)
        await listening.wait()
    await eva.post(f"{path}/ruling", {"outcome": "changed", "winners": [0], "reason": "Bo cheated."})
    for page in pages:
        await page.clock.fast_forward("00:31")
        await require_claims(page, None, "Ana")


async def lose_answer(route):
    await route.fetch()
    await route.abort()


@pytest.mark.slow
async def test_a_lost_answer_leads_to_no_false_claim(web, visitors):
    visitors.excuse("ERR_FAILED|409")
    table = await ana_gave_up(web)
    anas = await visitors.arrive(table.path, table.players[0])
    await button(await open_tab(anas, "Disputes"), "Open a dispute").click()
    await anas.get_by_label("Your statement").fill("It was a slip.\n")
    await anas.route("**/disputes", lose_answer, times=1)
    await button(anas, "Send to an arbiter").click()
    await expect(anas.locator(".said")).to_have_text(["It was a slip."])

    page = await visitors.arrive(page_of(table), await appoint(web, "Eva"))
    await page.route("**/ruling", lambda route: route.abort(), times=1)
    await button(await propose(page, "Ana wins"), "Confirm the ruling").click()
    await expect(page.locator(".bench .refusal")).to_contain_text("this may not have arrived")
    await expect(page.locator(".docket")).to_contain_text("Result now: Bo won")

    await page.route("**/disputes", lambda route: route.abort())
    await page.route("**/ruling", lose_answer, times=1)
    for _ in ("stored", "refused as a repeat"):
        await button(page, "Give the ruling").click()
        async with page.expect_event("requestfailed", lambda request: request.url.endswith("/disputes")):
            await button(page, "Confirm the ruling").click()
        await expect(page.locator(".bench .refusal")).to_contain_text("this may not have arrived")
    await expect(page.locator(".docket")).to_contain_text("this page may be out of date")
    await page.unroute("**/disputes")
    await expect(page.locator(".ruling h3")).to_have_text(["Ana wins"])
    await expect(page.locator(".docket .notice, .bench form")).to_have_count(0)
