"""Messages in a game, and announcements, as their writers and readers see them."""

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import DESKTOP, IN_BROWSER, button, open_tab, require_accessible, show
from tests.support.leagues import Secretary
from tests.support.moderation import act, appoint_moderator
from tests.support.talk import talk_path, texts, unread, write
from tests.support.tournaments import Club, members

pytestmark = IN_BROWSER

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
AWKWARD = ["<img src=x onerror=alert(1)> {name}", "W" * 500, "\u202ee" + "\u0301" * 30]


def said(page):
    return page.locator(".messages .said")


async def test_two_players_talk_and_a_phone_shows_what_is_unread(web, visitors):
    ana, bo = await members(web, "Ana", "Bo")
    table = await start_game(web, players=[ana, bo])
    phone = await visitors.arrive(table.path, ana, SMALL_PHONE)
    desk = await visitors.arrive(table.path, bo, DESKTOP)
    await open_tab(desk, "Talk")
    await button(desk, "Good luck!").click()
    await expect(button(phone, "1 new message")).to_be_in_viewport()
    assert await unread(ana, table) == 1

    await button(phone, "1 new message").click()
    await expect(said(phone)).to_be_in_viewport()
    await expect(phone.get_by_role("tab", name="Talk")).to_have_text("Talk")
    assert await unread(ana, table) == 0
    await phone.get_by_label("Your message").fill("You too")
    await phone.keyboard.press("Enter")
    await expect(said(desk)).to_have_text(["Good luck!", "You too"])
    await expect(phone.get_by_label("Your message")).to_have_value("")

    for text in AWKWARD:
        await write(bo, table, text)
    await expect(said(phone)).to_have_text(["Good luck!", "You too", *AWKWARD])
    await expect(said(phone).last).to_be_in_viewport()
    await require_accessible(phone)
    await button(phone, "Erase").click()
    await button(phone.get_by_role("dialog"), "Erase").click()
    await expect(said(desk)).to_have_text(["Good luck!", *AWKWARD])


@pytest.mark.slow
async def test_a_text_survives_a_cut_and_a_reload_and_is_stored_once(web, visitors):
    ana, bo = await members(web, "Ana", "Bo")
    table = await start_game(web, players=[ana, bo])
    visitors.excuse("ERR_|WebSocket")
    page = await visitors.arrive(table.path, ana, DESKTOP)
    box = page.get_by_label("Your message")
    await open_tab(page, "Talk")
    await box.fill("x" * 501)
    await box.press("Enter")
    await expect(page.locator(".composer")).to_contain_text("This has 501 characters, and the limit is 500.")

    await web.stop()
    await box.fill("Are you there?")
    await box.press("Enter")
    await expect(page.locator(".composer")).to_contain_text("The server did not answer.")
    await web.start()
    await write(bo, table, "Back again")
    await expect(said(page)).to_have_text(["Back again"])
    await page.reload()
    await open_tab(page, "Talk")
    await expect(box).to_have_value("Are you there?")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route(f"**{talk_path(table)}", lose_the_answer)
    await box.press("Enter")
    await expect(said(page)).to_have_text(["Back again", "Are you there?"])
    await expect(box).to_have_value("")
    await expect(button(page, "Send")).not_to_have_attribute("aria-busy", "true")
    await expect(page.locator(".composer .refusal")).to_be_empty()
    assert await texts(bo, table) == ["Back again", "Are you there?"]


@pytest.mark.slow
async def test_a_notice_leads_to_a_message_that_is_reported_removed_and_its_author_muted(web, visitors):
    ana, pest = await members(web, "Ana", "Pest")
    table = await start_game(web, players=[ana, pest])
    await table.surrender(1)
    await write(pest, table, "You fool")
    page = await visitors.arrive("/inbox", ana, DESKTOP)
    await page.get_by_role("link", name="There is a new message in your game with Pest").click()
    await expect(said(page)).to_be_in_viewport()
    await button(page, "Mute").click()
    await expect(page.locator(".talk")).to_contain_text("You have muted this game.")
    await expect(said(page)).to_have_count(0)
    await button(page, "Unmute").click()
    await button(page, "Report").click()
    await page.get_by_label("What is wrong?").fill("Rude.")
    await button(page, "Send the report").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)

    mira = await appoint_moderator(web, "Mira")
    desk = await visitors.arrive(table.path, mira, DESKTOP)
    await expect(desk.get_by_role("tab")).to_have_text(["Moves", "Analysis", "Proof", "Disputes"])
    await show(desk, "/moderation")
    await expect(desk.locator("article h2, article blockquote")).to_have_text(
        ["A message by Pest", "You fool"]
    )
    await expect(desk.locator("blockquote")).to_have_css("overflow", "clip")
    for place, deed in ("/moderation", "Remove the text"), ("/moderation/players/Pest", "Mute"):
        await show(desk, place)
        await button(desk, deed).click()
        await desk.get_by_role("dialog").get_by_label("Reason").fill("No insults.")
        await button(desk.get_by_role("dialog"), deed).click()
        await expect(desk.get_by_role("dialog")).to_have_count(0)
    await expect(button(desk, "Unmute")).to_be_visible()
    await expect(page.locator(".messages")).to_contain_text("A moderator has removed this.")

    muted = await visitors.arrive(table.path, pest)
    await expect(await open_tab(muted, "Talk")).to_contain_text("You have been muted")
    await expect(muted.get_by_label("Your message")).to_be_hidden()
    (await act(mira, "unmute", pest.id)).ok()
    await expect(muted.get_by_label("Your message")).to_be_visible()
    await ana.post(f"/me/blocks/{pest.id}")
    await expect(page.locator(".messages")).to_have_count(0)


@pytest.mark.slow
async def test_announcements_reach_those_who_take_part(web, visitors):
    club = await Club.open(web, "swiss", ["Ana"])
    organiser = await visitors.arrive(club.path, club.organiser)
    entrant = await visitors.arrive(club.path, club.players[0], SMALL_PHONE)
    await organiser.get_by_text("Write an announcement").click()
    await organiser.get_by_label("Your announcement").fill("We start at noon.\nBring tea.")
    await button(organiser, "Announce").click()
    await expect(said(entrant)).to_have_text(["We start at noon.\nBring tea."])
    await expect(entrant.get_by_text("Write an announcement")).to_be_hidden()
    await require_accessible(organiser)
    await club.players[0].post(f"{club.path}/withdraw")
    await entrant.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(entrant.locator(".announcements")).to_be_hidden()

    league = await Secretary.found(web, ["Bo"])
    for text in "One", "Two", "Three":
        await write(league.organiser, league, text)
    member = await visitors.arrive(league.path, league.players["Bo"])
    await expect(said(member)).to_have_text(["Three", "Two", "One"])
    await show(organiser, league.path)
    await expect(organiser.locator("h1")).to_have_text("Ligo")
    await expect(organiser.locator(".announcements")).to_be_hidden()
    secretary = await visitors.arrive(league.path, league.organiser)
    await expect(said(secretary)).to_have_text(["Three", "Two"])
    await button(secretary, "Show earlier ones").click()
    await expect(said(secretary)).to_have_text(["Three", "Two", "One"])
