from events.instant import DAY, HOUR, MINUTE
from tests.support.api import PASSWORD, Api, eventually, start_game
from tests.support.commands import run_beside
from tests.support.mail import ANA, BORIS, OPPONENT, PUBLIC_URL, YOUR_TURN, invite, link_token, subjects
from tests.support.metrics import figures
from tests.support.results import beat


async def test_only_a_turn_that_waits_is_mailed_and_then_once(office, server, pair, clock, start_server):
    servers = server, await start_server(**office.settings)
    table = await start_game(server, players=pair)
    for _ in range(2):
        clock.advance(2 * MINUTE - 1)
        assert await office.collect(*servers) == []
        await table.play(1)
    to = (ANA, BORIS)[(await table.movers())[0]]
    clock.advance(2 * MINUTE)
    [mail] = await office.collect(*servers)
    assert subjects([mail]) == [(to, YOUR_TURN[to])]
    assert f"{PUBLIC_URL}/games/{table.id}?from=mail" in mail.get_content().splitlines()

    await table.play(2)
    clock.advance(HOUR - 1)
    assert await office.collect(*servers) == []
    clock.advance(1)
    assert subjects(await office.collect(*servers)) == [(to, YOUR_TURN[to])]
    clock.advance(35 * HOUR - 1)
    assert await office.collect(*servers) == []
    clock.advance(1)
    assert subjects(await office.collect(*servers)) == [
        (to, f"Your time against {OPPONENT[to]} is running out")
    ]
    clock.advance(12 * HOUR + 2)
    await server.site.sweep()
    assert {mail["To"] == to: mail["Subject"] for mail in await office.collect(*servers)} == {
        True: f"You lost your game with {OPPONENT[to]} (Vortludo)",
        False: f"You won against {'Ana' if to == ANA else 'Boris'} (Vortludo)",
    }


async def test_a_server_that_is_down_at_first_delays_no_move_and_gets_the_mail_later(
    office, start_server, clock
):
    server = await start_server(**office.settings)
    ana, boris = await server.sign_up("Ana"), await server.sign_up("Boris")
    await ana.post("/me/mail", {"address": ANA, "password": PASSWORD})
    assert await office.collect(server) == []
    await beat(server, ana, boris)
    await office.open()
    assert await office.collect(server) == []
    clock.advance(5)
    await eventually(lambda: office.received)  # by the server's own round
    [mail] = await office.collect(server)
    confirmed = await server.post("/confirm", {"token": link_token(mail, "confirm")})
    assert (confirmed["address"], confirmed["pending"]) == (ANA, None)
    assert await office.collect(server) == []  # The game ended before there was an address.


async def test_a_mail_is_tried_again_under_the_same_id_unless_it_is_refused_for_good(
    office, server, pair, clock
):
    office.data_answers = ["451 Not now"]
    office.refused = {ANA: "550 No such mailbox"}
    await beat(server, *pair)
    [first] = await office.collect(server)
    clock.advance(5)
    [second] = await office.collect(server)
    assert (first["To"], second["Message-ID"], second["Date"]) == (BORIS, first["Message-ID"], first["Date"])
    office.refused = {}
    clock.advance(DAY)
    assert await office.collect(server) == []


async def test_a_refused_sender_loses_no_mail_and_the_operator_is_told(office, server, pair, clock, caplog):
    office.refused = {BORIS: f"553 5.7.1 <{BORIS}>: Sender address rejected"}
    await invite(*pair)
    assert await office.collect(server) == []
    clock.advance(HOUR)
    assert await office.collect(server) == []
    assert (await figures(server))["mail_wait_seconds"] == HOUR
    office.refused = {}
    clock.advance(MINUTE)
    assert subjects(await office.collect(server)) == [(BORIS, "Ana invites you to a game")]
    assert (await figures(server))["mail_wait_seconds"] == 0
    [told] = [record for record in caplog.records if record.name == "service.mail.sender"]
    assert (told.levelname, "553 5.7.1" in told.message, BORIS in told.message) == ("ERROR", True, False)


async def test_the_operator_is_told_of_a_mail_that_is_given_up_after_three_days(
    office, server, pair, clock, caplog
):
    office.refused = {BORIS: "450 Not now"}
    await invite(*pair)
    assert await office.collect(server) == []
    clock.advance(3 * DAY + 1)
    office.refused = {}
    assert await office.collect(server) == []
    assert f"player {pair[1].id} has waited too long" in caplog.text


async def test_a_message_that_is_refused_is_not_sent_again_and_the_next_one_is(office, server, pair, clock):
    office.data_answers = ["554 5.7.1 Rejected as spam"]
    await invite(*pair)
    assert len(await office.collect(server)) == 1
    clock.advance(HOUR)
    assert await office.collect(server) == []
    await invite(*pair)
    assert len(await office.collect(server)) == 1


