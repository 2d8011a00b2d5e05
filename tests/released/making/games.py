"""Games of both formats: those that have ended in each way, and those that wait or are in play."""

from events.instant import DAY, HOUR, MINUTE
from tests.released.making.scene import EO, READER, SHORT, once
from tests.support.api import start_game
from tests.support.word_requests import answer, ask

TERMS = {"ruleset": "vortludo", "dictionary": EO}
FOR_THREE = {"ruleset": "triwordz", "dictionary": SHORT["triwordz"], "seats": 3}
BANKED = {"move_seconds": MINUTE, "bank_seconds": 5 * DAY}


async def finished_games(scene):
    server, reader = scene.server, scene[READER]
    gone = await scene.sign_up("Erased")
    scene.keep(await start_game(server, players=[reader, gone], dictionary=EO, move_seconds=HOUR))
    expiring, cancelled = [(await reader.post("/games", TERMS))["id"] for _ in "ab"]
    await reader.post(f"/games/{cancelled}/cancel")
    scene.read_later(f"/games/{expiring}", f"/games/{cancelled}")
    await scene.wait(8 * DAY)
    await scene.erase("Erased")

    passed = scene.keep(await scene.signed_game("classic", READER, "Bo", dictionary=SHORT["classic"]))
    while (await passed.view())["status"] == "playing":
        await passed.act(type="pass")

    against_bot = f"/games/{(await reader.post('/games', TERMS | {'bots': [1], 'format': 2}))['id']}"
    await scene.join(READER, against_bot)
    await reader.post(f"{against_bot}/actions", {"type": "surrender"})
    scene.read_later(against_bot)


async def running_games(scene):
    for ruleset, dictionary in SHORT.items():
        first_format = await start_game(
            scene.server, ruleset, players=scene.named(READER, "Bo"), dictionary=dictionary
        )
        await scene.keep(first_format).play(2)
        await scene.keep(await scene.signed_game(ruleset, "Bo", READER, dictionary=dictionary)).play(2)

    table = await scene.signed_game("vortludo", READER, "Eva", dictionary=EO, **BANKED)
    await use_every_action(scene, scene.keep(table))
    await ask_for_words(scene, table)
    await scene["Arbiter"].post(f"{table.path}/time", {"seat": 0, "seconds": MINUTE})
    scene.read_later(*(f"{table.path}/{part}" for part in ("events", "time", "words", "extensions")))


async def game_of_three(scene):
    """One of them has left it."""
    table = await scene.signed_game("triwordz", READER, "Bo", "Cy", dictionary=SHORT["triwordz"])
    await scene.keep(table).play(3)
    await table.surrender(2)
    return table


async def use_every_action(scene, table):
    """The game's terms are `BANKED`."""
    seat, _ = await table.movers()
    view = await table.view(seat)
    if view["ruleset"] != "triwordz":
        await table.act(type="swap", letters=[tile["letter"] for tile in view["seats"][seat]["rack"][:2]])
        await table.act(type="pass")
    await scene.wait(2 * MINUTE)
    await table.play(3)

    seat, following = await table.movers()
    opponent = table.players[following]
    gift = {"seat": seat, "seconds": HOUR}
    signed = await scene.signed(opponent.name, table.path, {"type": "time", **gift})
    await opponent.post(f"{table.path}/time", gift | signed, headers=once("a gift"))


async def ask_for_words(scene, table):
    """One is allowed by the opponent, one by an arbiter and one by nobody, and one waits."""
    asker, opponent = table.players
    for word in "ZGLORO", "ZGLORI", "ZGLORA", "ZGLORE":
        (await ask(asker, table, word)).ok()
        if word == "ZGLORO":
            signed = await scene.signed(opponent.name, table.path, {"type": "allow", "word": word})
            (await answer(opponent, table, word, **signed)).ok()
        elif word == "ZGLORI":
            (await answer(scene["Arbiter"], table, word)).ok()
        elif word == "ZGLORA":
            (await answer(opponent, table, word, "decline")).ok()


async def waiting_games(scene):
    reader = scene[READER]
    by_link = await reader.post("/games", FOR_THREE | {"by_link": True})
    linked = f"/games/{by_link['id']}"
    link = (await scene.join(READER, linked))["seating"]["link"]
    await scene.join("Bo", linked, link=link.partition("#join=")[2])

    declined = f"/games/{(await reader.post('/games', FOR_THREE | {'invited': ['Bo', 'Cy']}))['id']}"
    await scene["Bo"].post(f"{declined}/decline")
    held = await reader.post("/games", TERMS | {"invited": ["Do"], "creator_joins": True})
    scene.read_later(linked, declined, f"{declined}/declines", f"/games/{held['id']}")
