"""Sets one player's games beside everyone's, for the arbiters."""

from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import HOUR
from games.refusals import NotAllowed
from projections.fair_play.comparison import Comparison, compare
from projections.view import Person
from service.bills import charge
from service.disputes.feature import Arbitration
from service.fair_play import kept
from service.fair_play.counter import GameCounter
from service.fair_play.kept import CountedGame, Uncounted
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.site import Site

ROUND_SECONDS = 1
READING_SECONDS = 0.02  # Postgres goes through every finished game, and no bill sees that.


class OwnFigures(NotAllowed):
    message = "An arbiter cannot look into their own play. Ask another arbiter."


class FairPlayEvidence(Struct, frozen=True):
    player: Person
    rulesets: Annotated[list[Comparison], Meta(description="One for each dictionary, the most played first")]
    uncounted: Annotated[Uncounted, Meta(description="Of the player's games. While some wait, ask again")]
    uncounted_others: Annotated[Uncounted, Meta(description="Of all other games with a person in them")]


class FairPlayExport(Struct, frozen=True):
    fair_play: Annotated[list[CountedGame], Meta(description="What has been counted of your finished games")]


class FairPlay(Feature):
    export_type = FairPlayExport

    def __init__(self, site: Site) -> None:
        self.counter = GameCounter(site.pool, site.games, site.lexicon, site.clock)
        self._arbiters = Arbitration(site).arbiters
        self._pool = site.pool
        self._directory = site.directory
        self._follower = site.follower

    def start(self, jobs: Jobs) -> None:
        jobs.every(ROUND_SECONDS, self.counter.count_some, timeout=HOUR)

    async def stop(self) -> None:
        await self.counter.workers.close()

    async def evidence(self, arbiter: PlayerId, name: str) -> FairPlayEvidence:
        await self._arbiters.require_appointed(arbiter)
        player = await self._directory.require(name)
        if player.id == arbiter:
            raise OwnFigures
        charge(READING_SECONDS)
        await self._follower.settle("lobby")
        # Before the figures, so that a game counted meanwhile is never missing from both.
        own, others = await kept.uncounted(self._pool, player.id, self.counter.failed())
        if own.waiting or others.waiting:
            self.counter.want(player.id)
        return FairPlayEvidence(player, await self._comparisons(player.id), own, others)

    async def export(self, caller: Caller) -> FairPlayExport:
        return FairPlayExport(await kept.games_of(self._pool, caller.player.id))

    async def _comparisons(self, player: PlayerId) -> list[Comparison]:
        games = [game for game in await kept.games_of(self._pool, player) if game.tally.turns]
        found = [
            compare(*kind, [game.tally for game in alike], await kept.others(self._pool, player, *kind))
            for kind, alike in groupby(games, lambda game: (game.ruleset, game.dictionary))
        ]
        return sorted(found, key=lambda comparison: -comparison.player.games)
