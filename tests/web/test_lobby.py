"""Invitations, links, rematches and the lists of games, in the browser."""

import re

import pytest
from playwright.async_api import expect

from service.client.saved_files import SavedFiles
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.moderation import act, appoint_moderator
from tests.support.own_page import own_page
from tests.support.tournaments import members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def hosted(host, **terms):
    path = f"/games/{(await host.post('/games', {'ruleset': 'triwordz', **terms}))['id']}"
    await host.post(f"{path}/join")
    return path


async def enter_account(page, name):
    dialog = page.get_by_role("dialog")
    await dialog.get_by_label("Name").fill(name)
    await dialog.get_by_label("Password").fill(PASSWORD)
    await dialog.get_by_label("Password").press("Enter")


async def own_games(player):
    return (await player.get(f"/me/lobby?player={player.id}"))["games"]


async def test_a_seat_is_offered_to_those_whom_the_server_would_admit(web, visitors):
    ana, cy, pest = await members(web, "Ana", "Cy", "Pest")
    bo, mia = await web.sign_up("Bo"), await appoint_moderator(web, "Mia")
    await pest.post(f"/me/blocks/{cy.id}")
    spare, kept = await hosted(ana, seats=3, invited=["Bo"]), await hosted(ana, invited=["Bo"])
    blocked = await hosted(pest)

    page = await visitors.arrive("/games?status=open", cy)
    await expect(button(page, "Join")).to_have_count(1)
    await expect(button(page.locator(f'li:has([href="{spare}"])'), "Join")).to_be_visible()
    for path, why in (kept, "kept for invited players"), (blocked, "does not take you as an opponent"):
        await show(page, path)
        await expect(page.locator(".offer")).to_contain_text(why)
        await expect(button(page, "Join the game")).to_have_count(0)
    await show(page, spare)
    await button(page, "Join the game").click()
    await expect(page.locator(".offer h2")).to_have_text("Waiting for 1 more player")

    guest = await visitors.arrive(kept)
    await expect(guest.locator(".offer")).to_contain_text("kept for invited players")
    await expect(guest.locator(".offer h2")).to_have_text("Waiting for 1 more player")
    await button(guest, "Invited? Sign in").click()
    await enter_account(guest, "Bo")
    await expect(guest.locator(".offer h2")).to_have_text("There is a seat for you")

    visitors.excuse("403")
    (await act(mia, "suspend", bo.id)).ok()
    await expect(guest.locator(".suspension")).to_contain_text("is suspended")
    await show(guest, blocked)
    await expect(guest.locator(".offer")).to_contain_text("This account is suspended.")
    await expect(button(guest, "Join the game")).to_have_count(0)


async def test_a_friends_link_is_private_and_outlasts_a_detour_and_signing_up(web, visitors, tmp_path):
    ana, bo = await web.sign_up("Ana"), await web.sign_up("<i>Bo")
    host = await visitors.arrive("/", ana)
    await button(host, "New game").click()
    await host.get_by_role("radio", name="Triwordz").check()
    await host.get_by_role("radio", name="A friend").check()
    await host.get_by_label("Players").select_option("3")
    await host.get_by_label("Friend 1").fill("<i>Bo")
    await button(host, "Start the game").click()
    link = await host.get_by_label("Invitation link").input_value()
    await expect(host).to_have_url(link)
    await expect(host.locator(".awaited")).to_contain_text("<i>Bo")
    await require_accessible(host)
    path, _, secret = link.removeprefix(web.url).partition("#join=")

    async with own_page(web.url, SavedFiles(tmp_path)) as origin:
        second = await visitors.arrive(str(origin))
        await button(second, "Sign in").click()
        await enter_account(second, "Ana")
        await second.get_by_role("listitem").filter(has_text="by link").get_by_role("link").click()
        await expect(second.get_by_label("Invitation link")).to_have_value(link)
        await second.close()

    translated = await visitors.arrive(path, ana, locale="eo")
    await expect(translated.locator(".open-seats input")).to_have_value(link.replace("#", "?lang=eo#"))
    link = await translated.locator(".open-seats input").input_value()
    await translated.close()

    friend, asked = await visitors.arrive(), []
    friend.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    await friend.goto("/")
    await expect(friend.locator(".showcase")).to_be_visible()
    await expect(friend.locator(f'[href="{path}"]')).to_have_count(0)
    for address, why in (
        (path, "joined by its invitation link"),
        (link[:-1], "not the game's invitation link"),
    ):
        await friend.goto(address)
        await expect(friend.locator(".offer")).to_contain_text(why)
        await expect(button(friend, "Join the game")).to_have_count(0)
    await friend.goto(link)
    await expect(friend.locator(".offer h2")).to_have_text("There is a seat for you")
    await show(friend, "/reset")
    await show(friend, path)
    await button(friend, "Join the game").click()
    await enter_account(friend, "Cy")
    await expect(host.locator(".seats")).to_contain_text("Cy")
    await bo.post(f"{path}/join")
    await expect(friend.locator(".hand")).to_be_visible()
    assert not [url for url in asked if secret in url]


