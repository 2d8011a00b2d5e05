"""Everyone in a dispute is heard, and nothing that they have typed is lost."""

import json

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible, show
from tests.support.dispute_pages import NARROW, appeal, page_of, rule
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.moderation import appoint_moderator

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_an_answer_is_no_appeal_and_the_conversation_keeps_its_order(web, visitors):
    table = await surrendered(web, players=[await web.sign_up("Ana"), await web.sign_up("Bo")])
    path, _ = await dispute(table, statement="It was a slip.")
    eva, fred = await appoint(web, "Eva"), await appoint(web, "Fred")
    anas, bench = (
        await visitors.arrive(page_of(table), table.players[0]),
        await visitors.arrive(page_of(table), eva),
    )
    status = anas.locator(".docket .badge")

    async def say(text):
        await anas.get_by_label("Your statement").fill(text)
        await button(anas, "Add the statement").click()
        await expect(anas.locator(".said").last).to_have_text(text)
        await expect(anas.get_by_label("Your statement")).to_have_value("")

    async def withdraw(what):
        await button(anas, f"Withdraw the {what}").click()
        await button(anas, "Withdraw").click()

    await expect(bench.get_by_role("link", name="1 dispute waits for your ruling")).to_be_visible()
    await button(bench, "Ask the players").click()
    await bench.get_by_label("Your question").fill("Which <b>button</b>?")
    await button(bench, "Send the question").click()
    await expect(bench.locator(".question")).to_contain_text("Which <b>button</b>?")
    await say("The red one.")
    await withdraw("dispute")
    await expect(status).to_have_text("Withdrawn")
    await expect(button(bench, "Give the ruling")).to_have_count(0)
    await button(anas, "Ask for a ruling").click()
    await anas.get_by_label("Why should an arbiter look again?").fill("On second thoughts.")
    await button(anas, "Send to an arbiter").click()
    await expect(bench.locator(".said").last).to_have_text("On second thoughts.")
    await anas.get_by_label("Your statement").fill("Thank")
    await rule(bench, "Bo keeps the win", "A slip counts.")
    await expect(bench.locator(".top .duty")).to_have_count(0)

    await expect(status).to_have_text("Ruled on")
    await anas.keyboard.type(" you")
    await expect(anas.get_by_label("Your statement")).to_have_value("Thank you")
    await say("Thank you, agreed.")
    assert (await fred.get(path))["status"] == "ruled"
    await appeal(anas, "No, after all.")
    await require_accessible(anas)
    await withdraw("appeal")
    await expect(status).to_have_text("Ruled on")
    await expect(anas.locator(".hearing b")).to_have_text(
        [
            *("Ana", "Eva, arbiter, asks", "Ana", "Ana withdraws", "Ana asks for a ruling"),
            *("Eva, arbiter, rules", "Ana", "Ana appeals", "Ana withdraws"),
        ]
    )
    await expect(button(anas, "Report")).to_have_count(2)


async def test_an_appeal_stays_one_and_gives_way_to_a_new_ruling(web, visitors):
    table = await surrendered(web, players=[await web.sign_up("Ana"), await web.sign_up("Bo")])
    path, _ = await dispute(table)
    eva = await appoint(web, "Eva")
    page = await visitors.arrive(page_of(table), table.players[0])
    dialog, box = page.get_by_role("dialog"), page.get_by_label("Your statement")
    grounds = page.get_by_label("Why should an arbiter look again?")
    await button(page, "Withdraw the dispute").click()
    await eva.post(f"{path}/ruling", {"outcome": "upheld", "reason": "A slip counts."})
    await expect(dialog).to_have_count(0)

    await button(page, "Appeal").click()
    await expect(dialog).to_contain_text("At present no arbiter can take it")
    await grounds.fill("I won.")
    fred = await appoint(web, "Fred")
    await page.reload()
    await expect(page.locator(".replies .notice")).to_contain_text("You have begun an appeal")
    await expect(box).to_have_value("")
    await button(page, "Appeal").click()
    await expect(dialog).to_contain_text("An arbiter who has not ruled on this dispute will look")
    await fred.post(f"{path}/ruling", {"outcome": "changed", "winners": [0], "reason": "She did."})
    await expect(dialog).to_have_count(0)
    await expect(page.get_by_text("A new ruling has arrived.")).to_be_visible()
    await require_accessible(page)
    await button(page, "Appeal").click()
    await expect(grounds).to_have_value("I won.")

    await grounds.fill("")
    await button(page, "Close").click()
    await expect(page.locator(".replies .notice")).to_have_count(0)
    await box.fill("Thank you, agreed.")
    await button(page, "Appeal").click()
    await button(page, "Close").click()
    await button(page, "Add the statement").click()
    await expect(box).to_have_value("")
    await expect(page.locator(".replies .notice")).to_have_count(0)
    await box.fill("Typed first.")
    await button(page, "Appeal").click()
    await button(page, "Send the appeal").click()
    await expect(page.locator(".hearing .appeal .said")).to_have_text("Typed first.")
    await expect(box).to_have_value("")


