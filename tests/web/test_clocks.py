"""Banks on a game's page and in its form, and the card of an open or ended game."""

import re

import pytest
from playwright.async_api import expect

from events.instant import DAY
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible
from tests.support.key_pages import my_turn
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]

# The seats as they read at a moment before the deadline.
_CLOCKS_AT = """async ([deadline, secondsLeft]) => {
    const realNow = Date.now;
    Date.now = () => Date.parse(deadline) - 1000 * secondsLeft - 100;
    await new Promise(resolve => setTimeout(resolve, 600));
    const shown = [...document.querySelectorAll(".seat time")].map(time => [time.innerText, time.className]);
    Date.now = realNow;
    return shown.map(([text, classes]) => text + classes.replace("countdown", ""));
}"""


@pytest.mark.parametrize(
    ("move", "bank", "readings"),
    [
        (
            10,
            900,
            {
                907: ["0:07 running", "15:00"],
                899: ["0:00", "14:59 running"],
                19: ["0:00", "0:19 running urgent"],
            },
        ),
        (
            2 * DAY,
            3 * DAY,
            {5 * DAY - 1: ["1 d 23 h running", "3 d 0 h"], 5400: ["0:00", "1 h 30 min running"]},
        ),
        (600, 0, {20: ["0:20 running"], 19: ["0:19 running urgent"]}),
    ],
)
async def test_the_moves_own_time_runs_first_and_only_the_end_of_all_time_is_urgent(
    web, visitors, move, bank, readings
):
    table = await my_turn(web, move_seconds=move, bank_seconds=bank)
    page = await visitors.arrive(table.path)
    await expect(page.locator(".seat .bank")).to_have_count(2 if bank else 0)
    await page.wait_for_load_state("networkidle")
    deadline = (await table.view())["deadline"]
    assert {left: await page.evaluate(_CLOCKS_AT, [deadline, left]) for left in readings} == readings
    await require_accessible(page)


async def test_a_slow_move_is_shown_with_what_it_cost_and_the_replay_winds_the_bank_back(web, visitors):
    table = await my_turn(web, move_seconds=2 * DAY, bank_seconds=3 * DAY)
    before = (await table.view())["turn"] - 1
    await web.stop()
    await web.start(days_later=3)
    await table.act(type="pass")
    page = await visitors.arrive(table.path)
    bank = page.locator(".seat .bank").first
    # A day and the moments that the restart took.
    await expect(page.get_by_text(re.compile("^Taken from the bank: 1 day"))).to_be_visible()
    await expect(bank).to_have_text(re.compile("Bank (1 d 23|2 d 0) h"))
    await page.get_by_role("slider").fill(str(before))
    await expect(bank).to_have_text("Bank 3 d 0 h")
    await expect(page.get_by_text("Taken from the bank")).to_have_count(0)
    await expect((await open_tab(page, "Proof")).locator(".headline")).to_contain_text("Both players signed")
    await expect(page.locator(".alarm")).to_be_empty()


async def test_the_form_proposes_a_bank_for_each_pace_and_a_rematch_keeps_it(web, visitors):
    (ana,) = await members(web, "Ana")
    page = await visitors.arrive("/", ana)
    await button(page, "New game").click()
    move, bank = page.get_by_label("Time for each move"), page.get_by_label("Time bank")
    assert [await move.input_value(), await bank.input_value()] == [str(2 * DAY), str(3 * DAY)]
    await bank.select_option(label="No bank")
    await move.select_option(label="1 hour")
    await expect(bank).to_have_value("0")
    await bank.select_option(label="1 day")
    await move.select_option(label="10 seconds")
    await require_accessible(page)
    await button(page, "Start the game").click()
    await expect(page.locator(".terms")).to_contain_text(
        "10 seconds a move + 15 minutes in the bank · Casual"
    )

    first = page.url
    await ana.post(f"/games/{first.rpartition('/')[2]}/actions", {"type": "surrender"})
    await button(page, "Rematch").click()
    await page.wait_for_url(lambda url: url != first)
    again = await ana.get(f"/games/{page.url.rpartition('/')[2]}")
    assert (again["move_seconds"], again["bank_seconds"]) == (10, 900)


async def test_a_game_whose_loser_never_moved_says_that_it_is_not_rated(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"], rate_unplayed=False)
    await club.order("start")
    await club.hurry()
    (table,) = await club.running()
    page = await visitors.arrive(table.path)
    await expect(page.locator(".terms")).to_contain_text("· Rated")
    await table.surrender(0)
    await expect(page.get_by_text("This game is not rated, since its loser never moved.")).to_be_visible()
    await expect(page.locator(".terms")).to_contain_text("· Not rated")


async def test_a_guest_declines_on_the_games_page_and_the_host_sees_it_there(web, visitors):
    ana, bo, cilla = await members(web, "Ana", "Bo", "Cilla")
    path = "/games/" + (await ana.post("/games", {"ruleset": "vortludo", "invited": ["Bo"]}))["id"]
    host, guest, stranger = [await visitors.arrive(path, each) for each in (ana, bo, cilla)]
    await expect(button(host, "Cancel the game")).to_be_visible()
    await expect(stranger.get_by_text("kept for invited players")).to_be_visible()
    for page in host, stranger:
        await expect(button(page, "Decline")).to_have_count(0)
    await button(guest, "Decline").click()
    await expect(button(guest, "Decline")).to_be_hidden()
    await expect(host.locator(".declined")).to_contain_text("Bo")
