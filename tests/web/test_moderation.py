"""A moderator's page, and what those whom it acts on then see."""

import pytest
from playwright.async_api import expect

from tests.support.api import PASSWORD
from tests.support.browser import DESKTOP, IN_BROWSER, button, require_accessible
from tests.support.moderation import appoint_moderator, logged

pytestmark = [IN_BROWSER, pytest.mark.slow]

RUDE = "<b>" + "W" * 37


async def take(page, measure, fields):
    await button(page, measure).click()
    dialog = page.get_by_role("dialog")
    for label, typed in fields.items():
        await dialog.get_by_label(label).fill(typed)
    await button(dialog, measure).click()
    return dialog


async def test_a_player_is_found_renamed_suspended_and_given_a_new_password(web, visitors):
    visitors.excuse("403|409|ERR_FAILED")
    mia, rude = await appoint_moderator(web, "Mia"), await web.sign_up(RUDE)
    await web.sign_up("Ĉiĉo")
    theirs = await visitors.arrive("/moderation/log", rude, device=DESKTOP)
    await expect(theirs.locator("main")).to_contain_text("This is for moderators only.")

    page = await visitors.arrive("/moderation", mia)
    await page.get_by_role("link", name="Players").click()
    found = page.locator(".list .cover")
    await expect(found).to_have_text(["Ĉiĉo", RUDE, "Mia"])
    await require_accessible(page)
    await page.get_by_label("Part of a name").fill("ww")
    await page.keyboard.press("Enter")
    await expect(found).to_have_text([RUDE])
    await found.click()
    await expect(page.locator("h1")).to_have_text(RUDE)
    await require_accessible(page)

    dialog = await take(page, "Rename", {"New name": "mia", "Reason": "Not a <i>name</i>."})
    await expect(dialog.get_by_role("alert")).to_contain_text("mia")
    await require_accessible(page)
    await dialog.get_by_label("New name").fill("Ana")
    await button(dialog, "Rename").click()
    await expect(page.locator("h1")).to_have_text("Ana")
    await expect(page.locator(".list")).to_contain_text(f"From {RUDE} to AnaNot a <i>name</i>.")

    async def lose_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/suspend", lose_answer, times=1)
    dialog = await take(page, "Suspend", {"Reason": "Spam."})
    await expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    await button(dialog, "Suspend").click()
    await expect(page.locator(".toast")).to_have_text("Ana was already suspended.")
    await require_accessible(page)
    visitors.excuse("401.*/me/notices")  # The page may begin to load before the suspension is known.
    await theirs.goto("/inbox")
    await expect(theirs.locator("main")).to_contain_text("Sign in to see this page.")
    await expect(theirs.locator(".suspension")).to_contain_text("is suspended. You can still watch games")
    await expect(theirs.locator(".suspension")).to_contain_text("The reason given: Spam.")
    await take(page, "Restore", {"Reason": "They are sorry."})
    await take(page, "Make a reset link", {"Reason": "Forgot it.", "Your own password": PASSWORD})
    link = await page.locator("code").text_content()
    await require_accessible(page)
    assert [act for _, act, _, _ in await logged(mia)] == ["renamed", "suspended", "restored", "reset_link"]

    await theirs.goto(link)
    # The page is drawn again once it learns that the suspension is over.
    await expect(theirs.get_by_role("banner")).to_contain_text("Ana")
    await theirs.locator("main:not([aria-busy])").get_by_label("password").fill("nova pasvorto")
    await theirs.keyboard.press("Enter")
    await expect(theirs.locator("h1")).to_have_text("Hello, Ana")
    await page.go_back()
    await expect(page.get_by_label("Part of a name")).to_have_value("ww")
    await page.get_by_label("Part of a name").fill("")
    await page.get_by_label("Moderators").check()
    await expect(found).to_have_text(["Mia"])
    await found.click()
    await expect(page.locator("main")).to_contain_text("A moderator cannot act on their own account.")
    await expect(button(page, "Rename")).to_have_count(0)
    await require_accessible(page)


async def test_an_invitation_is_made_used_and_withdrawn_in_esperanto(web, visitors):
    mia = await appoint_moderator(web, "Mia")
    await web.stop()
    await web.start(sign_up="invited")
    page = await visitors.arrive("/moderation/invitations", mia, locale="eo")
    await take(page, "Krei inviton", {"Personoj": "3", "Kialo": "La kvara klaso."})
    link = await page.locator("code").text_content()
    assert link.startswith(f"{web.url}/sign-up#")
    await expect(page.locator(".list")).to_contain_text("Restas 3 lokoj")
    await require_accessible(page)

    await web.post("/players", {"name": "Ana", "password": PASSWORD, "invitation": link})
    await take(page, "Nuligi", {"Kialo": "Ĝi likiĝis."})
    await expect(page.locator(".empty")).to_have_text("Neniu invito estas valida.")
    await expect(page.locator("code")).to_have_count(0)
    await page.get_by_role("link", name="Protokolo").click()
    await expect(page.locator(".list b")).to_have_text(
        ["Invito nuligita, kun 2 restantaj lokoj", "Invito kreita, kun 3 lokoj"]
    )
    await require_accessible(page)
