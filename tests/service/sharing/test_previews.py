from urllib.parse import quote

import pytest

from service.sharing.feature import Sharing
from tests.support.api import PASSWORD, start_game
from tests.support.deals import dealt_game
from tests.support.leagues import Secretary
from tests.support.moderation import appoint_moderator
from tests.support.previews import fetch, picture, preview
from tests.support.processes import Processes
from tests.support.tournaments import Club, members

AWKWARD = '"><script>a/b?&amp;{c}\\1'
GENERAL = "Vortejo", "Word games in Esperanto and English, with results that anyone can check."


async def told(server, path, **headers):
    tags = await preview(server, path, **headers)
    assert (tags["twitter:card"], tags["twitter:image"]) == ("summary_large_image", tags["og:image"])
    assert tags["description"] == tags["og:description"]
    return tags["og:title"], tags["og:description"]


async def test_an_open_game_by_link_names_no_address_that_would_drop_its_secret(server):
    ana, bob = await members(server, "Ana", "Bob")
    path = f"/games/{(await ana.post('/games', {'ruleset': 'classic', 'by_link': True}))['id']}"
    secret = (await ana.post(f"{path}/join"))["seating"]["link"].partition("=")[2]
    assert await told(server, path) == (
        "Ana · Classic",
        "A game by invitation. Waiting for players, with 1 of 2 seats taken.",
    )
    assert "og:url" not in await preview(server, path)
    assert secret not in (await fetch(server, path)).ok()
    await bob.post(f"{path}/join", {"link": secret})
    assert (await preview(server, path))["og:url"] == server.url + path


async def test_a_game_and_each_of_its_moves_are_told(server):
    table = await dealt_game(server, "classic", await members(server, "Ana", "Bob"))
    first, second = (table.players[seat].name for seat in await table.movers())
    assert await told(server, table.path) == ("Ana – Bob · Classic", f"Ana 0, Bob 0. {first} to move.")
    await table.play(1)
    await table.act(type="pass")
    await table.surrender(0)
    played, *_, last = (await server.get(f"{table.path}/turns"))["turns"]
    [word], (ana, bob) = played["play"]["words"], played["scores"]
    assert await told(server, f"{table.path}?move=1") == (
        f"Move 1: {first} played {word['word']} at {word['square']} for {word['score']}",
        f"Classic. Ana {ana}, Bob {bob}. {second} to move.",
    )
    tags = await preview(server, f"{table.path}?move=1")
    assert tags["og:url"] == f"{server.url}{table.path}?move=1"
    assert tags["og:image"].startswith(f"{server.url}{table.path}/board.png?seq={played['last_seq']}&")
    assert (await told(server, f"{table.path}?move=0"))[1] == f"Ana 0, Bob 0. {first} to move."
    assert (await told(server, f"{table.path}?move=99"))[0] == "Move 3: Ana surrendered"
    for path in table.path, f"{table.path}/", f"{table.path}?move=x", f"{table.path}?move={'9' * 5000}":
        tags = await preview(server, path)
        assert (tags["title"], tags["og:description"][-8:]) == ("Ana – Bob · Classic · Vortejo", "Bob won.")
        assert f"?seq={last['last_seq']}&" in tags["og:image"]
    in_esperanto = [
        await preview(server, f"{table.path}?move=2&lang=eo", **{"Accept-Language": "en"}),
        await preview(server, f"{table.path}?move=2&lang=xx", **{"Accept-Language": "eo"}),
    ]
    assert [(it["og:title"], it["og:image"][-8:]) for it in in_esperanto] == [
        (f"Movo 2: {second} pasis", "&lang=eo")
    ] * 2


async def test_an_invitation_names_no_guest_and_nothing_of_a_query_is_echoed(server):
    ana, _ = await members(server, "Ana", "Gasto")
    path = f"/games/{(await ana.post('/games', {'ruleset': 'vortludo', 'invited': ['Gasto']}))['id']}"
    await ana.post(f"{path}/join")
    assert await told(server, path) == ("Ana · Vortludo", "Waiting for players, with 1 of 2 seats taken.")
    for address in path, "/games/none", "/", "/account":
        answer = await fetch(server, f"{address}?invitation=hunter2&move=hunter2&lang=hunter2")
        assert "hunter2" not in f"{answer.ok()}{answer.headers}"
    await ana.post(f"{path}/cancel")
    assert (await told(server, path))[1] == "Cancelled before it began."


async def test_a_player_is_told_by_name_or_id_as_text_until_erased(server):
    player, other = await server.sign_up(AWKWARD), await server.sign_up("Bob")
    path = f"/players/{quote(AWKWARD, safe='')}"
    assert await told(server, path) == (AWKWARD, "Has not finished a game at Vortejo yet.")
    assert "<script>a" not in (await fetch(server, path)).ok()
    for ruleset, rated, loser in ("classic", True, 1), ("triwordz", False, 0):
        await (await start_game(server, ruleset, players=[player, other], rated=rated)).surrender(loser)
    rating = (await server.get(path))["ratings"]["classic"]["rating"]
    record = f"Triwordz: won 0 of 1 game. Classic: rated {rating}?, won 1 of 1 game."
    assert await told(server, f"/players/{player.id}") == (AWKWARD, record)
    image = (await preview(server, path))["og:image"]
    assert (await picture(server, image)).size == (1200, 630)
    await player.post("/me/erase", {"password": PASSWORD})
    assert await told(server, path) == GENERAL
    assert (await fetch(server, image.removeprefix(server.url))).status == 404