async def test_a_turn_that_was_played_while_its_mail_waited_is_not_mailed(office, server, pair, clock):
    table = await start_game(server, players=pair)
    office.data_answers = ["451 Not now"]
    clock.advance(2 * MINUTE)
    assert len(await office.collect(server)) == 1
    await table.act(type="pass")
    clock.advance(MINUTE)
    assert await office.collect(server) == []


async def test_one_click_unsubscribes_and_kinds_can_be_chosen(office, server, pair):
    ana, boris = pair
    await invite(ana, boris)
    [mail] = await office.collect(server)
    path = f"/unsubscribe/{link_token(mail, 'unsubscribe')}"
    assert mail["List-Unsubscribe"] == f"<{PUBLIC_URL}/api/v1{path}>"
    looked = await server.send("GET", path, allow_redirects=False)
    assert looked.headers["Location"] in mail.get_content()
    assert (await boris.get("/me/mail"))["kinds"] != []
    await server.post(path, data=mail["List-Unsubscribe-Post"])
    await beat(server, ana, boris)
    assert subjects(await office.collect(server)) == [(ANA, "You won against Boris")]
    await boris.post("/me/mail/kinds", {"kinds": ["invited"]})
    await ana.send("DELETE", "/me/mail")
    await beat(server, ana, boris, invited=["Boris"])
    assert subjects(await office.collect(server)) == [(BORIS, "Ana invites you to a game")]
    assert (await server.send("POST", "/unsubscribe/guess")).refusal == (403, "bad_link")


async def test_names_stay_text_and_invitations_cannot_flood(office, server):
    name = "=?utf-8?q?=0ABcc:_x@example.org?= Ĉ{0}"
    guest, host = await office.subscriber(server, "Guest", ANA), await server.sign_up(name)
    for _ in range(12):
        await invite(host, guest)
    mails = await office.collect(server)
    assert len(mails) == 10
    assert f"{name} invites you" in mails[0].get_content()
    assert (mails[0]["Subject"], mails[0]["Bcc"]) == (f"{name} invites you to a game (Vortludo)", None)
    assert mails[0]["From"] == "Ĉefo <club@example.org>"


async def test_a_password_is_reset_once_by_a_link_to_the_confirmed_address(office, server, clock):
    ana = await office.subscriber(server, "Ana", ANA)
    await ana.post("/me/mail", {"address": "unconfirmed@example.org", "password": PASSWORD})
    [confirmation] = await office.collect(server)
    for name in ("Nobody", "unconfirmed@example.org", " ANA@example.org"):
        assert (await server.send("POST", "/reset/request", {"name": name})).status == 202
    [old] = await office.collect(server)
    clock.advance(HOUR)
    await server.post("/reset/request", {"name": "ana"})
    [mail] = await office.collect(server)
    assert (old["To"], mail["To"]) == (ANA, ANA)

    def reset(token, password="a new password"):
        return server.send("POST", "/reset", {"token": token, "password": password})

    token = link_token(mail, "reset")
    for wrong in link_token(old, "reset"), link_token(confirmation, "confirm"):
        assert (await reset(wrong)).refusal == (403, "bad_link")
    assert (await reset(token, "short")).refusal == (422, "weak_password")
    again = Api(server.session, server.url, (await reset(token)).ok())
    assert (await reset(token)).refusal == (403, "bad_link")
    assert (await ana.send("GET", "/me")).refusal == (401, "bad_token")
    assert (await again.get("/me/mail"))["pending"] is None
    await server.post("/tokens", {"name": "Ana", "password": "a new password"})


async def test_a_link_confirms_only_the_address_that_it_was_sent_to(office, server):
    ana = await server.sign_up("Ana")
    await ana.post("/me/mail", {"address": ANA, "password": PASSWORD})
    [mail] = await office.collect(server)
    await ana.post("/me/mail", {"address": BORIS, "password": PASSWORD})
    answer = await server.send("POST", "/confirm", {"token": link_token(mail, "confirm")})
    assert (answer.refusal, (await ana.get("/me/mail"))["address"]) == ((403, "bad_link"), None)


async def test_a_rebuild_mails_nothing_twice(office, server, pair, clock, database_url):
    await beat(server, *pair, invited=["Boris"])
    await start_game(server, players=pair)
    clock.advance(2 * MINUTE)
    assert len(await office.collect(server)) == 4
    await pair[0].post("/me/notices/read")
    assert (await run_beside("rebuild", "--database-url", database_url)).exit_code == 0
    assert await office.collect(server) == []
    assert (await pair[0].get("/me/notices"))["unread"] == 0
