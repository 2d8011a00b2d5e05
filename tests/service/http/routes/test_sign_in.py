import unicodedata

import pytest

from tests.support.api import PASSWORD, Api, eventually


async def test_signing_in_gives_a_new_token_for_the_same_player(server):
    first = await server.sign_up("Ĉiĉo")
    again = await server.post(
        "/tokens", {"name": unicodedata.normalize("NFD", " ĉiĉo "), "password": PASSWORD}
    )
    assert again["player"] == {"id": first.id, "name": "Ĉiĉo"}
    assert again["token"] != first.token
    assert (await Api(server.session, server.url, again).get("/me"))["player"] == again["player"]


async def test_neither_password_nor_token_is_stored_as_it_is(server):
    ana = await server.sign_up("Ana")
    row = await server.site.pool.fetchval("SELECT players::text || tokens::text FROM players, tokens")
    assert "$argon2id$" in row
    assert not [secret for secret in (PASSWORD, ana.token, ana.token.encode().hex()) if secret in row]


async def test_names_that_differ_only_by_case_or_form_are_one_but_an_accent_matters(server):
    await server.sign_up("Ĉiĉo")
    for name in ("ĈIĈO", unicodedata.normalize("NFD", "Ĉiĉo"), "Ĉｉĉｏ", " Ĉiĉo"):
        answer = await server.send("POST", "/players", {"name": name, "password": PASSWORD})
        assert answer.refusal == (409, "name_taken")
    assert (await server.sign_up("Cico")).name == "Cico"


@pytest.mark.parametrize(
    ("route", "cases"),
    [
        (
            "/players",
            [(name, PASSWORD, 422, "bad_name") for name in ("", "x" * 41, "a\u202eb", "\x1b[2J", "..")],
        ),
        (
            "/players",
            [("Bot (level 3)", PASSWORD, 422, "bad_name"), ("Boris", "short", 422, "weak_password")],
        ),
        (
            "/tokens",
            [("Ana", "not her password", 401, "wrong_password"), ("Nobody", PASSWORD, 401, "wrong_password")],
        ),
    ],
)
async def test_bad_credentials_get_their_cause(server, route, cases):
    await server.sign_up("Ana")
    for name, password, *refusal in cases:
        assert (await server.send("POST", route, {"name": name, "password": password})).refusal == tuple(
            refusal
        )


async def test_a_token_revoked_in_the_database_stops_working_on_every_server(server, start_server):
    ana = await server.sign_up("Ana")
    places = [ana, ana.on(await start_server())]
    for place in places:
        await place.get("/me")
    await server.site.pool.execute("DELETE FROM tokens")

    async def is_refused(place):
        return (await place.send("GET", "/me")).refusal == (401, "bad_token")

    for place in places:
        assert await eventually(lambda place=place: is_refused(place))
