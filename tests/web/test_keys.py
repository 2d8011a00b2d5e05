"""A key moves between devices, locks seats, and is never needed for a seat that is not locked."""

from base64 import b64encode
from hashlib import sha256

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from service.web.files import FOLDER
from tests.support.api import PASSWORD, Table
from tests.support.browser import (
    AXE,
    DESKTOP,
    IN_BROWSER,
    PLAIN_HOST,
    button,
    call_module,
    require_accessible,
    show,
)
from tests.support.downloads import downloaded
from tests.support.key_pages import (
    confirm,
    hand_over,
    last_key,
    my_turn,
    notes_on,
    pass_turn,
    signed_in,
    stored_in,
)
from tests.support.signing import Key
from tests.support.tournaments import Club, members

MODULES = AXE.parents[1]
CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

_READ_QR_CODE = """async png => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), sign => sign.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data, width, height } = canvas.getImageData(0, 0, image.width, image.height);
    return jsQR(data, width, height, { inversionAttempts: "dontInvert" }).data;
}"""
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""
NO_ED25519 = """for (const name of ["generateKey", "importKey"])
    crypto.subtle[name] = async () => { throw new DOMException("Unknown", "NotSupportedError"); }"""


def code_for(key):
    bits = "".join(f"{byte:08b}" for byte in key.seed + sha256(key.seed).digest()[:3])
    signs = "".join(CROCKFORD[int(bits[at : at + 5], 2)] for at in range(0, 280, 5))
    return "-".join(signs[at : at + 4] for at in range(0, 56, 4))


async def scanned(visitors, page):
    """What a camera would read from the screen."""
    reader = await visitors.arrive()
    await reader.add_script_tag(path=MODULES / "jsqr" / "dist" / "jsQR.js")
    return await reader.evaluate(_READ_QR_CODE, b64encode(await page.screenshot()).decode())


async def sign_in(page, name):
    await page.get_by_label("Name", exact=True).fill(name)
    await page.get_by_label("Password", exact=True).fill(PASSWORD)
    await page.keyboard.press("Enter")


def test_the_vendored_library_is_the_published_one():
    for ours, theirs in (("js", "dist/index.mjs"), ("d.ts", "dist/index.d.mts"), ("LICENSE", "LICENSE")):
        assert (FOLDER / "vendor" / f"uqr.{ours}").read_bytes() == (MODULES / "uqr" / theirs).read_bytes()


@IN_BROWSER
async def test_a_recovery_code_is_read_as_people_type_it(visitors):
    page = await visitors.arrive("/key")
    key = Key(bytes(range(32)))
    code = code_for(key)
    assert await call_module(page, "signing/recovery-code.js", "recoveryCode", key.seed.hex()) == code
    readings = {
        f"\ufeff{code}\r\n": key.seed.hex(),
        f" “{code.lower().replace('-', ' ')}” ": key.seed.hex(),
        code.replace("0", "O").replace("1", "l").replace("-", "\u2013"): key.seed.hex(),
        f"https://words.example.org/key#{code}": key.seed.hex(),
        code[:-1]: "code_length",
        "": "code_length",
        f"U{code[1:]}": "code_sign",
        f"Z{code[1:]}": "code_mistake",
    }
    for typed, outcome in readings.items():
        assert await call_module(page, "signing/recovery-code.js", "seedIn", typed) == outcome, typed


