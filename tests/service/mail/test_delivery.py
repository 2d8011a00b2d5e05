"""A mailbox says what became of its mail, and a link says whose it is."""

import pytest

from events.instant import DAY, HOUR
from service.accounts.players import set_suspended
from tests.support.api import PASSWORD
from tests.support.mail import ANA, link_token

NEW = "new@example.org"


async def give(player, address=NEW):
    return await player.post("/me/mail", {"address": address, "password": PASSWORD})


async def confirmation(player):
    return (await player.get("/me/mail"))["confirmation"]


def check(server, purpose, token):
    return server.send("POST", "/links/check", {"purpose": purpose, "token": token})


async def test_a_confirmation_is_queued_refused_sent_or_expired(office, server, pair, clock):
    ana, _ = pair
    assert await confirmation(ana) is None
    office.refused = {NEW: "550 5.1.1 No such mailbox"}
    await give(ana)
    await office.collect(server)
    mailbox = await ana.get("/me/mail")
    assert (mailbox["confirmation"], mailbox["refused"]) == ("refused", False)

    office.refused = {NEW: "451 Not now"}
    await give(ana)
    await office.collect(server)
    assert await confirmation(ana) == "queued"
    office.refused = {}
    clock.advance(5)
    await office.collect(server)
    assert await confirmation(ana) == "sent"
    clock.advance(DAY)
    assert await confirmation(ana) == "expired"


async def test_a_confirmed_address_is_refused_until_a_mail_gets_through(office, server, pair, clock):
    for answers, is_refused in ({ANA: "550 5.1.1 No such mailbox"}, True), ({}, False):
        office.refused = answers
        clock.advance(1)
        await server.post("/reset/request", {"name": ANA})
        await office.collect(server)
        assert (await pair[0].get("/me/mail"))["refused"] is is_refused


async def test_withdrawing_a_pending_address_keeps_the_confirmed_one_and_its_links(office, server, pair):
    ana, _ = pair
    before = await ana.get("/me/mail")
    await server.post("/reset/request", {"name": ANA})
    [resetting] = await office.collect(server)
    await give(ana)
    [confirming] = await office.collect(server)
    for _ in range(2):
        assert (await ana.send("DELETE", "/me/mail/pending")).ok() == before
    assert (await check(server, "confirm", link_token(confirming, "confirm"))).refusal == (403, "bad_link")
    assert (await check(server, "reset", link_token(resetting, "reset"))).status == 200


@pytest.mark.parametrize("end", ["expired", "suspended", "used"])
async def test_checking_a_reset_link_uses_nothing_up_and_refuses_as_following_does(
    office, server, pair, clock, end
):
    ana, _ = pair
    await server.post("/reset/request", {"name": ANA})
    token = link_token((await office.collect(server))[0], "reset")
    for _ in range(2):
        owner = (await check(server, "reset", token)).ok()
        assert (owner["player"]["id"], owner["address"]) == (ana.id, None)
    for purpose in ("confirm", "unsubscribe"):
        assert (await check(server, purpose, token)).refusal == (403, "bad_link")

    reset = {"token": token, "password": PASSWORD}
    if end == "expired":
        clock.advance(HOUR)
    elif end == "suspended":
        await set_suspended(server.site.pool, ana.id, True)
    else:
        await server.post("/reset", reset)
    refusal = (403, "suspended" if end == "suspended" else "bad_link")
    assert (await check(server, "reset", token)).refusal == refusal
    assert (await server.send("POST", "/reset", reset)).refusal == refusal
