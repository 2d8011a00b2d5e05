"""The links that a moderator hands out: to reset a password, and to sign up."""

import pytest

from events.instant import HOUR
from games.arbiters import Grant
from service.accounts.links import new_link
from service.accounts.players import set_suspended
from service.disputes.feature import Arbitration
from service.mail import addresses
from tests.support.api import PASSWORD, Api
from tests.support.mail import post_office
from tests.support.moderation import act, appoint_moderator, everything_stored, logged, told

BAD_LINK = (403, "bad_link")


@pytest.fixture
async def mailing(start_server):
    """A second server, which sends mail, and its post office."""
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        yield server, office
        await server.stop()


async def link_for(moderator, player):
    return (await act(moderator, "reset-link", player.id, "Asked at the club.")).ok()["link"]


def follow(server, link):
    return server.send("POST", "/reset", {"token": link, "password": "nova pasvorto"})


async def confirm_address(server, player):
    pool, now = server.site.pool, server.site.clock()
    await addresses.claim(pool, player.id, "ana@example.org")
    await addresses.confirm(pool, await new_link(pool, player.id, "confirm", "ana@example.org", now), now)


async def test_the_latest_reset_link_works_once_within_an_hour_and_is_not_stored(server, mia, clock):
    ana = await server.sign_up("Ana")
    await addresses.claim(server.site.pool, ana.id, "ana@example.org")
    assert (await act(mia, "reset-link", "Ana", password="a guess")).refusal == (403, "not_your_password")
    late = await link_for(mia, ana)
    clock.advance(HOUR)
    assert (await follow(server, late)).refusal == BAD_LINK

    lost, link = await link_for(mia, ana), await link_for(mia, ana)
    assert link.startswith("/reset#")
    assert link.removeprefix("/reset#") not in await everything_stored(server)
    assert (await follow(server, lost)).refusal == BAD_LINK
    assert (await ana.send("GET", "/me")).status == 200
    again = Api(server.session, server.url, (await follow(server, link)).ok())
    assert (await follow(server, link)).refusal == BAD_LINK
    assert (await ana.send("GET", "/me")).status == 401
    assert await told(again) == [("reset_link", "Asked at the club.")] * 3
    assert await logged(mia) == [("Mia", "reset_link", "Ana", "Asked at the club.")] * 3
    assert b"example.org" not in (await again.send("GET", "/me/export")).body


async def test_no_reset_link_is_made_for_someone_with_mail_or_suspended(server, mia, mailing):
    mia = mia.on(mailing[0])
    await confirm_address(server, await server.sign_up("Ana"))
    assert (await act(mia, "reset-link", "Ana")).refusal == (403, "has_mail")
    listed = await mia.send("GET", "/moderation/players?name=ana")
    assert listed.json["players"][0]["has_mail"]
    assert b"example.org" not in listed.body
    await server.sign_up("Bo")
    (await act(mia, "suspend", "Bo")).ok()
    assert (await act(mia, "reset-link", "Bo")).refusal == (409, "player_suspended")


async def test_an_address_counts_only_on_a_server_that_sends_mail(server, mia):
    ana = await server.sign_up("Ana")
    await confirm_address(server, ana)
    assert (await follow(server, await link_for(mia, ana))).status == 201


async def test_a_former_name_gets_a_reset_mail(server, mia, mailing):
    sender, office = mailing
    await confirm_address(server, await server.sign_up("Ana"))
    (await act(mia, "rename", "Ana", name="Anjo")).ok()
    await sender.post("/reset/request", {"name": "ana"})
    assert sum("/reset#" in mail.get_content() for mail in await office.collect(sender)) == 1


@pytest.mark.slow
async def test_a_reset_link_dies_with_what_allowed_it(mailing, operator):
    server, _ = mailing

    async def there_and_back(first, second, player, *role):
        await operator(first, player.name, *role)
        await operator(second, player.name, *role)

    changes = {
        "maker revoked": lambda maker, ana: there_and_back("revoke", "grant", maker, "moderator"),
        "maker suspended": lambda maker, ana: there_and_back("suspend", "restore", maker),
        "maker suspended meanwhile": lambda maker, ana: set_suspended(server.site.pool, maker.id, True),
        "maker erased": lambda maker, ana: maker.post("/me/erase", {"password": PASSWORD}),
        "made a moderator": lambda maker, ana: there_and_back("grant", "revoke", ana, "moderator"),
        "made an arbiter": lambda maker, ana: there_and_back("grant", "revoke", ana, "arbiter"),
        "event alone stored": lambda maker, ana: server.app[Arbitration].arbiters.change(Grant(ana.id)),
        "address confirmed": lambda maker, ana: confirm_address(server, ana),
        "password changed": lambda maker, ana: ana.post(
            "/me/password", {"password": PASSWORD, "new_password": PASSWORD}
        ),
    }
    for number, (what, change) in enumerate(changes.items()):
        maker, ana = await appoint_moderator(server, f"Mia {number}"), await server.sign_up(f"Ana {number}")
        link = await link_for(maker, ana)
        await change(maker, ana)
        assert (await follow(server, link)).refusal == BAD_LINK, what


async def test_invitations_are_made_listed_and_withdrawn(server, mia, start_server, operator):
    club = await start_server(sign_up="invited", public_url="https://club.example/")

    async def invite(moderator, reason, **terms):
        body, headers = {"reason": reason, **terms}, {"X-Forwarded-Host": "elsewhere.example"}
        return await moderator.on(club).post("/moderation/invitations", body, headers=headers)

    async def sign_up(name, link):
        return (
            await club.send("POST", "/players", {"name": name, "password": PASSWORD, "invitation": link})
        ).status

    max_ = await appoint_moderator(server, "Max")
    pupils, friend = await invite(mia, "Class 4.", uses=3, days=2), await invite(max_, "A friend.")
    assert (pupils["link"].partition("#")[0], pupils["seconds"]) == ("https://club.example/sign-up", 172_800)
    assert await sign_up("Ana", pupils["link"]) == 201
    await operator("invite")
    listed = (await mia.get("/moderation/invitations"))["invitations"]
    assert [(each["maker"] and each["maker"]["name"], each["reason"], each["uses"]) for each in listed] == [
        (None, None, 1),
        ("Max", "A friend.", 1),
        ("Mia", "Class 4.", 2),
    ]
    for changed in True, False:
        path = f"/moderation/invitations/{pupils['number']}/withdraw"
        assert await max_.post(path, {"reason": "It leaked."}) == {"changed": changed}
    assert await logged(mia, player="Max") == [
        ("Max", "invited", None, "A friend."),
        ("Max", "invitation_withdrawn", None, "It leaked."),
    ]
    await operator("revoke", "Max", "moderator")
    assert [await sign_up("Bo", made["link"]) for made in (pupils, friend)] == [403, 403]
    assert len((await mia.get("/moderation/invitations"))["invitations"]) == 1

    ended = await invite(mia, "Before a suspension.")
    await operator("suspend", "Mia")
    await operator("restore", "Mia")
    overtaken = await invite(mia, "During one.")
    await set_suspended(server.site.pool, mia.id, True)
    assert [await sign_up("Bo", made["link"]) for made in (ended, overtaken)] == [403, 403]
