"""A player's account, and every link that a mail or a command hands out."""

import json
import re

import pytest
from playwright.async_api import expect

from service.accounts import invitations
from service.accounts.players import issue_token
from tests.support.api import PASSWORD
from tests.support.browser import DESKTOP, IN_BROWSER, button, require_accessible
from tests.support.downloads import downloaded
from tests.support.mail import PUBLIC_URL
from tests.support.tournaments import members

pytestmark = IN_BROWSER

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile/15E148 Safari/604.1"


@pytest.fixture
def web_settings(office):
    return {"sign_up": "invited", **office.settings}


def paths_in(mail):
    return re.findall(rf"{PUBLIC_URL}(\S+)", mail.get_content())


@pytest.mark.slow
async def test_the_links_that_invite_confirm_unsubscribe_and_reset(web, visitors, office):
    visitors.excuse("403")
    page = await visitors.arrive(f"/sign-up#{await invitations.invite(web.site.pool, uses=1, days=1)}")
    await page.get_by_label("Name").fill("Ana")
    await page.get_by_label("Password").fill(PASSWORD)
    await button(page, "Sign up").click()
    await expect(page.locator("h1")).to_have_text("Hello, Ana")

    await button(page, "Menu").click()
    await page.get_by_role("link", name="Account").click()
    await button(page, "Add an address").click()
    await page.get_by_label("Mail address").fill("Ana <ana@Example.org>")
    await page.get_by_label("Your password").fill(PASSWORD)
    await button(page, "Mail me a link").click()
    await expect(page.locator(".pending")).to_contain_text("ana@example.org")
    [[confirming]] = map(paths_in, await office.collect(web))
    stranger = await visitors.arrive("/confirm", device=DESKTOP, color_scheme="dark")
    await expect(stranger.locator("main")).to_contain_text("This link is incomplete.")
    await stranger.goto(f"{confirming}.")
    await button(stranger, "Confirm").click()
    await expect(stranger.get_by_text("ana@example.org is confirmed.")).to_be_focused()

    await page.reload()
    await page.get_by_label("I am invited to a game").uncheck()
    await button(page, "Save my choices").click()
    await expect(page.locator(".toast")).to_have_text("Your choices are saved.")
    await require_accessible(page)
    [boris] = await members(web, "Boris")
    await boris.post("/games", {"ruleset": "vortludo", "invited": ["Ana"]})
    await boris.post(
        "/tournaments", {"name": "Cup", "ruleset": "classic", "system": "swiss", "invited": ["Ana"]}
    )
    [[tournament, unsubscribing]] = map(paths_in, await office.collect(web))
    await stranger.goto(tournament)
    await button(stranger.get_by_role("dialog", name="Sign in"), "Close").click()
    await expect(button(stranger, "Sign in to join")).to_be_visible()
    await stranger.goto(unsubscribing)
    await button(stranger, "Unsubscribe").click()
    await expect(stranger.locator("main")).to_contain_text("You will get no more notices by mail.")
    assert await web.site.pool.fetchval("SELECT wanted FROM addresses") == []

    await button(stranger, "Sign in").click()
    await stranger.get_by_role("link", name="I forgot my password").click()
    await stranger.get_by_label("Your name or mail address").fill("ANA@example.org")
    await button(stranger, "Mail me a link").click()
    await expect(stranger.locator("main")).to_contain_text("Your request is received.")
    [[resetting]] = map(paths_in, await office.collect(web))
    await stranger.goto(resetting)
    await stranger.get_by_label("New password").first.fill("nova pasvorto")
    await require_accessible(stranger)
    visitors.excuse("401")  # The reset signs the first browser out.
    await button(stranger, "Set it and sign in").click()
    await expect(stranger.locator("h1")).to_have_text("Hello, Ana")
    await stranger.goto(confirming)
    await expect(stranger.get_by_role("alert")).to_have_text("This link is unknown, used or out of date.")
    await page.reload()
    await expect(page.locator("main")).to_contain_text("Sign in to see this page.")


@pytest.mark.slow
async def test_password_tokens_export_and_erasure_in_esperanto(web, visitors, tmp_path):
    visitors.excuse("40[13]")
    page = await visitors.arrive("/account", locale="eo", color_scheme="dark")
    await button(page, "Mi estas nova ĉi tie").click()
    await page.get_by_label("Invito").fill(await invitations.invite(web.site.pool, uses=1, days=1))
    await page.get_by_label("Nomo").fill("Ĉiĉo")
    await page.get_by_label("Pasvorto").fill(PASSWORD)
    await button(page, "Registriĝi").click()
    await expect(page.locator("main")).to_contain_text("Ensalutinta kiel Ĉiĉo")
    player = (await web.get("/players/Ĉiĉo"))["player"]["id"]
    for client in (IPHONE, "<script>" * 20):
        await issue_token(web.site.pool, player, client)

    await page.reload()
    places = page.locator(".flush li")
    await expect(places).to_contain_text(["<script>", "Safari en iOS", "Ĉi tiu retumilo"])
    await require_accessible(page)
    await page.get_by_role("button", name="Elsaluti: Safari en iOS").click()
    await expect(places).to_have_count(2)
    await page.get_by_label("Nuna pasvorto").fill("diveno")
    await page.get_by_label("Nova pasvorto").fill("nova pasvorto")
    await button(page, "Ŝanĝi la pasvorton").click()
    password_form = page.locator("form", has=button(page, "Ŝanĝi la pasvorton"))
    await expect(password_form.get_by_role("alert")).to_have_text("Tio ne estas via nuna pasvorto.")
    await page.get_by_label("Nuna pasvorto").fill(PASSWORD)
    await button(page, "Ŝanĝi la pasvorton").click()
    await expect(places).to_have_count(1)

    data = json.loads((await downloaded(button(page, "Elŝuti miajn datumojn"), tmp_path)).read_text())
    assert (data["player"]["name"], len(data["tokens"])) == ("Ĉiĉo", 1)
    await button(page, "Forviŝi mian konton").click()
    await page.get_by_label("Via pasvorto").fill("nova pasvorto")
    await button(page, "Forviŝi ĝin por ĉiam").click()
    await expect(page.locator("h1")).to_have_text("Trankvila loko por vortludoj")
    assert (await web.send("GET", "/players/Ĉiĉo")).status == 404
