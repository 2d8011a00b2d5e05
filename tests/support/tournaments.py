"""Tournaments for tests: one with no server behind it, and one that is used over HTTP."""

import asyncio
import json
import secrets

from dictionaries.shipped import shipped
from events.chain import Head, chain
from events.entry import entry_json
from events.event import PlayerId
from events.game import WordListPin
from events.tournament import CitedResult
from games.commands import Create
from games.tournament.commands import Enter, Organise, Start, StartRound
from games.tournament.decide import decide
from games.tournament.evolve import fold
from games.tournament.organising import create
from games.tournament.rounds import has_next_round, waits_for_results
from games.tournament.standings import standings
from service.accounts.players import issue_token
from service.audit.run import audit
from service.people.names import folded
from service.tournaments.feature import Tournaments
from tests.support.api import Api, Table
from tests.support.chance import seeded_hex
from tests.support.servers import START

ORGANISER = PlayerId("organiser")


def organise(system, secret="11" * 32, games=(), words=None, **terms):
    dictionary = shipped("eo")
    each_game = Create(
        ruleset="vortludo",
        dictionary=WordListPin("eo", words or dictionary.hash),
        alphabet=dictionary.alphabet,
        tiles=dictionary.tiles,
        creator=ORGANISER,
        secret=secret,
        format=terms.pop("format", 1),
        **dict(games),
    )
    return Organise(games=each_game, name="ab" * 32, system=system, **terms)


class OnPaper:
    def __init__(self, system, players, **terms):
        self.appends = [create(organise(system, **terms), START)]
        self.state = fold(self.appends[0])
        self.results, self.times = {}, [START]
        for player in players:
            self.do(Enter(player, "22" * 32))

    def do(self, command, now=None):
        now = now or self.times[-1]
        events = decide(self.state, command, now)
        self.appends.append(events)
        self.times.append(now)
        self.state = fold(events, self.state)
        return events

    def start(self):
        self.do(Start(ORGANISER))
        return self

    @property
    def cited(self):
        results = {game: it.result for game, it in self.state.decided.items()} | self.results
        return tuple(results[game.stream] for game in self.state.counted_games if game.stream in results)

    def next_round(self):
        streams = tuple(f"r{len(self.state.rounds) + 1}t{table}" for table in range(1, 129))
        return self.do(StartRound(self.cited if waits_for_results(self.state) else (), streams))[0]

    def score(self, game, scores, ranks=None):
        if ranks is None:
            ranks = tuple(1 + (max(scores) > score) for score in scores)
        self.results[game.stream] = CitedResult(game.stream, 9, ranks, tuple(scores))

    def play_out(self):
        """Whoever comes first in the alphabet wins each remaining game by 10."""
        while has_next_round(self.state):
            for game in self.next_round().games:
                self.score(game, (20, 10) if game.players[0] < game.players[1] else (10, 20))
        return self

    def standings(self):
        return standings(self.state, self.cited)

    def entries(self):
        """As a record holds them, with the secret open."""
        head, entries = Head("season"), []
        for events, at in zip(self.appends, self.times, strict=True):
            append, head = chain(head, events, at, self.state.secret)
            entries += [json.loads(entry_json(entry, opened=True)) for entry in append]
        return entries


async def members(server, *names):
    """Players with no password, since hashing one takes a quarter of a second."""
    people = []
    for name in names:
        account = {"id": secrets.token_hex(6), "name": name}
        await server.site.pool.execute(
            "INSERT INTO players (id, name, folded, password) VALUES ($1, $2, $3, '')",
            *account.values(),
            folded(name),
        )
        token = await issue_token(server.site.pool, account["id"])
        people.append(Api(server.session, server.url, {"player": account, "token": token}))
    return people


class Unwatched:
    def progress(self, task, done, total): ...

    def waiting(self, seconds): ...

    def remember(self, memory): ...


class Club:
    """A tournament on a server, with its organiser and its entrants in the order in which they joined."""

    def __init__(self, server, organiser, players, tournament):
        self.id, self.path = tournament, f"/tournaments/{tournament}"
        self.server, self.organiser, self.players = server, organiser, players

    @classmethod
    async def open(cls, server, system, names, **terms):
        organiser, *players = await members(server, "Organiser", *names)
        body = {"name": "Printempo", "ruleset": "vortludo", "system": system, **terms}
        club = cls(server, organiser, players, (await organiser.post("/tournaments", body))["id"])
        for player in players:
            await player.post(f"{club.path}/join", {"entropy": seeded_hex()})
        return club

    def move_to(self, server):
        self.server, self.organiser = server, self.organiser.on(server)
        self.players = [player.on(server) for player in self.players]

    async def view(self):
        return await self.server.get(self.path)

    async def order(self, verb, body=None):
        return await self.organiser.post(f"{self.path}/{verb}", body)

    async def refusal(self, verb, body=None, by=None):
        return (await (by or self.organiser).send("POST", f"{self.path}/{verb}", body)).refusal

    async def events(self, kind):
        entries = (await self.server.get(f"{self.path}/record"))["events"]
        return [entry["event"]["data"] for entry in entries if entry["event"]["type"] == kind]

    async def audit_faults(self):
        await self.server.site.follower.settle()
        report = await audit(self.server.url, None, [], Unwatched())
        return [*map(str, report.ledger_faults), *(fault.detail for fault in report.stream_faults.values())]

    async def hurry(self):
        """Does now what the server would do within a second."""
        await self.server.site.follower.settle()
        await self.server.app[Tournaments].director.poll()
        return await self.view()

    def table(self, shown):
        by_id = {player.id: player for player in self.players}
        return Table(shown["game"], [by_id[player["id"]] for player in shown["players"]])

    async def running(self):
        rounds = (await self.view())["rounds"]
        return [self.table(game) for played in rounds for game in played["tables"] if not game["result"]]

    async def finish(self, tables=None):
        """In each game, whoever joined later surrenders."""
        tables = await self.running() if tables is None else tables
        await asyncio.gather(*(table.surrender(self.weaker_seat(table)) for table in tables))

    def weaker_seat(self, table):
        return int(self.players.index(table.players[0]) < self.players.index(table.players[1]))
