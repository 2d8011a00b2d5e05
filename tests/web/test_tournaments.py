"""A season is organised, entered and followed in the browser."""

import csv
import json
import re
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from events.instant import DAY, HOUR, later
from tests.support.api import PASSWORD
from tests.support.browser import DESKTOP, IN_BROWSER, button, open_tab, require_accessible
from tests.support.commands import run
from tests.support.downloads import downloaded
from tests.support.tournament_pages import submit
from tests.support.tournaments import Club, members

pytestmark = IN_BROWSER

MARKUP = "<img src=x onerror=alert(1)>"


async def test_an_organiser_sets_a_tournament_up_and_a_guest_joins_it(web, visitors):
    olga, ana, *_ = await members(web, "Olga", "Ana", "Ĉiĉo", "Smith, J.", "Dan")
    page = await visitors.arrive("/tournaments", olga, DESKTOP, timezone_id="Asia/Kolkata")
    await page.get_by_role("link", name="Create").click()
    await page.get_by_label("Name", exact=True).fill(MARKUP)
    await page.get_by_role("combobox", name="Rounds").select_option("All at once")
    await page.get_by_label("Bonus squares").select_option("Shown")
    await page.get_by_label("Only my guests").check()
    await page.get_by_label("Players to invite").fill("Ana\nNobody")
    visitors.excuse("422")
    await button(page, "Create the tournament").click()
    await expect(page.get_by_role("alert")).to_have_text("There is no player called Nobody.")
    await require_accessible(page)
    await page.get_by_label("Players to invite").fill(" ana, C\u0302ic\u0302o;\n\nSmith, J.\n")
    await button(page, "Create the tournament").click()
    await expect(page.locator("h1")).to_have_text(MARKUP)
    [listed] = (await web.get("/tournaments"))["tournaments"]
    path = f"/tournaments/{listed['id']}"
    assert (listed["together"], listed["invitation_only"], listed["entrant_count"]) == (True, True, 1)
    assert (listed["options"]["bonuses"], listed["move_seconds"]) == ("shown", 48 * HOUR)

    await button(page, "Invite players").click()
    await page.get_by_label("Players to invite").fill("Dan")
    await submit(page, "Invite")
    await button(page, "Remove a player").click()
    await page.get_by_role("combobox").select_option("Ĉiĉo (invited)")
    await submit(page, "Remove")
    await expect(page.locator(".names li")).to_have_text(["Olga (you)", "Ana", "Smith, J.", "Dan"])
    day = later(datetime.now(UTC).strftime("%Y-%m-%dT00:00:00.000Z"), 9 * DAY)[:10]
    await button(page, "Set the start time").click()
    await page.get_by_label("Start time").last.fill(f"{day}T18:00")
    await submit(page, "Save")
    await expect(page.locator(".news")).to_contain_text("18:00")
    assert (await web.get(path))["starts"] == f"{day}T12:30:00.000Z"
    await button(page, "Set the start time").click()
    await expect(page.get_by_label("Start time").last).to_have_value(f"{day}T18:00")
    await page.keyboard.press("Escape")

    guest, kept_first = await visitors.arrive("/", ana), []

    async def look_before_joining(route):
        kept_first.append(json.loads(await guest.evaluate(f"localStorage['vortejo.game.{listed['id']}']")))
        await route.continue_()

    await guest.route("**/join", look_before_joining)
    await guest.get_by_role("listitem").filter(has_text="Invited").get_by_role("link").click()
    await button(guest, "Join").press("Enter")
    await expect(guest.locator(".news")).to_contain_text("You have joined.")
    await expect(guest.locator(".news :focus")).to_have_count(1)
    await expect(button(guest, "Invite players")).to_have_count(0)
    await require_accessible(guest)
    joined = (await web.get(f"{path}/record"))["events"][-1]["event"]["data"]
    view = await web.get(path)
    assert kept_first == [
        {"created": view["created"], "entropy": {ana.id: joined["entropy"]}, "receipts": []}
    ]

    await guest.route(f"**/api/v1{path}", lambda route: route.fulfill(json={**view, "created": "0" * 64}))
    await guest.reload()
    await expect(guest.get_by_role("alert")).to_contain_text("another commitment")


