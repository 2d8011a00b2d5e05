"""Nobody learns what is not theirs while a game goes on."""

import json

from events.entry import read_entry
from games.evolve import fold
from tests.support.api import start_game


async def everything_served(viewer, table):
    """Every body and frame that a viewer can get."""
    last = (await viewer.get(table.path))["seq"]
    paths = ["", "/events", "/turns", "/record", "/record.gcg", "/analysis", "/disputes"]
    paths += [f"?seq={seq}" for seq in range(1, last + 2)]
    bodies = [(await viewer.send("GET", table.path + path)).body for path in paths]
    bodies += [(await viewer.send("GET", path)).body for path in ("/games", "/me", "/ledger/entries")]
    for action in (
        {"type": "swap", "turn": 1, "letters": ["A"]},
        {"type": "place", "at": "8H", "word": "al"},
    ):
        for route in ("actions", "preview"):
            bodies.append((await viewer.send("POST", f"{table.path}/{route}", action)).body)
    async with viewer.watch(table.id) as socket:
        bodies += [(await socket.receive_str()).encode() for _ in range(last)]
    return bodies


def objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects(inner)


async def test_no_byte_gives_away_anothers_tiles_a_salt_the_secret_or_a_hidden_bonus(server):
    table = await start_game(server)
    await table.play(3)
    seat, _ = await table.movers()
    await table.act(type="swap", letters=[(await table.view(seat))["seats"][seat]["rack"][0]["letter"]])
    entries = await server.site.games.entries(table.id)
    game = fold(read_entry(entry).event for entry in entries)

    for own, viewer in [(None, server), (None, await server.sign_up("Stranger")), *enumerate(table.players)]:
        bodies = await everything_served(viewer, table)
        served = b"".join(bodies)
        assert game.secret.encode() not in served
        for entry in entries:
            if entry.opened:
                is_own = getattr(read_entry(entry).event, "seat", -1) == own
                assert (json.loads(entry.opened)["salt"].encode() in served) == is_own
        for found in objects([json.loads(body) for body in bodies]):
            if "rack" in found:
                assert own is not None
                assert found["player"] is None or found["player"]["id"] == viewer.id
            assert found.keys() & game.layout.keys() <= game.board.keys()


async def test_everything_opens_at_the_end(server):
    table = await start_game(server)
    await table.surrender(0)
    entries = (await server.get(f"{table.path}/events"))["events"]
    assert [entry["event"]["type"] for entry in entries if "opened" in entry] == [
        "GameCreated",
        "GameStarted",
        "TilesDrawn",
        "TilesDrawn",
    ]
    assert [len(seat["rack"]) for seat in (await server.get(f"{table.path}?seq=7"))["seats"]] == [7, 7]


async def test_a_preview_or_a_refusal_over_a_hidden_bonus_is_as_over_a_plain_square(server):
    for _ in range(50):
        table = await start_game(server)
        game = (await server.site.games.current(table.id)).state
        seat, action = await table.good_action()
        squares = [tile["square"] for tile in action.get("tiles", ())]
        if any(game.layout.get(square) == "word2" for square in squares):
            break
    plain = sum(game.kinds[tile["letter"]].value for tile in action["tiles"] if not tile.get("blank"))
    preview = await table.players[seat].post(f"{table.path}/preview", action)
    assert (preview["score"], preview["bonuses"]) == (plain, {})

    before = await server.get(table.path)
    refused = await table.send(seat, {**action, "tiles": [*action["tiles"], action["tiles"][0]]})
    assert refused.json["facts"] == {"square": squares[0]}
    assert await server.get(table.path) == before
    assert (await table.send(seat, action)).ok()["game"]["seats"][seat]["score"] >= 2 * plain


async def test_after_a_swap_each_viewer_reloads_the_history_that_they_saw_live(server, start_server):
    table = await start_game(server)
    seat, other = await table.movers()
    view = await table.view(seat)
    async with server.watch(table.id, view["seq"]) as socket:
        swapped = await table.act(
            type="swap", letters=[tile["letter"] for tile in view["seats"][seat]["rack"]]
        )
        frames = [await socket.receive_json() for _ in swapped["events"]]

    cold, path = await start_server(), f"{table.path}/events?after={view['seq']}"
    assert (await table.players[seat].on(cold).get(path))["events"] == swapped["events"]
    assert (await table.players[other].on(cold).get(path))["events"] == frames
    assert (await cold.get(path))["events"] == frames
