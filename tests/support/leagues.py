"""Leagues for tests: one with no server behind it, and one that is used over HTTP."""

import json

from msgspec.structs import replace

from events.chain import Head, chain
from events.entry import entry_json
from events.instant import DAY, later, seconds_between
from events.league import FinalTable
from games.league.commands import Found, StartSeason
from games.league.decide import decide
from games.league.evolve import fold
from games.league.seasons import found
from games.tournament.commands import Enter
from service.leagues.feature import Leagues
from service.tournaments.feature import Tournaments
from tests.support.chance import seeded_hex
from tests.support.servers import START
from tests.support.tournaments import Club, members, organise

TERMS = {"season_seconds": 56 * DAY, "break_seconds": 14 * DAY, "division_size": 4, "promoted": 1}


def founding(**terms):
    games = replace(organise("swiss").games, format=2)
    return Found(**{"games": games, "name": "ab" * 32, "starts": later(START, DAY), **TERMS, **terms})


class PaperLeague:
    def __init__(self, **terms):
        self.now, events = START, found(founding(**terms), START)
        self.appends, self.state = [(START, events)], fold(events)

    def do(self, command):
        events = decide(self.state, command, self.now)
        self.appends.append((self.now, events))
        self.state = fold(events, self.state)
        return events

    def sign_up(self, players):
        for player in players:
            self.do(Enter(player, "22" * 32))

    def start(self, *orders):
        """Each order is a division's final table, as one letter for each member. So is what it gives."""
        self.now, latest = self.state.coming.starts, self.state.latest
        tables = [
            FinalTable(it.stream, 9, (), tuple(o))
            for it, o in zip(latest.divisions if latest else (), orders, strict=True)
        ]
        streams = tuple(f"s{self.state.coming.number}d{number}" for number in range(1, 21))
        self.do(StartSeason(None, tuple(tables), streams))
        return ["".join(division.players) for division in self.state.latest.divisions]

    def entries(self):
        """As a record holds them, with the secret sealed."""
        head, entries = Head("league"), []
        for at, events in self.appends:
            append, head = chain(head, events, at, self.state.secret)
            entries += [json.loads(entry_json(entry, opened=False)) for entry in append]
        return entries


class Secretary:
    """A league on a server, with its organiser and the players who signed up first, in that order."""

    def __init__(self, server, organiser, players, league):
        self.id, self.path = league, f"/leagues/{league}"
        self.server, self.organiser, self.players = server, organiser, {it.name: it for it in players}

    @classmethod
    async def found(cls, server, names, **terms):
        organiser, *players = await members(server, "Secretary", *names)
        starts = later(server.site.clock(), DAY)
        body = {"name": "Ligo", "ruleset": "vortludo", "starts": starts, **TERMS, **terms}
        league = cls(server, organiser, players, (await organiser.post("/leagues", body))["id"])
        await league.sign_up(*names)
        return league

    async def sign_up(self, *names):
        for name in names:
            if name not in self.players:
                [self.players[name]] = await members(self.server, name)
            await self.players[name].post(f"{self.path}/join", {"entropy": seeded_hex()})

    async def view(self):
        return await self.server.get(self.path)

    async def season(self, number):
        return await self.server.get(f"{self.path}/seasons/{number}")

    async def order(self, verb, body=None):
        return await self.organiser.post(f"{self.path}/{verb}", body)

    async def hurry(self):
        """Does now what the server would do within a few seconds."""
        for feature in Tournaments, Leagues, Tournaments:
            await self.server.site.follower.settle()
            await self.server.app[feature].director.poll()
        await self.server.site.follower.settle()

    async def wait_until(self, time):
        clock = self.server.site.clock
        clock.advance(seconds_between(clock(), time))
        await self.hurry()

    async def next_season(self):
        """Waits for its start, and gives its divisions. Whoever signed up first is the stronger."""
        coming = (await self.view())["next"]
        await self.wait_until(coming["starts"])
        divisions = (await self.season(coming["season"]))["divisions"]
        return [
            Club(self.server, self.organiser, [*self.players.values()], it["tournament"]) for it in divisions
        ]


def names_in(season):
    return [[row["player"]["name"] for row in division["standings"]] for division in season["divisions"]]
