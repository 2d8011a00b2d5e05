"""The pages about mail and signing out say only what has happened, and a mailed link leads somewhere."""

import re

import pytest
from playwright.async_api import expect

from service.accounts.invitations import invite
from service.mail.composing import RESETS_AN_HOUR
from service.notices.direct import tell_of_moderation
from tests.support.api import PASSWORD
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.mail import ANA, PUBLIC_URL, link_token

pytestmark = [IN_BROWSER, pytest.mark.slow]

DEAD_LINK = "This link is unknown, used or out of date."


@pytest.fixture
def web_settings(office):
    return office.settings


async def come_back_to(page):
    """As when its tab is shown again, which spares the wait for the next refresh."""
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def give_address(page, opener, address):
    await button(page, opener).click()
    await page.get_by_label("Mail address").fill(address)
    await page.get_by_label("Your password").fill(PASSWORD)
    await button(page, "Mail me a link").click()


async def test_a_pending_address_is_refused_corrected_and_withdrawn_beside_a_confirmed_one(
    web, visitors, office
):
    visitors.excuse("403.*/links/check")
    ana = await office.subscriber(web, "Ana", ANA)
    office.refused = {"nobody@example.org": "550 5.1.1 No such mailbox"}
    page = await visitors.arrive("/account", ana)
    pending = page.locator(".pending")
    await give_address(page, "Change it", "nobody@example.org")
    await expect(pending).to_be_visible()
    assert await office.collect(web) == []
    await come_back_to(page)
    await expect(pending).to_contain_text("refused the mail to nobody@example.org, so no link was sent")
    await require_accessible(page)

    await page.get_by_label("I am invited to a game").uncheck()
    await give_address(page, "Correct it or send again", "new@example.org")
    await expect(pending).to_contain_text("new@example.org")
    [mail] = await office.collect(web)
    await come_back_to(page)
    await expect(pending).to_contain_text("open the link that was mailed to it")
    await expect(page.get_by_label("I am invited to a game")).not_to_be_checked()

    await button(page, "Remove it").click()
    await expect(page.get_by_role("dialog")).to_contain_text(re.compile(f"{ANA}.*new@example.org"))
    await button(page, "Go back").click()
    await button(pending, "Withdraw it").click()
    await expect(pending).to_have_count(0)
    mailbox = await ana.get("/me/mail")
    assert (mailbox["address"], mailbox["pending"]) == (ANA, None)

    office.refused = {ANA: "550 5.1.1 No such mailbox"}
    await web.post("/reset/request", {"name": "Ana"})
    await office.collect(web)
    await come_back_to(page)
    await expect(page.locator("main")).to_contain_text(f"refused the last mail to {ANA}")
    await page.goto(f"/confirm#{link_token(mail, 'confirm')}")
    await expect(page.get_by_role("alert")).to_have_text(DEAD_LINK)


async def test_no_page_promises_notices_once_every_kind_is_off(web, visitors, office):
    visitors.excuse("403.*/links/check")
    ana = await office.subscriber(web, "<i>Ana", ANA)
    leaving = f"/unsubscribe#{await web.site.pool.fetchval('SELECT unsubscribe FROM addresses')}"
    own, page = await visitors.arrive("/account", ana), await visitors.arrive(leaving)
    await expect(own.locator("main")).to_contain_text(f"Mail goes to {ANA}.")
    await expect(page.locator("main")).to_contain_text("for the account <i>Ana")
    await button(page, "Unsubscribe").click()
    await expect(page.locator("main")).to_contain_text("You will get no more notices by mail.")
    await page.reload()
    await expect(page.locator("main")).to_contain_text("already switched off")
    await come_back_to(own)
    await expect(own.locator("main")).to_contain_text("No notices are mailed to it")
    await expect(own.get_by_label("I am invited to a game").first).not_to_be_checked()

    await ana.post("/me/mail", {"address": "new@example.org", "password": PASSWORD})
    [mail] = await office.collect(web)
    await page.goto(f"/confirm#{link_token(mail, 'confirm')}")
    await expect(page.locator("main")).to_contain_text("new@example.org the address of the account <i>Ana")
    await expect(page.locator("main")).to_contain_text("Notices by mail stay switched off.")
    await button(page, "Confirm").click()
    await expect(page.locator("main")).to_contain_text("new@example.org is confirmed.")
    await page.goto(leaving)
    await expect(page.get_by_role("alert")).to_have_text(DEAD_LINK)


async def test_a_reset_promises_no_mail_names_its_account_and_is_flagged_once_dead(web, visitors, office):
    visitors.excuse("403.*/links/check")
    await office.subscriber(web, "Ana", ANA)
    for _ in range(RESETS_AN_HOUR):
        await web.post("/reset/request", {"name": "Ana"})
    *_, last = await office.collect(web)
    page, said = await visitors.arrive(), set()
    for name in ("Ana", "Nobody"):
        await page.goto("/reset")
        await page.get_by_label("Your name or mail address").fill(name)
        await button(page, "Mail me a link").click()
        said.add(await page.locator(".outcome").inner_text())
    assert await office.collect(web) == []
    [answer] = said
    assert f"at most {RESETS_AN_HOUR} times in an hour" in answer
    assert "on its way" not in answer

    link = f"/reset#{link_token(last, 'reset')}"
    await page.goto(link)
    await expect(page.locator("main")).to_contain_text("the password of the account Ana")
    await page.get_by_label("New password").fill("nova pasvorto")
    await button(page, "Set it and sign in").click()
    await expect(page.locator("h1")).to_contain_text("Ana")
    await page.goto(link)
    await expect(page.get_by_role("alert")).to_have_text(DEAD_LINK)
    await expect(page.get_by_label("New password")).to_have_count(0)


