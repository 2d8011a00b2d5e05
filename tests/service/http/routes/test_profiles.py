from urllib.parse import quote

from projections.models import ratings
from tests.support.api import start_game
from tests.support.disputes import appoint
from tests.support.results import beat, overrule

NEWCOMER = {"rating": 1500, "deviation": 250, "games": 0, "provisional": True}


async def profile(player):
    return await player.get(f"/players/{quote(player.name, safe='')}")


async def standing(*players):
    """All that a profile says of results, apart from which games and people they were."""
    return [
        (
            shown["ratings"],
            [(point["rating"], point["change"]) for point in shown["history"]["vortludo"]],
            shown["results"],
            sorted((met["won"], met["drawn"], met["lost"]) for met in shown["head_to_head"]),
        )
        for shown in [await profile(player) for player in players]
    ]


async def test_a_result_shows_at_once_on_profile_game_and_leaderboard(server, clock):
    ana, boris = await server.sign_up("Ĉiĉo/1?"), await server.sign_up("Boris")
    assert (await profile(ana))["ratings"]["vortludo"] == NEWCOMER
    table = await beat(server, ana, boris)
    shown = await profile(ana)
    assert shown["ratings"]["vortludo"] == {"rating": 1579, "deviation": 242, "games": 1, "provisional": True}
    assert shown["ratings"]["triwordz"] == NEWCOMER
    [point] = shown["history"]["vortludo"]
    assert (point["game"], point["at"], point["rating"]) == (table.id, clock.now, 1579)
    assert await server.get(f"/players/{ana.id}") == shown
    assert [seat["change"] for seat in (await server.get(f"{table.path}/ratings"))["ratings"]] == [79, -79]
    first = await server.get("/leaderboards/vortludo?limit=1")
    second = await server.get(f"/leaderboards/vortludo?limit=1&after={first['next']}")
    rows = [
        (row["place"], row["player"]["name"], row["rating"]) for row in first["players"] + second["players"]
    ]
    assert (rows, second["next"]) == ([(1, "Ĉiĉo/1?", 1579), (2, "Boris", 1421)], None)
    met = await server.get(f"/players/boris/against/{ana.id}")
    assert (met["played"], met["won"], met["lost"]) == (1, 0, 1)
    for path in (
        "/players/nobody",
        "/leaderboards/chess",
        "/players/boris/ratings/chess",
        "/games/x/ratings",
    ):
        assert (await server.send("GET", path)).refusal == (404, "not_found")


async def test_which_games_count(server, clock):
    players = ana, _ = await server.sign_up("Ana"), await server.sign_up("Boris")
    friendly = await start_game(server, players=players, rated=False)
    await friendly.surrender(0)
    unplayed = await start_game(server, players=players)
    await unplayed.surrender(0)
    forgotten = await start_game(server, players=players, move_seconds=60)
    clock.advance(62)
    await server.site.sweep()
    assert (await forgotten.view())["result"]["reason"] == "timeout"
    shown = await profile(ana)
    assert {point["game"] for point in shown["history"]["vortludo"]} == {unplayed.id, forgotten.id}
    assert shown["results"]["vortludo"]["played"] == 3
    assert await server.get(f"{friendly.path}/ratings") == {"ratings": []}


async def test_a_table_of_three_is_rated_by_rank_and_apart_from_other_rulesets(server):
    players = [await server.sign_up(name) for name in "ABC"]
    await beat(server, *players, ruleset="triwordz")
    board = await server.get("/leaderboards/triwordz")
    # With c = √(3 × 86.81) = 16.138, mu moves by 69.451/c times 2/3, 1/6 and −5/6.
    assert [(row["player"]["name"], row["rating"]) for row in board["players"]] == [
        ("A", 1586),
        ("B", 1522),
        ("C", 1392),
    ]
    middle = await profile(players[1])
    assert (middle["results"]["triwordz"]["lost"], middle["ratings"]["vortludo"]) == (1, NEWCOMER)
    assert {met["opponent"]["name"]: met["won"] for met in middle["head_to_head"]} == {"A": 0, "C": 1}


async def test_a_ruling_gives_what_would_have_followed_had_it_always_been_so(server, monkeypatch):
    monkeypatch.setattr(ratings, "GAMES_A_PAGE", 2)

    async def season(tag, first_winner):
        a, b, c, d = players = [await server.sign_up(tag + name) for name in "abcd"]
        await beat(server, b, c)
        first = first_winner and await beat(server, *((a, b) if first_winner == "a" else (b, a)))
        for pair in (b, c), (c, d), (d, b):
            await beat(server, *pair)
        return players, first

    ruled, disputed = await season("1", "a")
    as_played = await standing(*ruled)
    await overrule(disputed, await appoint(server, "First"), "changed", winners=[1])
    assert await standing(*ruled) == await standing(*(await season("2", "b"))[0]) != as_played
    await overrule(disputed, await appoint(server, "Second"), "void")
    assert await standing(*ruled) == await standing(*(await season("3", None))[0])
    assert "1a" not in [
        row["player"]["name"] for row in (await server.get("/leaderboards/vortludo"))["players"]
    ]
    await overrule(disputed, await appoint(server, "Third"), "stands")
    assert await standing(*ruled) == as_played


async def test_established_ratings_lead_and_history_has_pages(server):
    ana, boris, new = [await server.sign_up(name) for name in ("Ana", "Boris", "New")]
    games = [(await beat(server, ana, boris)).id for _ in range(10)]
    await beat(server, new, ana)
    rows = (await server.get("/leaderboards/vortludo"))["players"]
    assert [(row["player"]["name"], row["provisional"]) for row in rows] == [
        ("Ana", False),
        ("Boris", False),
        ("New", True),
    ]
    first = await server.get("/players/Boris/ratings/vortludo?limit=6")
    rest = await server.get(f"/players/Boris/ratings/vortludo?limit=6&after={first['next']}")
    assert ([point["game"] for point in first["history"] + rest["history"]], rest["next"]) == (
        games[::-1],
        None,
    )


async def test_the_best_play_of_a_game_is_kept_until_the_game_is_void(server):
    table = await start_game(server, "classic")
    await table.play(8)
    view = (await table.surrender(1))["game"]
    events = [entry["event"] for entry in (await server.get(f"{table.path}/events"))["events"]]
    plays = [event for event in events if event["type"] == "TilesPlaced"]
    seat = plays[0]["data"]["seat"]
    best = max(
        (play for play in plays if play["data"]["seat"] == seat), key=lambda play: play["data"]["score"]
    )
    shown = await profile(table.players[seat])
    [play] = shown["best_plays"]["classic"]
    assert (play["game"], play["seq"], play["score"]) == (table.id, best["seq"], best["data"]["score"])
    assert play["words"] == [word["word"] for word in best["data"]["words"]]
    results = shown["results"]["classic"]
    assert results["best_score"] == results["average_score"] == view["seats"][seat]["score"]
    await overrule(table, await appoint(server, "Arbiter"), "void")
    shown = await profile(table.players[seat])
    assert (shown["best_plays"]["classic"], shown["results"]["classic"]["played"]) == ([], 0)
