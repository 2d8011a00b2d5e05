"""A word is refused, asked for, answered and played in a browser; and the pages about words."""

import pytest
from playwright.async_api import expect

from dictionaries.amendments import Change
from dictionaries.shipped import shipped
from games.commands import AllowWord
from projections.verify import parse_record, verify
from service.lexicon import store_amendment
from tests.support.browser import DESKTOP, IN_BROWSER, button, open_tab, require_accessible, show, square
from tests.support.gifts import arbiter_of, paired
from tests.support.key_pages import my_turn, notes_on, signed_in
from tests.support.signing import forge
from tests.support.word_requests import ask, made_up_play

pytestmark = IN_BROWSER


async def lay_made_up_word(web, table, page):
    word, tiles = made_up_play((await web.site.games.current(table.id)).state)
    await expect(page.locator(".verdict")).to_contain_text("Your turn")
    await square(page, tiles[0].square).click()
    for letter in word:
        await page.locator("body").dispatch_event("keydown", {"key": letter, "bubbles": True})
    await expect(page.locator(".verdict")).to_contain_text(f"{word} is not in the dictionary.")
    return word


async def verdict_of(web, table):
    return verify(parse_record((await web.send("GET", f"{table.path}/record")).body.decode()))


async def test_a_word_is_refused_asked_for_allowed_and_played(web, visitors):
    visitors.excuse("422.*/preview")
    table = await my_turn(web, locked=[0, 1])
    ana, bo = [await visitors.arrive(table.path, table.players[at], key=table.keys[at]) for at in (0, 1)]
    word = await lay_made_up_word(web, table, ana)
    await button(ana, "Play").click()
    await button(ana, "Ask for it").click()
    await expect(ana.get_by_role("dialog")).to_contain_text("will see the word, and so some of your letters")
    await button(ana.get_by_role("dialog"), "Ask").click()
    await expect(ana.locator(".verdict")).to_contain_text("You have asked for it. There is no answer yet.")

    await expect(bo.locator(".word-request")).to_contain_text(f"Ana asks for {word}.")
    await require_accessible(bo)
    await button(bo, "Allow").click()
    await expect(bo.locator(".word-request")).to_be_empty()
    await expect(ana.locator(".toast")).to_have_text(f"Bo allowed {word}.")
    await expect(ana.locator(".verdict b")).to_have_text(word)
    await button(ana, "Play").click()
    await expect(bo.locator(".caption")).to_contain_text(word)

    await expect((await open_tab(ana, "Proof")).locator(".headline")).to_contain_text("Both players signed")
    for page in ana, bo:
        await expect(page.locator(".alarm")).to_be_empty()
        await expect(notes_on(page)).to_have_count(0)
    (signed,) = await signed_in(web, table.path, "WordAllowed")
    verdict = await verdict_of(web, table)
    assert (signed["key"], verdict.sound, verdict.allowed_words) == (table.keys[1].public, True, (word,))

    await forge(web.site, table.id, AllowWord("ZZZ", table.players[1].id))
    fault = (await verdict_of(web, table)).fault
    assert (fault.against_operator, "locked this seat" in fault.detail) == (True, True)
    for page in ana, bo:
        await expect(page.locator(".alarm")).not_to_be_empty()


@pytest.mark.slow
async def test_a_no_reaches_the_player_and_can_be_taken_back(web, visitors):
    visitors.excuse("422.*/preview")
    table = await my_turn(web)
    ana, bo = [await visitors.arrive(table.path, table.players[at], key=table.keys[at]) for at in (0, 1)]
    word = await lay_made_up_word(web, table, ana)
    await ask(table.players[0], table, word)
    await button(bo, "Say no").click()
    await expect(ana.locator(".verdict")).to_contain_text("You have asked for it. The opponent said no.")
    await bo.get_by_text("1 word asked for").click()
    await button(bo, f"Allow {word} after all").click()
    await expect(ana.locator(".verdict b")).to_have_text(word)


@pytest.mark.slow
async def test_a_request_moves_nothing_in_ones_own_turn_and_takes_no_tap_as_it_appears(web, visitors):
    table = await my_turn(web)
    ana = await visitors.arrive(table.path, table.players[0], key=table.keys[0])
    await expect(ana.locator(".verdict")).to_contain_text("Your turn")
    before = await button(ana, "Play").bounding_box()
    await ana.evaluate(
        """() => new MutationObserver(([{ target }]) => {
            const buttons = [...target.querySelectorAll("button")];
            if (buttons.length) window.wasDisabled ??= buttons.map(each => each.disabled);
        }).observe(document.querySelector(".word-request"), { childList: true })"""
    )
    await ask(table.players[1], table, "zzz")
    await expect(ana.locator(".toast")).to_have_text("Bo asks for ZZZ.")
    await expect(button(ana, "Allow")).to_be_enabled()
    assert await button(ana, "Play").bounding_box() == before
    assert await ana.evaluate("wasDisabled") == [True, True]


@pytest.mark.slow
async def test_an_arbiter_answers_a_tournaments_word_and_saves_those_most_asked_for(web, visitors):
    _, table = await paired(web)
    arbiter = await arbiter_of(web)
    for word in "zzĉ", "zzb":
        await ask(table.players[0], table, word)
    page = await visitors.arrive("/", arbiter, DESKTOP)
    await page.get_by_role("link", name="2 words wait for an arbiter").click()
    await button(page.get_by_role("listitem").filter(has_text="ZZĈ"), "Allow").click()
    await expect(page.get_by_role("link", name="1 word waits for an arbiter")).to_be_visible()
    await require_accessible(page)
    await page.get_by_label("ZZĈ").check()
    async with page.expect_download() as saving:
        await button(page, "Save the ticked words").click()
    assert (await (await saving.value).path()).read_text() == "zzĉ\n"

    await show(page, table.path)
    await expect(page.locator(".word-request")).to_contain_text("asks for ZZB.")
    await button(page, "Allow").click()
    await expect(page.locator(".word-request")).to_be_empty()
    assert (await table.view())["allowed_words"] == ["ZZĈ", "ZZB"]


async def test_anyone_reads_the_amendments_as_text_and_looks_a_word_up(web, visitors):
    changes = [
        Change(word="zizz", added=True, forms=("zizz", "zizzes"), gloss="<b>a snore</b>"),
        Change(word="cat", added=False, forms=("cat",), reason="We are dog people."),
    ]
    await store_amendment(web.site.pool, shipped("en-triwordz"), changes, web.site.clock())
    page = await visitors.arrive("/words/en-triwordz")
    await expect(page.locator(".words .list > li")).to_contain_text(["We are dog people.", "<b>a snore</b>"])
    await page.get_by_label("A word").fill("Cat")
    await page.keyboard.press("Enter")
    await expect(page.locator(".words [role=status]")).to_have_text(
        "CAT is not in the list. We are dog people."
    )
    await require_accessible(page)
