"""A tournament's page tells each visitor where they stand, and how each game counts."""

import pytest
from playwright.async_api import expect

from events.instant import DAY, later
from service.clock import system_clock
from tests.support.browser import IN_BROWSER, button, open_tab, require_accessible
from tests.support.signing import Key
from tests.support.tournament_pages import submit
from tests.support.tournaments import Club, members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_a_removed_player_is_told_why_they_cannot_join(web, visitors):
    club = await Club.open(web, "swiss", ["Ana"], format=2, description="Aĉa teksto")
    await club.order("remove", {"player": "Ana"})
    page = await visitors.arrive(club.path, club.players[0])
    await expect(page.locator(".news")).to_contain_text("you can join only if an organiser invites you")
    await expect(button(page, "Join")).to_have_count(0)
    await button(page.locator(".described"), "Report").click()
    await page.get_by_role("textbox").fill("It is rude.")
    await submit(page, "Send the report")
    await club.order("invite", {"invited": ["Ana"]})
    await page.reload()
    await expect(page.locator(".news")).to_contain_text("Organiser invites you.")
    await button(page, "Join").click()
    await expect(page.locator(".news")).to_contain_text("You have joined.")


@pytest.mark.parametrize("version", [1, 2])
async def test_a_removed_leader_is_not_the_winner(web, visitors, version):
    club = await Club.open(web, "round-robin", ["Ana", "Bo", "Cy"], format=version, together=True)
    await club.order("start")
    await club.finish([table for table in await club.running() if club.players[0] in table.players])
    await club.order("remove", {"player": "Ana"})
    await club.finish()
    await club.hurry()
    page = await visitors.arrive(club.path)
    await expect(page.locator(".news h2")).to_have_text("Bo wins")


async def test_a_guest_declines_and_the_organiser_sees_it(web, visitors):
    [eva] = await members(web, "Eva")
    club = await Club.open(web, "swiss", [], format=2, invited=["Eva"])
    page = await visitors.arrive(club.path, eva)
    await button(page, "Decline").click()
    await expect(button(page, "Decline")).to_have_count(0)
    await expect(page.locator(".news")).not_to_contain_text("invites you")
    await expect(button(page, "Join")).to_be_visible()
    desk = await visitors.arrive(club.path, club.organiser)
    await expect(desk.locator(".declined")).to_contain_text("Eva")


async def test_a_game_is_decided_at_the_time_limit_and_goes_on(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"], round_seconds=DAY, move_seconds=7 * DAY)
    await club.order("start")
    [table] = await club.running()
    await table.play(1)
    leader = max((await table.view())["seats"], key=lambda seat: seat["score"])["player"]["name"]
    page = await visitors.arrive(club.path, club.players[0])
    await expect(page.locator(".news")).to_contain_text("are decided by their scores")
    await page.goto("about:blank")
    await web.stop()
    await web.start(days_later=2)
    await club.hurry()
    await page.goto(club.path)
    await expect(page.locator(".news h2")).to_have_text(f"{leader} wins")
    rounds = await open_tab(page, "Rounds")
    await expect(rounds).to_contain_text("by these scores, at the time limit. The game itself goes on.")
    await expect(rounds.locator(".winner bdi")).to_have_text(leader)
    await expect(page.locator(".shelf .pairing a")).to_have_attribute("href", table.path)
    await require_accessible(page)


async def test_the_cross_table_has_both_games_of_a_double_round_robin(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"], cycles=2, together=True)
    await club.order("start")
    await club.finish()
    crossed = await open_tab(await visitors.arrive(club.path), "Cross-table")
    await expect(crossed.locator("a.outing b")).to_have_text(["1", "1", "0", "0"])


async def test_a_division_leads_to_its_league_and_raises_no_false_alarm(web, visitors):
    (olga, ana, bo), key = await members(web, "Olga", "Ana", "Bo"), Key()
    terms = {"name": "Ligo", "ruleset": "vortludo", "starts": later(system_clock(), DAY)}
    league = await olga.post("/leagues", terms)
    path = f"/leagues/{league['id']}"
    await ana.post(f"{path}/join", key.joining(league, ana.id, locked=True))
    await bo.post(f"{path}/join")
    await olga.post(f"{path}/start", {"season": 1})
    [division] = (await web.get("/tournaments"))["tournaments"]
    page = await visitors.arrive("/tournaments", ana, key=key)
    link = page.get_by_role("link", name="Season 1, division 1")
    await expect(link).to_have_attribute("href", f"{path}/1")
    await expect(page.locator("main").get_by_role("link", name="Leagues")).to_have_attribute(
        "href", "/leagues"
    )
    await page.get_by_role("link", name="Ligo", exact=True).click()
    await expect(page.locator(".tournament").locator(link)).to_have_attribute("href", f"{path}/1")

    # A device without the key is told of the lock, which shows that the checks have run.
    other = await visitors.arrive(f"/tournaments/{division['id']}", ana, key=Key())
    await expect(other.locator(".seat-note")).to_contain_text("locked")
    await expect(other.locator(".seat-note")).to_have_class("seat-note calm")
    await button(page, "Withdraw").click()
    await submit(page, "Withdraw")
    await expect(page.locator(".news")).to_contain_text("You have withdrawn.")
    await expect(page.locator(".seat-note")).to_have_count(0)


async def test_the_header_has_room_for_leagues_at_its_narrowest(web, visitors):
    club = await Club.open(web, "round-robin", ["W" * 40, "Bo"])
    await club.order("start")
    window = {"viewport": {"width": 928, "height": 700}}
    page = await visitors.arrive(club.path, club.players[0], window, locale="eo")
    await expect(page.locator("header").get_by_role("link", name="Ligoj")).to_be_visible()
    await require_accessible(page)