async def test_the_same_answer_to_a_second_question_is_kept_until_it_has_arrived(web, visitors):
    table = await surrendered(web)
    path, _ = await dispute(table)
    ana, eva = table.players[0], await appoint(web, "Eva")
    await ana.post(f"{path}/statements", {"statement": "Yes.", "appeal": False})
    await eva.post(f"{path}/questions", {"question": "Are you sure?"})
    visitors.excuse("ERR_")
    page = await visitors.arrive(page_of(table), ana)
    box = page.get_by_label("Your statement")
    await box.fill("Yes.")
    await page.route("**/statements", lambda route: route.abort())
    await button(page, "Add the statement").click()
    await expect(page.locator(".replies").get_by_role("alert")).not_to_be_empty()
    await expect(box).to_have_value("Yes.")

    async def lose_the_answer(route):
        await route.fetch()
        await eva.post(f"{path}/questions", {"question": "Why?"})
        await route.abort()

    await page.route("**/statements", lose_the_answer)
    await button(page, "Add the statement").click()
    await expect(box).to_have_value("")
    assert [each["statement"]["text"] for each in (await ana.get(path))["statements"]][1:] == ["Yes.", "Yes."]


async def test_the_last_statement_can_withdraw_and_the_arbiters_count_follows(web, visitors):
    table = await surrendered(web)
    path, _ = await dispute(table)
    for number in range(2, 20):
        await table.players[0].post(f"{path}/statements", {"statement": f"Point {number}."})
    bench = await visitors.arrive(page_of(table), await appoint(web, "Eva"))
    await expect(bench.get_by_role("link", name="1 dispute waits for your ruling")).to_be_visible()
    page = await visitors.arrive(page_of(table), table.players[0])
    await button(page, "Withdraw the dispute").click()
    await button(page, "Withdraw").click()
    await expect(page.locator(".replies")).to_contain_text("You can add no more statements here.")
    await expect(bench.locator(".top .duty")).to_have_count(0)
    await expect(bench.locator(".replies")).to_have_text("Ask the players")


async def test_a_move_can_be_disputed_until_the_player_has_a_dispute_of_their_own(web, visitors):
    table = await surrendered(web, players=[await web.sign_up("Ana"), await web.sign_up("Bo")])
    eva = await appoint(web, "Eva")
    await eva.post(f"{table.path}/cases", {"player": "Ana", "kind": "conduct", "reason": "Why?"})
    page = await visitors.arrive(f"{table.path}#1", table.players[0])
    await expect(button(page, "Dispute this move")).to_be_visible()
    await dispute(table)
    await expect(button(page, "Dispute this move")).to_have_count(0)


async def test_a_typed_text_outlasts_a_stray_tap_and_a_reload_for_its_account_only(web, visitors):
    table = await surrendered(web)
    page = await visitors.arrive(table.path, table.players[0])
    text, kind = page.get_by_label("Your statement"), page.get_by_label("What is it about?")

    async def begin(player):
        await page.evaluate(
            "account => localStorage['vortejo.account'] = account", json.dumps(player.account)
        )
        await page.reload()
        await button(await open_tab(page, "Disputes"), "Open a dispute").click()

    await begin(table.players[0])
    await kind.select_option("draw")
    await text.fill("Seven\nvowels.")
    await page.touchscreen.tap(5, 5)
    await expect(text).to_have_value("Seven\nvowels.")
    await begin(table.players[1])
    await expect(text).to_have_value("")
    await begin(table.players[0])
    await expect(kind).to_have_value("draw")
    await expect(text).to_have_value("Seven\nvowels.")
    await button(page, "Send to an arbiter").click()

    await expect(page.locator(".said")).to_have_text("Seven\nvowels.")
    await expect(text).to_have_value("")
    await text.fill("And no blank.")
    await page.get_by_role("link", name="Vortejo").click()
    await expect(text).to_have_count(0)
    await page.go_back()
    await expect(text).to_have_value("And no blank.")
    await button(page, "Add the statement").click()
    await expect(text).to_have_value("")
    kept = await page.evaluate("JSON.stringify(localStorage)")
    assert "vowels" not in kept
    assert "no blank" not in kept

    await text.fill("Not for the next user.")
    await button(page, "Menu").click()
    await button(page, "Sign out").click()
    await expect(button(page, "Sign in").first).to_be_visible()
    assert "next user" not in await page.evaluate("JSON.stringify(localStorage)")