async def test_a_tournament_is_told_at_each_stage_and_loses_a_removed_name(server):
    club = await Club.open(server, "round-robin", ["Ana", "Bob"], cycles=2)
    terms = "Vortludo · Round robin · 2 entrants"
    assert await told(server, club.path) == ("Printempo", f"{terms} · Taking entries.")
    await club.order("start")
    await club.finish((await club.running())[:1])
    assert (await told(server, club.path))[1].endswith(". 1. Ana, 2. Bob.")
    await club.hurry()
    await club.finish()
    await club.hurry()
    assert await told(server, club.path) == ("Printempo", f"{terms} · Finished. Ana wins.")
    before = (await preview(server, club.path))["og:image"]
    shown = await picture(server, before)

    mira = await appoint_moderator(server, "Mira")
    await club.players[0].post("/reports", {"about": "tournament", "tournament": club.id, "comment": "Rude."})
    await mira.post("/reports/1/close", {"outcome": "acted", "reason": "It is.", "remove_text": True})
    after = await preview(server, club.path)
    assert (after["og:title"], after["og:image"] == before) == ("(removed)", False)
    assert (await picture(server, before)).tobytes() != shown.tobytes()


async def test_a_league_is_told_by_its_top_division(server):
    league = await Secretary.found(server, "ABCDEFGH")
    assert await told(server, league.path) == ("Ligo", "Vortludo · 8 signed up for the first season.")
    top, _ = await league.next_season()
    await top.finish()
    first, second, third, _ = sorted(row["player"]["name"] for row in (await top.view())["standings"])
    table = f"Vortludo · Season 1, top division. 1. {first}, 2. {second}, 3. {third}."
    for path in league.path, f"{league.path}/1":
        assert await told(server, path) == ("Ligo", table)
        assert (await picture(server, (await preview(server, path))["og:image"])).size == (1200, 630)
    assert (await told(server, top.path))[0] == "Ligo · Season 1, division 1"
    assert await told(server, f"{league.path}/2") == GENERAL


async def test_any_other_page_and_a_preview_that_fails_are_told_as_the_site(server, monkeypatch, caplog):
    for path in (
        "/",
        "/leaderboards",
        "/tournaments/new",
        "/games/none",
        "/players/%ff",
        "/leagues/a/b",
    ):
        assert await told(server, path) == GENERAL, path
    assert (await preview(server, "/"))["og:image"] == f"{server.url}/vortejo.png"
    assert "failed" not in caplog.text
    monkeypatch.setattr(server.app[Sharing], "games", None)
    assert await told(server, "/games/any") == GENERAL
    assert "A preview failed" in caplog.text


async def test_addresses_are_the_operators_or_else_are_kept_out_of_shared_caches(server, start_server):
    forged = {"Host": "other.example", "X-Forwarded-Host": "third.example", "X-Forwarded-Proto": "https"}
    named = await start_server(public_url="https://club.example/")
    assert (await preview(named, "/", **forged))["og:image"] == "https://club.example/vortejo.png"
    assert (await preview(server, "/", **forged))["og:image"] == "https://other.example/vortejo.png"
    assert (await preview(server, "/", Host='a"b/c'))["og:image"] == "/vortejo.png"
    assert "private" in (await fetch(named, "/embed/games/a", **forged)).headers["Cache-Control"]
    headers = (await fetch(server, "/", **forged)).headers
    assert headers["Cache-Control"] == "private, no-cache"
    assert (await fetch(server, "/", **{"If-None-Match": headers["ETag"]})).status == 200


async def test_only_what_is_under_embed_may_be_framed(server):
    async def policy(path):
        return (await fetch(server, path, Accept="text/html")).headers["Content-Security-Policy"]

    for path in ("/", "/games/a", "/games/embed", "/embedded", "/account?/embed/", "/service-worker.js"):
        assert "frame-ancestors 'none'" in await policy(path), path
    framed = await policy("/embed/games/a")
    assert f"script-src 'self' {server.url};" in framed  # WebKit needs the name.
    assert f"connect-src 'self' {server.url} ws{server.url[4:]};" in framed
    assert ("sandbox" in framed, "frame-ancestors" in framed, "allow-same-origin" in framed) == (
        True,
        False,
        False,
    )


@pytest.mark.slow
async def test_a_page_is_served_while_the_database_is_frozen_or_stopped(tmp_path):
    async with Processes(tmp_path) as run:
        cluster = await run.cluster()
        server = await run.serve("--database-url", cluster.url)
        table = await start_game(server)
        assert await told(server, table.path) != GENERAL
        cluster.freeze()
        assert await told(server, table.path) == GENERAL
        assert await told(server, table.path, **{"Sec-Fetch-Mode": "navigate"}) == GENERAL
        cluster.thaw()
        await cluster.stop()
        assert await told(server, table.path) == GENERAL
        assert (await picture(server, "/vortejo.png")).size == (1200, 630)
        assert (await fetch(server, f"{table.path}/board.png")).refusal == (503, "unavailable")
        assert "Traceback" not in server.log
