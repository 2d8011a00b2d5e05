"""Uses a server as an outside program would."""

import asyncio
import inspect
import json
import secrets
from dataclasses import dataclass

import msgspec

from dictionaries.shipped import shipped_words
from events.canonical import canonical
from events.entry import Entry, read_entry
from games.evolve import fold
from tests.support.chance import seeded_hex
from tests.support.plays import find_play

PASSWORD = "correct horse battery"


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json.get("code")

    def ok(self):
        assert 200 <= self.status < 300, self.body
        return self.json if "json" in self.headers.get("Content-Type", "") else self.body.decode()


class Api:
    """`get` and `post` give the body of a success; `send` gives any answer. Paths are under /api/v1."""

    def __init__(self, session, url, account=None):
        self.session = session
        self.url = url.rstrip("/")
        self.account = account
        if account:
            self.id, self.name, self.token = (
                account["player"]["id"],
                account["player"]["name"],
                account["token"],
            )

    def on(self, server):
        """The same person, at another server."""
        return Api(server.session, server.url, self.account)

    async def send(self, method, path, body=None, *, root="/api/v1", headers=None, **more):
        signed = {"Authorization": f"Bearer {self.token}"} if self.account else {}
        headers = {**signed, **(headers or {})}
        async with self.session.request(
            method, self.url + root + path, json=body, headers=headers, **more
        ) as got:
            return Answer(got.status, got.headers, await got.read())

    async def get(self, path, **more):
        return (await self.send("GET", path, **more)).ok()

    async def post(self, path, body=None, **more):
        return (await self.send("POST", path, body, **more)).ok()

    async def sign_up(self, name):
        return Api(self.session, self.url, await self.post("/players", {"name": name, "password": PASSWORD}))

    def watch(self, game, after=0):
        return self.session.ws_connect(f"{self.url}/api/v1/games/{game}/live?after={after}")


class Table:
    """A started game and its players, in seat order."""

    def __init__(self, game, players):
        self.id = game
        self.path = f"/games/{game}"
        self.players = players
        self.receipts = []

    async def view(self, seat=0):
        return await self.players[seat].get(self.path)

    async def movers(self):
        """The seat to move, and the next."""
        seat = (await self.view())["to_move"]
        return seat, (seat + 1) % len(self.players)

    async def send(self, seat, action):
        return await self.players[seat].send("POST", f"{self.path}/actions", action)

    async def act(self, **action):
        """The mover acts in the present turn."""
        view = await self.view()
        return await self._keep(view["to_move"], {"turn": view["turn"], **action})

    async def surrender(self, seat):
        return await self._keep(seat, {"type": "surrender"})

    async def good_action(self):
        """The mover's seat, and a legal play found from what they can see, or else a pass or a swap."""
        seat, _ = await self.movers()
        game = fold_json((await self.players[seat].get(f"{self.path}/events"))["events"])
        if tiles := find_play(game, await self._words(game.terms.dictionary.hash)):
            return seat, {"type": "place", "turn": game.turn, "tiles": msgspec.to_builtins(tiles)}
        if game.passes >= 2 and not game.board:  # Two racks with no word must not end a game at its start.
            letters = [game.kinds[tile].letter for tile in game.racks[seat]]
            return seat, {"type": "swap", "turn": game.turn, "letters": letters}
        return seat, {"type": "pass", "turn": game.turn}

    async def play(self, turns=1000):
        """Plays that many turns, or to the end, and gives the last view."""
        for _ in range(turns):
            view = (await self._keep(*await self.good_action()))["game"]
            if view["status"] != "playing":
                break
        return view

    async def _words(self, pinned):
        words = shipped_words(pinned)
        return set((await self.players[0].get(f"/word-lists/{pinned}")).split()) if words is None else words

    async def _keep(self, seat, action):
        answer = (await self.send(seat, action)).ok()
        self.receipts.append(answer["receipt"])
        return answer


async def start_game(server, ruleset="vortludo", *, seats=2, players=None, **terms):
    players = players or [await server.sign_up(f"P{seat} {secrets.token_hex(3)}") for seat in range(seats)]
    created = await players[0].post("/games", {"ruleset": ruleset, "seats": len(players), **terms})
    table = Table(created["id"], players)
    for player in players:
        joined = await player.post(f"{table.path}/join", {"entropy": seeded_hex()})
        table.receipts.append(joined["receipt"])
    return table


def fold_json(entries):
    return fold(read_entry(stored(entry)).event for entry in entries)


def stored(entry):
    opened = canonical(entry["opened"]) if "opened" in entry else None
    return Entry(entry["event"]["seq"], canonical(entry["event"]), opened)


async def eventually(check, seconds=30):
    """Waits until `check` gives something true, and gives that."""
    pause = 0
    async with asyncio.timeout(seconds):
        while True:
            found = check()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            pause = min(pause + 0.01, 0.1)  # Asking takes the processor from what is awaited.
            await asyncio.sleep(pause)
