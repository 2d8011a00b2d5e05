import asyncio

import pytest

from games.grid import square_at
from service.sharing import studio
from service.sharing.drawing.lettering import as_drawn, tile_face, writable
from service.sharing.feature import Sharing
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.damage import BACKDATED, damage
from tests.support.deals import dealt_game
from tests.support.moderation import act, appoint_moderator
from tests.support.previews import fetch, picture, png, preview
from tests.support.tournaments import members

TILE, NEW_TILE = (251, 233, 189), (248, 205, 107)
BLUE, GREEN, FLAME = (207, 224, 236), (211, 230, 203), (187, 70, 43)
SIZES = {"vortludo": (16, 16), "classic": (15, 15), "triwordz": (18, 10)}


def colours_of(image, ruleset):
    """Each square's, at a point that no letter reaches. The board is 572 pixels wide, from (44, 38)."""
    columns, rows = SIZES[ruleset]

    def point(column, row):
        if ruleset != "triwordz":
            return 44 + (column + 0.17) * 572 / columns, 38 + (row + 0.85) * 572 / rows
        return 44 + (column / 2 + 0.24) * 60.2, 63.3 + (row + (0.13 if (column + row) % 2 else 0.87)) * 52.14

    squares = [(column, row) for column in range(columns) for row in range(rows)]
    return {square_at(*at): image.getpixel(tuple(map(int, point(*at)))) for at in squares}


def squares_in(colours, *wanted):
    def is_near(colour, other):
        return max(abs(a - b) for a, b in zip(colour, other, strict=True)) < 12

    return {square for square, colour in colours.items() if any(is_near(colour, it) for it in wanted)}


async def test_each_ruleset_shows_the_tiles_of_that_event_and_marks_the_latest(server):
    players = await members(server, "Ĉiela", "山田")
    for ruleset in SIZES:
        table = await dealt_game(server, ruleset, players)
        await table.play(3)
        turn = (await server.get(f"{table.path}/turns"))["turns"][1]
        then = await server.get(f"{table.path}?seq={turn['last_seq']}")
        image = await picture(server, f"{table.path}/board.png?seq={turn['last_seq']}")
        colours = colours_of(image, ruleset)
        assert (image.format, image.size) == ("PNG", (1200, 630))
        assert squares_in(colours, TILE, NEW_TILE) == {tile["square"] for tile in then["board"]}
        assert squares_in(colours, NEW_TILE) == {tile["square"] for tile in turn["play"]["tiles"]}
        assert await png(server, f"/api/v1{table.path}/board.png") == await png(
            server, f"{table.path}/board.png"
        )


async def test_games_that_differ_only_in_their_secrets_give_the_same_bytes_to_everyone(server):
    players = await members(server, "Ana", "Bob")
    dealt = [await dealt_game(server, "vortludo", players, deal) for deal in range(3)]
    firsts = [(await table.view())["to_move"] for table in dealt]
    one, other = [table for table, first in zip(dealt, firsts, strict=True) if firsts.count(first) > 1][:2]
    for table in one, other:
        await table.act(type="pass")
        seat, _ = await table.movers()
        await table.act(type="swap", letters=[(await table.view(seat))["seats"][seat]["rack"][0]["letter"]])
    in_play = await png(server, f"{one.path}/board.png")
    assert [await png(player, f"{other.path}/board.png") for player in players] == [in_play] * 2

    seq = (await one.view())["seq"]
    ends = [(await table.surrender(0))["game"] for table in (one, other)]
    assert ends[0]["bonuses"] != ends[1]["bonuses"]
    assert ends[0]["seats"][1]["rack"] != ends[1]["seats"][1]["rack"]
    assert await png(server, f"{one.path}/board.png?seq={seq}") == in_play
    for at in range(1, ends[0]["seq"] + 1):
        address = f"/board.png?seq={at}"
        assert await png(players[0], one.path + address) == await png(server, other.path + address), at


async def test_bonuses_that_were_shown_are_drawn_and_hidden_ones_are_not_even_after_the_end(server):
    players = await members(server, "Ana", "Bob")
    for option, count in ("hidden", 0), ("shown", 64):
        table = await dealt_game(server, "vortludo", players, options={"bonuses": option})
        visible = (await table.view())["bonuses"]
        await table.surrender(0)
        colours = colours_of(await picture(server, f"{table.path}/board.png"), "vortludo")
        assert colours.keys() - squares_in(colours, BLUE, GREEN) == visible.keys()
        assert (len(visible), squares_in(colours, FLAME)) == (count, set())


