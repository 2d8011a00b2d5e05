"""Members who play league after league, each of a few seasons in two divisions."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TypeVar

import msgspec

from benchmarks.faults.client import Client
from benchmarks.faults.players import Player
from benchmarks.faults.sitting import Sitting
from events.chain import Head
from events.event import PlayerId
from events.instant import DAY, later
from projections.league.seasons import SeasonView
from projections.league.view import LeagueView
from projections.tournament.view import TournamentView
from service.clock import system_clock

DIVISION_SIZE = 3
PROMOTED = 1
SEASONS = 6  # in each league
SEASON_SECONDS = 56 * DAY  # No step of a clock reaches its end, so every game is played out.
POLL_SECONDS = 0.3

Shown = TypeVar("Shown")


class Club:
    def __init__(
        self, client: Client, members: Sequence[Player], chance: Random, closing: asyncio.Event
    ) -> None:
        self._client = client
        self._members = {member.id: member for member in members}
        self._organiser = members[0]
        self._chance = chance
        self._closing = closing

    async def play(self) -> None:
        while not self._closing.is_set():
            league = await self._found()
            for season in range(1, SEASONS + 1):
                await self._play_season(league, season)
                if self._closing.is_set() and season > 1:  # Even the shortest run has promotions.
                    break
            await self._client.change(f"/leagues/{league}/close", self._organiser.headers, {})

    async def _found(self) -> str:
        terms = {
            "name": "The fault league",
            "ruleset": self._chance.choice(("vortludo", "classic", "triwordz")),
            "starts": later(system_clock(), 30 * DAY),
            "season_seconds": SEASON_SECONDS,
            "division_size": DIVISION_SIZE,
            "promoted": PROMOTED,
            "forfeit_spread": 0,
        }
        answer = await self._client.change("/leagues", self._organiser.once(), terms)
        return msgspec.json.decode(answer.body, type=LeagueView).id

    async def _play_season(self, league: str, season: int) -> None:
        """Now and then a member stays out, and so comes back as a newcomer."""
        path, members = f"/leagues/{league}", list(self._members.values())
        members = self._chance.sample(members, len(members) - (self._chance.random() < 0.3))
        lockers = {member.id for member in members if self._chance.random() < 0.5}
        view = await self._when(path, LeagueView, lambda _: True)
        for member in members:
            body = member.signed_join(Head(league, view.seq, view.head), locked=member.id in lockers)
            await self._client.change(f"{path}/join", member.headers, body)
        await self._start(path, season)
        shown = await self._when(f"{path}/seasons/{season}", SeasonView, _has_all("playing"))
        await asyncio.gather(*(self._play_division(each.tournament, lockers) for each in shown.divisions))
        await self._when(f"{path}/seasons/{season}", SeasonView, _has_all("ended"))

    async def _start(self, path: str, season: int) -> None:
        """By hand, or by a date at which both servers try to start it. A date that has passed is refused."""
        headers = self._organiser.headers
        if not self._closing.is_set() and self._chance.random() < 0.5:
            starts = later(system_clock(), 1)
            dates = {"starts": starts, "ends": later(starts, SEASON_SECONDS)}
            if (await self._client.ask(f"{path}/schedule", headers, dates)).status == 200:
                await self._when(path, LeagueView, lambda league: league.season >= season)
                return
        await self._client.change(f"{path}/start", headers, {"season": season})

    async def _play_division(self, division: str, lockers: Collection[PlayerId]) -> None:
        view = await self._when(
            f"/tournaments/{division}", TournamentView, lambda it: len(it.rounds) == it.planned_rounds
        )
        async with asyncio.TaskGroup() as watchers:
            for table in (table for played in view.rounds for table in played.tables):
                seated = {person.id: self._members[person.id] for person in table.players}
                for locker in seated.keys() & lockers:
                    seated[locker].lock(table.game)
                watchers.create_task(self._client.watch(table.game))
                sitting = Sitting(self._client, table.game, seated, lockers, self._chance, self._closing)
                await sitting.play_out(patience=self._chance.randint(1, 6))

    async def _when(self, path: str, shape: type[Shown], is_ready: Callable[[Shown], bool]) -> Shown:
        while True:
            answer = await self._client.ask(path)
            if answer.status == 200 and is_ready(shown := msgspec.json.decode(answer.body, type=shape)):
                return shown
            await asyncio.sleep(POLL_SECONDS)


def _has_all(status: str) -> Callable[[SeasonView], bool]:
    return lambda season: all(division.status == status for division in season.divisions)
