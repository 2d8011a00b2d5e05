import pytest
from aiohttp import web

from events.instant import DAY, HOUR, MINUTE, moment
from service.notices.direct import tell_of_moderation
from service.push import courier
from service.push.feature import Push
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.commands import run_beside
from tests.support.mail import invite
from tests.support.push import push_round
from tests.support.talk import talk_path, write
from tests.support.tournaments import Club

INVITED = "Boris invites you to a game."


async def test_a_turn_is_pushed_once_as_the_rfcs_ask(service, server, start_server, clock, ana, boris):
    servers = server, await start_server(**service.settings)
    phones = [await service.subscribe(it, {"Origin": "https://words.example.org"}) for it in (ana, boris)]
    table = await start_game(server, players=[ana, boris])
    mover, other = await table.movers()
    await push_round(*servers)
    [turn] = phones[mover].take()
    assert turn.payload == {
        "title": "Vortludo",
        "body": f"It is your turn against {table.players[other].name}. Move by 3 Mar 2026, 10:00 UTC.",
        "language": "en",
        "path": table.path,
        "tag": f"game-{table.id}",
        "at": clock(),
        "waiting": 1,
    }
    assert (turn.headers["TTL"], turn.headers["Urgency"], len(turn.headers["Topic"])) == (
        "172800",
        "high",
        32,
    )
    assert (turn.site_key, turn.claims["sub"]) == (
        (await ana.get("/me/push"))["key"],
        "https://words.example.org",
    )
    assert HOUR < turn.claims["exp"] - moment(clock()).timestamp() < DAY

    clock.advance(36 * HOUR - 1)
    await push_round(*servers)
    assert phones[0].take() == phones[1].take() == []
    clock.advance(1)
    await push_round(*servers)
    [short] = phones[mover].take()
    assert (short.headers["TTL"], "is running out" in short.payload["body"]) == ("43200", True)

    await table.surrender(mover)
    await push_round(*servers)
    [lost], [won] = phones[mover].take(), phones[other].take()
    assert (lost.payload["body"][:8], won.payload["body"][:7], lost.payload["waiting"]) == (
        "You lost",
        "You won",
        0,
    )
    assert turn.headers["Topic"] == lost.headers["Topic"] != won.headers["Topic"]


async def test_talk_is_pushed_without_its_words_and_leaves_one_notification_for_each_place(service, server):
    club = await Club.open(server, "swiss", ["Ana", "Bo"])
    ana, bo = club.players
    table = await start_game(server, players=[ana, bo])
    phone = await service.subscribe(ana, kinds=["message", "announcement"])
    for language, message, announcement in (
        ("en", "There is a new message in your game with Bo.", "There is a new announcement in Printempo."),
        ("eo", "Estas nova mesaĝo en via ludo kun Bo.", "Estas nova anonco en Printempo."),
    ):
        (await ana.send("PUT", "/me/language", {"language": language})).ok()
        for author, place, body, tag in (
            (bo, table, message, f"message-{table.id}"),
            (club.organiser, club, announcement, f"announcement-{club.id}"),
        ):
            written = await write(author, place, "Secret")
            await push_round(server)
            [pushed] = phone.take()
            assert [pushed.payload[part] for part in ("body", "path", "tag")] == [body, place.path, tag]
            await ana.post(f"{talk_path(place)}/read", {"through": written})


async def test_neither_a_player_at_the_board_nor_a_turn_that_is_over_is_pushed(
    service, server, clock, ana, boris
):
    phones = [await service.subscribe(it) for it in (ana, boris)]
    for phone in phones:
        phone.answers = [web.Response(status=503)]
    table = await start_game(server, players=[ana, boris])
    first, _ = await table.movers()
    await push_round(server)
    assert len(phones[first].take()) == 1
    await table.play(2)
    await push_round(server)
    clock.advance(2 * MINUTE - 1)
    await push_round(server)
    assert phones[first].take() == []
    clock.advance(1)
    await push_round(server)
    assert len(phones[first].take()) == 1


async def test_only_news_that_is_chosen_new_and_unread_is_pushed(service, server, clock, ana, boris):
    await invite(boris, ana)
    await start_game(server, players=[ana, boris])
    clock.advance(1)
    phone, his_phone = await service.subscribe(ana), await service.subscribe(boris, kinds=["your_turn"])
    await invite(ana, boris)
    await push_round(server)
    assert phone.take() == his_phone.take() == []

    phone.answers = [web.Response(status=503)]
    await invite(boris, ana)
    await push_round(server)
    assert phone.bodies() == [INVITED]
    await ana.post("/me/notices/read")
    clock.advance(MINUTE)
    await push_round(server)
    assert phone.take() == []

    for _ in range(12):
        await invite(boris, ana)
    await push_round(server)
    assert phone.bodies() == [INVITED] * 10