async def test_a_rematch_is_never_an_invitation_on_other_terms(web, visitors):
    ana, bo = await members(web, "Ana", "Bo")
    table = await start_game(web, players=[ana, bo], rated=False)
    await table.surrender(0)
    await hosted(ana, ruleset="vortludo", invited=["Bo"], move_seconds=30)
    page, rival = await visitors.arrive(table.path, bo), await visitors.arrive(table.path, ana)
    await expect(page.get_by_role("link", name="1 waiting")).to_be_visible()
    await button(page, "Rematch").click()
    await expect(page.locator(".awaited")).to_contain_text("Ana")
    await page.go_back()
    await expect(page.get_by_role("link", name="To the rematch")).to_be_visible()
    await button(rival, "Accept the rematch").click()
    await expect(rival.locator(".hand")).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("link", name="To the rematch")).to_be_visible()
    games = [(game["status"], game["move_seconds"], game["rated"]) for game in await own_games(bo)]
    assert games == [("playing", 172800, False), ("open", 30, True), ("ended", 172800, False)]


async def test_home_and_the_header_lead_to_every_game_that_matters(web, visitors):
    ana, bo, cy = await members(web, "Ana", "Bo", "Cy")
    oldest, *newer = [await start_game(web, players=[ana, bo]) for _ in range(6)]
    for table in *newer, oldest:
        await table.surrender(1)
    left = await start_game(web, "triwordz", players=[ana, bo, cy])
    await left.surrender(0)
    invitations = [await hosted(bo, invited=["Ana"]) for _ in range(3)]

    page = await visitors.arrive("/", ana)
    for address in "/", f"/games?player={ana.id}&status=ended":
        await show(page, address)
        finished = page.get_by_role("listitem").filter(has_text="You won")
        await expect(finished.first.get_by_role("link")).to_have_attribute("href", oldest.path)
    for address in "/games", "/":
        await show(page, address)
        await expect(page.locator(f'li:has([href="{left.path}"]) .standing small')).to_have_text(
            "You are out"
        )

    for path in *invitations, invitations[0]:
        following = page.get_by_role("link", name=re.compile(r"\d waiting"))
        await expect(following).to_have_attribute("href", path)
        await following.click()


async def lose_answer(route):
    await route.fetch()
    await route.abort()


async def lose_request(route):
    await route.abort()


@pytest.mark.parametrize(("route", "cut"), [("games", lose_answer), ("games/*/join", lose_request)])
async def test_starting_again_after_a_cut_and_a_closed_tab_takes_up_the_same_game(web, visitors, route, cut):
    visitors.excuse("ERR_FAILED")
    ana = await web.sign_up("Ana")
    page = await visitors.arrive("/", ana)
    await page.route(f"**/api/v1/{route}", cut)
    await page.locator(".showcase .primary").first.click()
    await expect(page.locator(".toast")).to_contain_text("cannot be reached")
    [game] = await own_games(ana)
    again = await page.context.new_page()
    await page.close()
    assert (await web.get("/games"))["games"] == []

    await again.goto("/")
    await expect(again.get_by_role("link", name="Take your seat")).to_be_visible()
    await again.locator(".showcase .primary").first.click()
    await expect(again.locator(".hand")).to_be_visible()
    assert [(each["id"], each["status"]) for each in await own_games(ana)] == [(game["id"], "playing")]
    await show(again, "/")
    await again.locator(".showcase .primary").first.click()
    await expect(again.locator(".hand")).to_be_visible()
    assert len(await own_games(ana)) == 2


async def test_a_rematch_that_was_cut_off_and_never_taken_up_is_withdrawn(web, visitors):
    visitors.excuse("ERR_FAILED")
    ana, bo = await members(web, "Ana", "Bo")
    table = await start_game(web, players=[ana, bo])
    await table.surrender(0)
    page = await visitors.arrive(table.path, ana)
    await page.route("**/join", lose_request)
    await button(page, "Rematch").click()
    await expect(page.locator(".toast")).to_contain_text("cannot be reached")
    await page.close()
    assert [game["status"] for game in await own_games(ana)] == ["open", "ended"]

    async def is_withdrawn():
        return (await own_games(ana))[0]["status"] == "cancelled"

    await web.stop()
    await web.start(days_later=1)
    await eventually(is_withdrawn)
    assert (await bo.get("/me"))["invitations"] == []