async def test_a_used_invitation_is_flagged_as_it_opens_and_offers_to_sign_in(web, visitors):
    visitors.excuse("403.*/sign-up/check")
    invitation = await invite(web.site.pool, 1, 1)
    assert (await web.send("POST", "/sign-up/check", {"invitation": "not needed here"})).status == 204
    await web.stop()
    await web.start(sign_up="invited")
    page = await visitors.arrive(f"/sign-up#{invitation}")
    await expect(button(page, "Sign up")).to_be_visible()
    await web.post("/players", {"name": "Ana", "password": PASSWORD, "invitation": invitation})
    await page.reload()
    await expect(page.get_by_role("alert").first).to_contain_text("unknown, used up or out of date")
    await expect(button(page, "Sign up")).to_have_count(0)
    await expect(button(page.get_by_role("main"), "Sign in")).to_be_visible()
    await require_accessible(page)


async def test_every_page_that_needs_an_account_asks_for_one_with_no_mark_of_mail(web, visitors):
    visitors.excuse("401")
    await appoint(web, "Eva")
    await web.sign_up("Ana")
    page = await visitors.arrive("/rules")
    own = "/inbox /account /key /moderation /word-requests /tournaments/new /leagues/new /rulings/Ana"
    for path in (*own.split(), "/fair-play/Ana"):
        await show(page, path)
        await expect(page.locator("main")).to_contain_text("Sign in to see this page.")
    await page.get_by_label("Name").fill("Eva")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.locator(".fair-play")).to_be_visible()


async def test_a_failed_sign_out_says_so_and_can_be_tried_again_or_forced(web, visitors):
    visitors.excuse("ERR_FAILED")
    ana = await web.sign_up("Ana")
    forced, again = [await visitors.arrive("/rules", ana) for _ in range(2)]
    for page in (forced, again):
        await page.route("**/me/tokens/current", lambda route: route.abort())
        await button(page, "Menu").click()
        await button(page, "Sign out").click()
        await expect(page.get_by_role("dialog", name="Signing out has failed")).to_be_visible()
    await button(forced, "Forget me").click()
    await expect(button(forced, "Sign in")).to_be_visible()
    assert (await ana.send("GET", "/me")).status == 200

    visitors.excuse("401")
    await button(again, "Go back").click()
    await again.unroute("**/me/tokens/current")
    await button(again, "Sign out").click()
    await expect(button(again, "Sign in")).to_be_visible()
    assert (await ana.send("GET", "/me")).status == 401


async def test_a_failed_sign_out_stops_telling_of_a_cut_when_it_ends(web, visitors):
    visitors.excuse("ERR_")
    page = await visitors.arrive("/rules", await web.sign_up("Ana"))
    await button(page, "Menu").click()
    await page.context.set_offline(True)
    await button(page, "Sign out").click()
    dialog = page.get_by_role("dialog", name="Signing out has failed")
    await expect(dialog).to_contain_text("cannot be reached")
    await page.context.set_offline(False)
    await expect(dialog).to_contain_text("The connection was cut, but it is back.")
    await expect(dialog).not_to_contain_text("cannot be reached")


async def test_announcements_are_chosen_under_tournaments(web, visitors, office):
    page = await visitors.arrive("/account", await office.subscriber(web, "Ana", ANA))
    group = page.locator(".mail-group", has=page.get_by_label("An organiser announces something"))
    await expect(group.locator("summary")).to_contain_text("Tournaments and leagues")


async def test_each_mailed_link_asks_to_sign_in_and_stays_on_its_page(web, visitors, office):
    ana, bo = await office.subscriber(web, "Ana", ANA), await web.sign_up("Bo")
    await appoint(web, "Eva")
    table = await surrendered(web, players=[ana, bo])
    await dispute(table, seat=1)
    terms = {"name": "Cup", "ruleset": "classic", "system": "swiss", "invited": ["Ana"]}
    cup = await bo.post("/tournaments", terms)
    await tell_of_moderation(web.site.pool, web.site.clock(), ana.id, "text_removed", "Rude")
    mails = await office.collect(web)
    links = {re.search(rf"{PUBLIC_URL}(\S+)", mail.get_content())[1] for mail in mails}
    pages = {link.partition("?")[0]: link for link in links}
    assert pages.keys() >= {table.path, f"/disputes/{table.id}/1", f"/tournaments/{cup['id']}", "/inbox"}

    for path, link in pages.items():
        page = await visitors.arrive(link)
        await page.get_by_label("Name").fill("Ana")
        await page.get_by_label("Password").fill(PASSWORD)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("banner")).to_contain_text("Ana")
        await expect(page.get_by_label("Password")).to_have_count(0)
        assert page.url == web.url + path
        await page.context.close()

    page = await visitors.arrive(pages[table.path], ana)
    await expect(page.locator(".seats")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    visitors.excuse("401")
    await page.goto("about:blank")
    await ana.send("DELETE", "/me/tokens/current")
    await page.goto(pages[table.path])
    await expect(page.get_by_role("dialog", name="Sign in")).to_be_visible()