@IN_BROWSER
@pytest.mark.slow
async def test_other_devices_take_the_key_by_qr_code_and_by_hand_and_play_a_locked_seat(
    web, visitors, tmp_path
):
    ana, [bo] = await web.sign_up("Ana"), await members(web, "Bo")
    desk = await visitors.arrive("/account", ana, DESKTOP, color_scheme="dark")
    switch = desk.get_by_label("Lock the games that I join")
    await expect(button(desk, "Recovery code")).to_be_visible()
    await expect(switch).to_have_count(0)
    await button(desk, "Recovery code").click()
    code = (await downloaded(button(desk, "Download"), tmp_path)).read_text()
    await button(desk, "I have saved it").click()
    await switch.check()
    [own] = await stored_in(desk, f"keyring.{ana.id}")
    key = Key(bytes.fromhex(own["seed"]))
    await button(desk, "Use it on another device").click()
    await require_accessible(desk)
    link = await scanned(visitors, desk)
    assert (code, link) == (f"{code_for(key)}\n", f"{web.url.rstrip('/')}/key#{code_for(key)}")

    table = Table((await bo.post("/games", {"ruleset": "vortludo", "format": 2}))["id"], [bo, ana])
    await bo.post(f"{table.path}/join")
    await desk.goto(table.path)
    await desk.locator(".offer .primary").click()
    await expect(button(desk, "Surrender")).to_be_visible()
    assert (await table.view())["seats"][1]["locked_to"] == key.public

    async def plays(page):
        await expect(page.locator(".key-name").first).to_have_text(key.public[:8])
        await hand_over(table, 0)
        await page.goto(table.path)
        await pass_turn(page)
        assert await last_key(web, table.path, "TurnPassed") == key.public
        await expect(notes_on(page)).to_have_count(0)

    phone = await visitors.arrive()
    asked = []
    phone.on("request", lambda request: asked.append(f"{request.url} {request.post_data}"))
    await phone.goto(link)
    await sign_in(phone, "Ana")
    await expect(phone.locator("main")).to_contain_text(f"Sign as Ana with the key {key.public[:8]}")
    assert await phone.evaluate("navigation.entries().map(({ url }) => new URL(url).hash)") == [""]
    await require_accessible(phone)
    await button(phone, "Use this key").click()
    await plays(phone)
    assert not [each for each in asked if own["seed"] in each or code[:9] in each]

    tablet = await visitors.arrive(table.path, ana)
    await expect(notes_on(tablet).last).to_contain_text(f"Your seat is locked to the key {key.public[:8]}")
    await tablet.get_by_role("link", name="Enter a recovery code").click()
    await tablet.get_by_label("Recovery code").fill(code[5:])
    await button(tablet, "Use this key").click()
    await expect(tablet.get_by_role("alert")).to_contain_text("56 letters and digits, and this has 52")
    await tablet.get_by_label("Recovery code").fill(code.lower())
    await button(tablet, "Use this key").click()
    await plays(tablet)

    # A new key signs from now on, and the old one still plays the seat that is locked to it.
    await show(tablet, "/account")
    await confirm(tablet, "Make a new key")
    await expect(tablet.locator(".key-name").first).not_to_have_text(key.public[:8])
    await show(tablet, table.path)
    await confirm(tablet, "Surrender")
    await expect(tablet.locator(".offer")).to_contain_text("Bo")
    await show(tablet, "/account")
    await button(tablet.locator("li", has_text=key.public[:8]), "Remove").click()
    await button(tablet.get_by_role("dialog"), "Remove").click()
    await expect(tablet.locator("main")).not_to_contain_text(key.public[:8])
    await show(tablet, table.path)
    await expect(notes_on(tablet)).to_contain_text(f"Was this you? The key {key.public[:8]}, which is not")
    await web.site.follower.settle()
    await show(tablet, "/players/Ana")
    await expect(tablet.locator(".shelf", has_text="Keys")).to_contain_text(f"{key.public[:8]}4 actions")
    await show(tablet, "/inbox")
    await expect(tablet.locator(".inbox")).to_contain_text(f"your first key, {key.public[:8]}")


@IN_BROWSER
@pytest.mark.slow
async def test_a_link_plants_no_key_without_consent(web, visitors):
    [ana] = await members(web, "Ana")
    own = Key()
    page = await visitors.arrive(f"/key#{code_for(Key())}", ana, key=own)
    await expect(page.locator("main")).to_contain_text("This key has never signed anything in your name.")
    await page.get_by_role("link", name="No", exact=True).click()
    await page.get_by_role("link", name="Enter a recovery code").click()
    await expect(page.get_by_label("Recovery code")).to_be_empty()
    await page.goto(f"/key#{code_for(Key())[:30]}")
    await expect(page.locator(".notice")).to_contain_text("This link holds no whole key.")
    assert [each["key"] for each in await stored_in(page, f"keyring.{ana.id}")] == [own.public]


@IN_BROWSER
@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "script", "signs", "way"),
    [
        ("127.0.0.1", "", True, "Enter its recovery code"),
        ("127.0.0.1", NO_STORAGE, False, "Enter its recovery code"),
        ("127.0.0.1", NO_ED25519, False, "Signing needs HTTPS and a recent browser"),
        (PLAIN_HOST, "", False, "Signing needs HTTPS and a recent browser"),
    ],
    ids=["lost storage", "no storage", "no Ed25519", "plain HTTP"],
)
async def test_a_browser_without_the_key_plays_any_seat_that_is_not_locked(
    web, visitors, host, script, signs, way
):
    players = [await web.sign_up("Ana"), *await members(web, "Bo")]
    free, locked = await my_turn(web, players), await my_turn(web, players, locked=[0])
    page = await visitors.arrive()
    await page.add_init_script(script)
    await page.goto(f"{web.url.replace('127.0.0.1', host).rstrip('/')}/account")
    await sign_in(page, "Ana")
    await expect(page.get_by_role("heading", name="Your key")).to_be_visible()

    await show(page, free.path)
    await pass_turn(page)
    assert bool(await last_key(web, free.path, "TurnPassed")) == signs
    await expect(notes_on(page).filter(has_text="no valid signature")).to_have_count(0)
    await show(page, locked.path)
    await expect(notes_on(page).filter(has_text="Your seat is locked")).to_contain_text(way)
    await confirm(page, "Pass")
    await expect(page.locator(".verdict")).to_have_text("Your seat is locked to a key that cannot sign here.")