async def test_a_push_is_in_the_players_language_and_always_fits(service, server, clock, ana, boris):
    phone = await service.subscribe(ana)
    (await ana.send("PUT", "/me/language", {"language": "eo"})).ok()
    await tell_of_moderation(server.site.pool, clock(), ana.id, "text_removed", "\x01" * 2000)
    await push_round(server)
    [pushed] = phone.take()
    assert pushed.payload["body"].startswith("Unu el viaj tekstoj estis forigita. Kialo: \x01")
    assert (pushed.payload["title"], pushed.payload["path"]) == ("Vortejo", "/inbox")
    assert pushed.claims["sub"] == "mailto:vortejo@example.org"

    await start_game(server, players=[ana, boris])
    await ana.post("/me/push/kinds", {"kinds": ["game_over"]})
    await boris.post("/me/erase", {"password": PASSWORD})
    await push_round(server)
    assert phone.bodies()[-1].startswith("Vi venkis kontraŭ (forviŝita).")


@pytest.mark.parametrize("status", [404, 410])
async def test_a_dead_subscription_is_dropped(service, server, ana, status):
    phone = await service.subscribe(ana)
    phone.answers = [web.Response(status=status)]
    await ana.post("/me/push/test")
    await push_round(server)
    assert phone.bodies() == ["Notifications reach this device."]
    assert (await ana.get("/me/push"))["subscription"] is None


async def test_a_failure_is_tried_again_later_each_time_or_when_the_service_asks(
    service, server, clock, ana, boris, caplog
):
    phone = await service.subscribe(ana)
    phone.answers = [
        web.Response(status=500),
        web.Response(status=503, headers={"Retry-After": "soon"}),
        web.Response(status=429, headers={"Retry-After": "105"}),
        web.Response(status=429, headers={"Retry-After": "Sun, 01 Mar 2026 10:12:00 GMT"}),
        web.Response(status=429, headers={"Retry-After": "9" * 400}),
    ]
    await invite(boris, ana)
    await push_round(server)
    failing = []
    for wait in 5, 10, 105, 10 * MINUTE, HOUR:
        clock.advance(wait - 1)
        await push_round(server)
        assert phone.bodies() == [INVITED]
        clock.advance(1)
        await push_round(server)
        assert len(phone.requests) == 1
        failing.append((await ana.get("/me/push"))["subscription"]["failing"])
    assert failing == [False, True, True, True, False]
    assert f"player {ana.id} keep failing (HTTP 429)" in caplog.text


async def test_no_redirect_or_proxy_is_followed(service, server, clock, ana, monkeypatch):
    phone, elsewhere = await service.subscribe(ana), service.device()
    monkeypatch.setenv("http_proxy", server.url)
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    phone.answers = [web.Response(status=307, headers={"Location": elsewhere.subscription["endpoint"]})]
    await ana.post("/me/push/test")
    await push_round(server)
    clock.advance(MINUTE)
    await push_round(server)
    assert (len(phone.take()), elsewhere.take()) == (1, [])


async def test_a_service_that_hangs_holds_up_nobody_else(service, server, ana, boris, monkeypatch):
    monkeypatch.setattr(courier, "ANSWER_SECONDS", HOUR)
    hung, phone = await service.subscribe(ana), await service.subscribe(boris)
    hung.awake.clear()
    for player, device in (ana, hung), (boris, phone):
        await player.post("/me/push/test")
        await server.app[Push].sender.send_due()
        await eventually(lambda device=device: device.requests)
    hung.awake.set()
    await push_round(server)
    assert (len(hung.take()), len(phone.take())) == (1, 1)


async def test_a_service_that_never_answers_is_left(service, clock, monkeypatch):
    monkeypatch.setattr(courier, "ANSWER_SECONDS", 0.01)
    hung, sender = service.device(), courier.Courier([service.origin])
    hung.awake.clear()
    answer = await sender.post(hung.subscription["endpoint"], {}, b"", clock())
    await sender.close()
    assert answer == courier.Answer(courier.Outcome.PASSING, "TimeoutError")


@pytest.mark.slow
async def test_a_rebuild_or_a_step_back_of_the_clock_neither_repeats_nor_loses_a_push(
    service, server, clock, ana, boris, database_url
):
    phone = await service.subscribe(ana)
    await invite(boris, ana)
    await push_round(server)
    assert (await run_beside("rebuild", "--database-url", database_url)).exit_code == 0
    await push_round(server)
    assert phone.bodies() == [INVITED]
    clock.advance(-DAY)
    await invite(boris, ana)
    await push_round(server)
    assert phone.bodies() == [INVITED]