async def test_a_picture_is_asked_for_each_time_and_follows_a_renaming_and_an_erasure(server):
    players, mira = (
        [await server.sign_up(name) for name in ("Pest", "Bob")],
        await appoint_moderator(server, "Mira"),
    )
    table = await dealt_game(server, "classic", players)
    await table.surrender(0)
    address, seen = f"{table.path}/board.png?seq=6", []

    async def look():
        held = {"If-None-Match": seen[-1][0]} if seen else {}
        answer = await fetch(server, address, **held)
        assert (answer.status, answer.headers["Cache-Control"]) == (200, "public, no-cache")
        assert (await fetch(server, address, **{"If-None-Match": answer.headers["ETag"]})).status == 304
        tags = await preview(server, table.path)
        seen.append((answer.headers["ETag"], answer.body, tags["og:image"]))
        return tags["og:title"]

    assert await look() == "Pest – Bob · Classic"
    (await act(mira, "rename", "Pest", name="Petro")).ok()
    assert await look() == "Petro – Bob · Classic"
    await players[1].post("/me/erase", {"password": PASSWORD})
    assert await look() == "Petro – (erased) · Classic"
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [3, 3, 3]


async def test_a_bad_request_for_a_picture_is_told_why(server):
    table = await dealt_game(server, "classic", await members(server, "Ana", "Bob"))
    last = (await table.view())["seq"]
    for seq in ("0", "-1", "x", "1.5", "1&seq=2", 2**70, last + 1):
        answer = await fetch(server, f"{table.path}/board.png?seq={seq}")
        assert (answer.refusal, "seq" in answer.json["detail"]) == ((400, "bad_query"), True), seq
    assert f"the last event is {last}" in answer.json["detail"]
    unknown = (
        "games/none/board",
        "players/none/ratings",
        f"tournaments/{table.id}/standings",
        "leagues/none/1/standings",
    )
    for path in unknown:
        assert (await fetch(server, f"/{path}.png")).refusal == (404, "not_found")
    await damage(server.site.pool, table.id, 2, BACKDATED)
    assert (await fetch(server, f"{table.path}/board.png")).refusal == (500, "damaged_record")
    assert (await preview(server, f"{table.path}?move=0"))["og:title"] == "Vortejo"


async def test_a_crowd_shares_one_drawing_and_a_full_queue_refuses_only_new_ones(server, monkeypatch):
    workers, drawn = server.app[Sharing].studio.workers, []
    run = workers.run
    monkeypatch.setattr(workers, "run", lambda task: drawn.append(task) or run(task))
    files = await asyncio.gather(*(png(server, "/vortejo.png") for _ in range(6)))
    assert (len(set(files)), len(drawn)) == (1, 1)
    monkeypatch.setattr(studio, "QUEUED", studio.Quota("pictures", 0))
    assert await png(server, "/vortejo.png") == files[0]
    assert (await fetch(server, "/vortejo.png?lang=eo")).refusal == (429, "too_many")


async def test_a_drawing_that_fails_is_made_at_the_next_request(server):
    workers = server.app[Sharing].studio.workers
    workers.seconds = 0
    assert (await fetch(server, "/vortejo.png")).refusal == (503, "drawing_failed")
    workers.seconds = studio.DRAW_SECONDS
    assert (await picture(server, "/vortejo.png")).size == (1200, 630)


@pytest.mark.slow
async def test_an_operators_letters_that_the_font_lacks_are_told_apart(server, database_url, tmp_path):
    players, squares = await members(server, "Ana", "Bob"), []
    for name, letter in ("alif", "\U0001e900"), ("daali", "\U0001e901"):
        (tmp_path / "words").write_text(letter * 2)
        (tmp_path / "tiles").write_text(f"{letter} 20 1\n")
        files = "--words", tmp_path / "words", "--tiles", tmp_path / "tiles"
        added = await run_beside("words", "add", name, *files, "--database-url", database_url)
        assert added.exit_code == 0, added.output
        table = await dealt_game(server, "classic", players, dictionary=name)
        await table.act(type="place", tiles=[{"square": at, "letter": letter} for at in ("H8", "I8")])
        squares.append((await picture(server, f"{table.path}/board.png")).crop((0, 0, 620, 630)).tobytes())
    assert squares[0] != squares[1]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Ĉiuĵaŭde Жанна Ωμέγα", "Ĉiuĵaŭde Жанна Ωμέγα"),
        ("Ŝi kaj ひろし", "Ŝi kaj hiroshi"),
        ("Vulpo\U0001f98a", "Vulpo"),
        ("\U0001f98a\U0001f98a", "…"),
        ("\u2068\u05d0\u05d1\u2069 12", "\u05d1\u05d0 12"),
        ("\u0628\u0628", "\ufe90\ufe91"),  # The letter beh, in its final and its initial form.
    ],
)
def test_a_text_is_drawn_with_signs_that_the_font_has(text, drawn):
    assert as_drawn(writable(text)) == drawn


def test_a_tile_shows_its_letter_or_else_its_small_form_or_its_name():
    assert [tile_face(letter) for letter in "ŬЖԱ\u1c90\u13e3"] == ["Ŭ", "Ж", "Ա", "\u10d0", "TSA"]