async def test_the_kind_offered_first_fits_the_ending(web, visitors):
    players = [await web.sign_up("Ana"), await web.sign_up("Bo")]
    passed = await start_game(web, "classic", players=players)
    while (await passed.act(type="pass"))["game"]["status"] == "playing":
        pass
    own, others = (
        await surrendered(web, players=players, format=2),
        await surrendered(web, players=players[::-1]),
    )
    late = await start_game(web, players=players)
    await web.stop()
    await web.start(days_later=10)
    page = await visitors.arrive("/", players[0])
    for table, kind in (passed, "score"), (own, "signature"), (others, "conduct"), (late, "timeout"):
        await show(page, table.path)
        await button(await open_tab(page, "Disputes"), "Open a dispute").click()
        await expect(page.get_by_label("What is it about?")).to_have_value(kind)
        await button(page, "Close").click()


async def before_the_analysis(route):
    """Whether it is ready in time depends on the machine, so the answer is always that it is not."""
    found = await (await route.fetch()).json()
    await route.fulfill(json={**found, "evidence": {**found["evidence"], "analysis": None}})


async def test_an_arbiter_opens_a_case_late_and_sees_the_analysis(web, visitors):
    table = await start_game(web, players=[await web.sign_up("Ana Ĉ"), await web.sign_up("Bo")])
    await table.play(4)
    await table.surrender(1)
    eva = await appoint(web, "Eva")
    await web.stop()
    await web.start(days_later=20)
    page = await visitors.arrive(table.path, eva)
    await button(await open_tab(page, "Disputes"), "Open a case").click()
    await page.get_by_label("Whom does it concern?").select_option(label="Ana Ĉ")
    await page.get_by_label("Reason").fill("Too good to be true.")
    await page.route(f"**/api/v1{table.path}/disputes/1", before_the_analysis, times=1)
    await button(page, "Open the case").click()

    await expect(page.locator(".docket")).to_contain_text("Opened by the arbiter Eva about Ana Ĉ")
    await expect(page.locator(".said")).to_have_text(["Too good to be true."])
    rows = page.get_by_role("group", name="Beside the best plays").locator("tbody td:nth-child(2)")
    await expect(rows.first).to_be_visible()
    seats = (await web.get(f"{table.path}/analysis"))["seats"]
    await expect(rows).to_have_text([f"{seat['top_plays']} of 2" for seat in seats])
    for name, path in ("Fair-play evidence about", "fair-play"), ("Rule on several games of", "rulings"):
        link = page.get_by_role("link", name=f"{name} Ana Ĉ")
        await expect(link).to_have_attribute("href", f"/{path}/{table.players[0].id}")
    await require_accessible(page)

    outsider = await visitors.arrive(page_of(table))
    await expect(outsider.get_by_role("group", name="Beside the best plays")).to_be_visible()
    await expect(outsider.locator("main").locator("form, button, [href^='/fair-play']")).to_have_count(0)


async def test_a_reported_statement_is_counted_for_moderators_only(web, visitors):
    table = await surrendered(web)
    await dispute(table, statement="You are a toad.")
    page = await visitors.arrive(page_of(table), table.players[1])
    await button(page, "Report").click()
    await page.get_by_label("What is wrong?").fill("An insult.")
    await button(page, "Send the report").click()
    await expect(page.get_by_text("Your report is sent.")).to_be_visible()
    await button(page, "Menu").click()
    await expect(page.get_by_role("dialog").get_by_role("link", name="Account")).to_be_visible()
    await expect(page.locator("[href='/moderation']")).to_have_count(0)

    desk = await visitors.arrive("/", await appoint_moderator(web, "M" * 40), NARROW)
    await expect(desk.get_by_role("link", name="1 report waits for you")).to_be_visible()
    await require_accessible(desk)
    await button(desk, "Menu").click()
    await expect(desk.get_by_role("link", name="Moderation")).to_have_attribute("href", "/moderation")