async def test_an_organiser_starts_extends_removes_and_cancels(web, visitors, tmp_path):
    club = await Club.open(web, "round-robin", ["Ana", "Ben", "=Dan"], together=True)
    page = await visitors.arrive(club.path, club.organiser)

    async def deadlines():
        return [played["tables"][0]["deadline"] for played in (await club.view())["rounds"]]

    await button(page, "Start now").click()
    await submit(page, "Start now")
    await expect(page.locator(".certainty")).to_have_text("Provisional Games are still to be played.")
    before = await deadlines()
    for game, time, told in [(0, "1 day", "3 deadlines are moved."), (2, "1 hour", "1 deadline is moved.")]:
        await button(page, "Give more time").click()
        await page.get_by_role("dialog").get_by_role("combobox").first.select_option(index=game)
        await page.get_by_label("Time to add").select_option(time)
        await page.get_by_label("Reason").fill("Easter week")
        await submit(page, "Add the time")
        await expect(page.locator(".toast")).to_have_text(told)
    assert await deadlines() == [later(*pair) for pair in zip(before, (DAY, DAY + HOUR, DAY), strict=True)]

    await club.finish((await club.running())[:1])
    await button(page, "Remove a player").click()
    await page.get_by_role("combobox", name="Player").select_option("=Dan")
    await submit(page, "Remove")
    await expect(page.get_by_role("row", name="=Dan")).to_contain_text("removed")
    rounds = await open_tab(page, "Rounds")
    await expect(rounds.get_by_role("combobox")).to_have_value("2")
    await rounds.get_by_role("combobox").select_option("1")
    await expect(rounds).to_contain_text(re.compile("Surrendered.* has the bye."))
    await require_accessible(page)
    await button(page, "Cancel the tournament").click()
    await submit(page, "Cancel the tournament")
    await expect(page.locator(".news h2")).to_have_text("Cancelled")
    await expect(page.locator(".acts").first.get_by_role("button")).to_have_text(["Give more time"])

    sheet = await downloaded(page.get_by_role("link", name="Standings (CSV)"), tmp_path)
    rows = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    assert sorted(row["player"] for row in rows) == ["'=Dan", "Ana", "Ben"]
    record = await downloaded(button(page, "Record"), tmp_path)
    assert len(json.loads(record.read_text())["receipts"]) == 3
    await expect(page.locator(".command")).to_have_text(f"vortejo verify {record.name}")
    assert run("verify", record).exit_code == 0


@pytest.mark.slow
async def test_a_newcomer_joins_a_swiss_and_withdraws_in_esperanto_by_night(web, visitors):
    club = await Club.open(web, "swiss", [MARKUP, "W" * 40], rounds=1)
    page = await visitors.arrive("/", locale="eo", color_scheme="dark")
    await page.get_by_role("link", name="Printempo").click()
    await button(page, "Aliĝi").click()
    await page.get_by_label("Nomo").fill("Nova")
    await page.get_by_label("Pasvorto").fill(PASSWORD)
    await submit(page, "Registriĝi")
    await expect(page.locator(".news")).to_contain_text("Vi aliĝis.")

    [last] = await members(web, "Lasta")
    await last.post(f"{club.path}/join")
    tables = (await club.order("start"))["rounds"][0]["tables"]
    names = [[player["name"] for player in table["players"]] for table in tables]
    own = int("Nova" in names[1])
    [rival], (winner, loser) = {*names[own]} - {"Nova"}, names[1 - own]
    await page.reload()
    await expect(page.locator(".shelf .pairing a")).to_have_attribute("href", f"/games/{tables[own]['game']}")
    club.players.append(last)
    await club.table(tables[1 - own]).surrender(1)
    await button(page, "Retiriĝi").click()
    await submit(page, "Retiriĝi")

    await expect(page.locator(".news h2")).to_contain_text("kune venkis")
    await expect(page.locator(".certainty")).to_contain_text("Provizora Eblas protesti pri rezulto ĝis")
    for name, place, wins in [(rival, "1", "1"), (winner, "1", "1"), (loser, "3", "0"), ("Nova", "3", "0")]:
        cells = await page.get_by_role("row", name=name).get_by_role("cell").all_inner_texts()
        assert (cells[0], cells[2]) == (place, wins)
    await expect(page.get_by_role("row", name="Nova")).to_contain_text("retiriĝis")
    await require_accessible(page)
    crossed = await open_tab(page, "Kructabelo")
    lost = crossed.get_by_role("link", name=f"Nova, raŭndo 1: malvenko, kontraŭ {rival}")
    await expect(lost).to_have_attribute("href", f"/games/{tables[own]['game']}")
    await require_accessible(page)