@IN_BROWSER
@pytest.mark.slow
async def test_the_players_own_copy_of_the_page_offers_no_link_to_the_servers(web, visitors):
    [ana] = await members(web, "Ana")
    page = await visitors.arrive(None, ana)
    served = (await web.send("GET", "/account", root="")).ok()
    own = served.replace("<head>", '<head><meta name="server" content="https://words.example.org">')
    await page.route("**/account", lambda route: route.fulfill(body=own, content_type="text/html"))
    await page.goto("/account")
    await button(page, "Recovery code").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Type this code only into vortejo open")
    await expect(page.get_by_text("Use it on another device")).to_have_count(0)


async def entered(web, visitors, player, key, others=("Bo", "Cy", "Di"), **terms):
    """A started round robin, which the player has joined from a browser that locks."""
    club = await Club.open(web, "round-robin", others, format=2, **terms)
    page = await visitors.arrive(club.path, player, key=key, locks=True)
    await button(page, "Join").click()
    await expect(button(page, "Withdraw")).to_be_visible()
    club.players.append(player)
    return club, page


@IN_BROWSER
@pytest.mark.slow
async def test_a_locked_entrant_withdraws_and_signs_for_a_game_that_starts_meanwhile(web, visitors):
    [ana], key = await members(web, "Ana"), Key()
    club, page = await entered(web, visitors, ana, key)
    await confirm(page, "Withdraw")
    await button(page, "Join").click()
    await expect(button(page, "Withdraw")).to_be_visible()
    joins = [entry["event"]["data"] for entry in (await web.get(f"{club.path}/record"))["events"]]
    assert len({each["entropy"] for each in joins if each.get("player") == ana.id and "entropy" in each}) == 2

    await club.order("start")
    await club.finish([table for table in await club.running() if ana not in table.players])

    async def after_the_next_round_starts(route):
        assert (await club.hurry())["round"] == 2
        await route.continue_()

    await page.route("**/withdraw", after_the_next_round_starts)
    await page.reload()
    await confirm(page, "Withdraw")
    await expect(page.locator(".toast")).to_have_text("You have withdrawn.")
    games = [each for played in (await club.view())["rounds"] for each in map(club.table, played["tables"])]
    own = [table.path for table in games if ana in table.players]
    assert [await last_key(web, path, "PlayerSurrendered") for path in own] == [key.public] * 2
    assert await last_key(web, club.path, "EntrantWithdrew") == key.public
    await expect(notes_on(page)).to_have_count(0)


@IN_BROWSER
@pytest.mark.slow
async def test_a_game_that_lacks_the_entrys_lock_is_reported(web, visitors):
    [ana] = await members(web, "Ana")
    club, page = await entered(web, visitors, ana, Key(), others=["Bo"])
    referee = web.site.referee
    create = referee.create
    referee.create = lambda stream, command: create(stream, replace(command, locks={}))
    await club.order("start")
    await page.reload()
    await expect(notes_on(page)).to_contain_text("has not locked one of your games to your key")
    await page.get_by_role("link", name="Open that game").click()
    await expect(notes_on(page)).to_contain_text("has not locked this seat to your key")


@IN_BROWSER
@pytest.mark.slow
async def test_an_erasure_signs_what_it_can_and_names_what_it_cannot(web, visitors):
    visitors.excuse("40[13]")
    ana, key = await web.sign_up("Ana"), Key()
    club, page = await entered(web, visitors, ana, key, others=["Bo", "Cy"], together=True)
    await club.order("start")
    di, ed = await members(web, "Di", "Ed")
    mine = await my_turn(web, [ana, di], keys=[key, Key()], locked=[0])
    lost = await my_turn(web, [ana, ed], locked=[0])
    paths = [mine.path, *(table.path for table in await club.running() if ana in table.players)]

    await show(page, "/account")
    await button(page, "Erase my account").click()
    await expect(notes_on(page).locator("li")).to_have_text(["Ana – Ed"])
    await page.get_by_label("Your password").fill("a slip")
    await button(page, "Erase it for good").click()
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(
        "That is not your present password."
    )
    assert (await mine.view())["status"] == "playing"

    await page.get_by_label("Your password").fill(PASSWORD)
    await button(page, "Erase it for good").click()
    await expect(page.locator(".toast")).to_have_text("Your account is erased.")
    assert [await last_key(web, path, "PlayerSurrendered") for path in paths] == [key.public] * 3
    assert await last_key(web, club.path, "EntrantWithdrew") == key.public
    assert await signed_in(web, lost.path, "PlayerSurrendered") == []
    assert await stored_in(page, f"keyring.{ana.id}") is None
