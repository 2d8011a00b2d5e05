import re

from events.instant import MINUTE
from tests.support.api import PASSWORD, start_game
from tests.support.mail import ANA, BORIS, OPPONENT, PUBLIC_URL


async def test_every_letter_is_in_its_readers_language_and_time_zone(office, server, pair, clock):
    for player in pair:
        (await player.send("PUT", "/me/language", {"language": "eo", "time_zone": "Asia/Tokyo"})).ok()
    table = await start_game(server, "classic", players=pair)
    clock.advance(2 * MINUTE)
    [mail] = await office.collect(server)
    other = OPPONENT[mail["To"]]
    assert (mail["Subject"], mail["Content-Language"]) == (f"Estas via vico kontraŭ {other} (Klasika)", "eo")
    hello, news, link, leave = filter(None, mail.get_content().splitlines())
    assert (hello[:9], link) == ("Saluton, ", f"{PUBLIC_URL}{table.path}?from=mail")
    assert news == f"Estas via vico kontraŭ {other}. Movu antaŭ 2026-03-03 19:00 GMT+9."
    assert re.fullmatch(rf"Por ne plu ricevi tiajn mesaĝojn: {PUBLIC_URL}/unsubscribe#\w+", leave)

    await pair[0].post("/me/mail", {"address": ANA, "password": PASSWORD})
    await server.post("/reset/request", {"name": BORIS})
    letters = await office.collect(server)
    assert {mail["Subject"] for mail in letters} == {"Konfirmu vian adreson", "Anstataŭigu vian pasvorton"}
    assert all("Se vi ne petis tion" in mail.get_content() for mail in letters)

    assert (await pair[0].send("PUT", "/me/language", {"language": "../en"})).refusal == (
        400,
        "bad_body",
    )
    assert (await pair[0].get("/me/export"))["language"] == {"language": "eo", "time_zone": "Asia/Tokyo"}
