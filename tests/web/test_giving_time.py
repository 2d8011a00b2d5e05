"""Giving time from a game's page, also to cover an absence."""

import pytest
from playwright.async_api import expect

from events.instant import DAY, HOUR, later
from projections.verify import parse_record, verify
from tests.support.api import eventually, start_game
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible
from tests.support.disputes import appoint, dispute
from tests.support.key_pages import hand_over, my_turn, notes_on, pass_turn, signed_in
from tests.support.tournaments import Club, members

pytestmark = IN_BROWSER

TIME = "**/time"


async def give(page, amount, to=None):
    await button(page, "Give time").click()
    dialog = page.get_by_role("dialog")
    if to:
        await dialog.get_by_role("combobox").first.select_option(label=to)
    await dialog.get_by_label("Time to give").select_option(label=amount)
    await button(dialog, "Give time").click()


async def gifts_in(table):
    gifts = (await table.players[0].get(f"{table.path}/time"))["gifts"]
    return [(gift["by"]["name"], gift["seat"], gift["seconds"]) for gift in gifts]


async def leave(web, player, seconds):
    (await player.send("PUT", "/me/away", {"until": later(web.site.clock(), seconds)})).ok()


def losing_answers(stored):
    async def lose(route):
        if route.request.method == "POST":
            stored.append((await route.fetch()).status)
            await route.abort()
        else:
            await route.continue_()

    return lose


async def test_a_signed_gift_is_its_givers_action_and_everyone_is_told(web, visitors):
    table = await my_turn(web, locked=[0, 1])
    ana, bo = [await visitors.arrive(table.path, table.players[at], key=table.keys[at]) for at in (0, 1)]
    await expect(button(bo, "Give time")).to_be_visible()
    await give(ana, "3 days")
    await expect(bo.locator(".toast")).to_have_text("Ana gave Bo 3 days")
    await expect(bo.locator(".seat .bank")).to_have_text(["Bank 0:00", "Bank 3 d 0 h"])
    await pass_turn(ana)
    await hand_over(table, 1)

    (signed,) = await signed_in(web, table.path, "TimeGiven")
    assert signed["key"] == table.keys[0].public
    await expect((await open_tab(bo, "Proof")).locator(".headline")).to_contain_text("Both players signed")
    for page in ana, bo:
        await expect(page.locator(".alarm")).to_be_empty()
        await expect(notes_on(page)).to_have_count(0)
    assert verify(parse_record((await web.send("GET", f"{table.path}/record")).body.decode())).sound


@pytest.mark.slow
async def test_a_gift_that_its_giver_never_signed_is_asked_about_on_the_givers_page_alone(web, visitors):
    table = await my_turn(web)
    await table.players[0].post(f"{table.path}/time", {"seat": 1, "seconds": 90})
    ana, bo = [await visitors.arrive(table.path, table.players[at], key=table.keys[at]) for at in (0, 1)]
    await expect(notes_on(ana).locator("li")).to_contain_text(["A gift of 1 minute and 30 seconds"])
    proof = await open_tab(bo, "Proof")
    await expect(proof).to_contain_text("Done in the name of Ana with no signature: a gift of time")
    await expect(notes_on(bo)).to_have_count(0)

    await table.surrender(1)
    await button(ana, "No").click()
    await button(notes_on(ana), "Dispute it").click()
    await ana.get_by_role("dialog").get_by_role("textbox").fill("I gave no time.")
    await ana.get_by_role("dialog").locator("button.primary").click()
    await expect(ana.get_by_role("heading", name="a gift of time in the name of Ana")).to_be_visible()


@pytest.mark.slow
async def test_the_evidence_of_a_timeout_shows_the_bank_and_who_added_to_it(web, visitors):
    table = await my_turn(web, move_seconds=HOUR, bank_seconds=2 * HOUR)
    for giver, seconds in (table.players[1], 60), (await appoint(web, "Cilla"), 3 * HOUR):
        await giver.post(f"{table.path}/time", {"seat": 0, "seconds": seconds})
    await web.stop()
    await web.start(days_later=1)
    await web.site.referee.call_time(table.id)
    _, opened = await dispute(table, "timeout")
    page = await visitors.arrive(f"/disputes/{table.id}/{opened['id']}", table.players[0])
    for term, value in (
        ("In the bank as the turn began", "2 hours"),
        ("Time given by Bo", "1 minute ·"),
        ("Time given by an arbiter", "3 hours ·"),
        ("Taken from the bank", "5 hours and 1 minute"),
    ):
        await expect(page.locator(f'dt:text-is("{term}") + dd')).to_contain_text(value)
    await require_accessible(page)


@pytest.mark.slow
@pytest.mark.parametrize("giver", ["signing", "unsigned", "arbiter"])
async def test_a_gift_whose_answers_are_all_lost_is_given_once_however_often_it_is_sent(web, visitors, giver):
    visitors.excuse("ERR_FAILED")
    table = await start_game(web, players=await members(web, "Ana", "Bo"), format=2)
    player = await appoint(web, "Cilla") if giver == "arbiter" else table.players[0]
    page, stored = await visitors.arrive(None, player), []
    if giver == "unsigned":
        await page.add_init_script("delete Crypto.prototype.subtle")
    await page.route(TIME, losing_answers(stored))
    await page.route_web_socket("**/live*", lambda socket: None)
    await page.goto(table.path)
    await give(page, "1 day", to="Bo" if giver == "arbiter" else None)
    dialog = page.get_by_role("dialog")
    await expect(dialog.locator(".refusal")).to_contain_text("cannot be reached")
    await page.unroute(TIME)
    await button(dialog, "Give time").click()
    await expect(dialog).to_have_count(0)
    assert (stored, await gifts_in(table)) == ([200] * 4, [(player.name, 1, DAY)])
    assert [bool(each) for each in await signed_in(web, table.path, "TimeGiven")] == [giver == "signing"]


@pytest.mark.slow
async def test_the_form_closes_when_the_gift_arrives_though_its_answer_does_not(web, visitors):
    visitors.excuse("ERR_FAILED")
    table = await my_turn(web)
    page, stored = await visitors.arrive(table.path, table.players[0], key=table.keys[0]), []
    await page.route(TIME, losing_answers(stored))
    await give(page, "1 hour")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await eventually(lambda: len(stored) >= 4)
    await expect(page.locator(".toast")).not_to_contain_text(["cannot be reached"])
    await expect(notes_on(page)).to_have_count(0)
    assert await gifts_in(table) == [("Ana", 1, HOUR)]


@pytest.mark.slow
async def test_a_player_says_that_they_are_away_and_one_tap_covers_it_from_either_device(web, visitors):
    visitors.excuse("409")
    table = await my_turn(web, bank_seconds=3 * DAY)
    bo = await visitors.arrive("/account", table.players[1], timezone_id="Asia/Tokyo")
    await expect(bo.get_by_text("This alone stops no clock.")).to_be_visible()
    visitors.excuse("422")
    await bo.get_by_label("Away until").fill("2020-01-01T10:00")
    await button(bo, "Say that I am away").click()
    await expect(bo.get_by_text("at most 60 days from now")).to_be_visible()
    until = later(web.site.clock(), 9 * DAY + 12 * HOUR)
    await bo.get_by_label("Away until").fill(later(until, 9 * HOUR)[:16])
    await button(bo, "Say that I am away").click()
    await expect(button(bo, "I am back")).to_be_visible()
    await require_accessible(bo)
    assert (await table.players[1].get("/me/export"))["away_until"] == f"{until[:16]}:00.000Z"

    # 9½ days away and a day to move, less 2 days for a move and 3 in the bank, rounded up.
    phone, laptop = [await visitors.arrive(None, table.players[0], key=table.keys[0]) for _ in range(2)]
    await laptop.route_web_socket("**/live*", lambda socket: None)
    for page in phone, laptop:
        await page.goto(table.path)
        await expect(button(page, "Give 6 days")).to_be_visible()
    await require_accessible(phone)
    for page in phone, laptop:
        await button(page, "Give 6 days").click()
        await expect(page.locator(".away-note")).to_contain_text("Their clock lasts until then.")
        await expect(page.locator(".away-note button")).to_have_count(0)
    assert await gifts_in(table) == [("Ana", 1, 6 * DAY)]
    await pass_turn(phone)
    await expect(phone.locator(".away-note")).to_contain_text("Their clock lasts until then.")

    await button(bo, "I am back").click()
    await expect(button(bo, "Say that I am away")).to_be_visible()
    assert (await table.players[1].get("/me/export"))["away_until"] is None


@pytest.mark.slow
async def test_a_tournaments_cap_is_said_and_the_organiser_gives_the_rest(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"], format=2, move_seconds=DAY)
    await club.order("start")
    await club.hurry()
    (table,) = await club.running()
    mover, other = await table.movers()
    await leave(web, table.players[mover], 9 * DAY + 12 * HOUR)

    page = await visitors.arrive(table.path, table.players[other])
    await expect(page.locator(".away-note")).to_contain_text("That is the most that you can give")
    await button(page, "Give 7 days").click()
    await expect(page.locator(".away-note")).to_contain_text(
        "you cannot give any more. The tournament's organiser can give more."
    )
    await expect(page.get_by_role("button", name="Give")).to_have_count(0)

    # 10½ days are wanted, and the deadline is now 8 days off.
    organiser = await visitors.arrive(table.path, club.organiser)
    await button(organiser, "Give 3 days").click()
    await expect(page.locator(".away-note")).to_contain_text("Their clock lasts until then.")
    watcher = await visitors.arrive(table.path)
    await watcher.get_by_text("2 gifts of time").click()
    giver, taker = table.players[other].name, table.players[mover].name
    await expect(watcher.locator(".extensions li p")).to_have_text(
        [f"{giver} gave {taker} 7 days", f"Organiser, as organiser, gave {taker} 3 days"]
    )
    await expect(watcher.locator(".away-note, .terms button")).to_have_text(["Share"])


@pytest.mark.slow
async def test_a_game_of_the_older_format_shows_an_absence_and_offers_no_gift(web, visitors):
    table = await start_game(web, players=await members(web, "Ana", "Bo"))
    await leave(web, table.players[1], 9 * DAY)
    page = await visitors.arrive(table.path, table.players[0])
    await expect(page.locator(".away-note")).to_contain_text("Bo is away until")
    await expect(page.get_by_role("button", name="Give")).to_have_count(0)
