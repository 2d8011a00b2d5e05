"""Runs games: their seats and moves, and all who read or watch them."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from games.actions import SurrenderAction
from games.refusals import Refusal
from projections.listing import ListedGame, Listing
from projections.models import lobby
from projections.stream_kinds import TOURNAMENT
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.play.admission import Admission
from service.play.gifts import Gifts
from service.play.holds import SWEEP_SECONDS, Holds
from service.play.lists import GameLists
from service.play.moves import Moves
from service.play.new_games import NewGames
from service.play.reading import GameReader
from service.play.rematches import Rematches
from service.play.seating import Seating
from service.play.spectators import Spectators
from service.site import Site


class GamesExport(Struct, frozen=True):
    games: Annotated[list[ListedGame], Meta(description="Each has its moves at /games/{id}/record")]


class Gameplay(Feature):
    export_type = GamesExport

    def __init__(self, site: Site) -> None:
        self.new_games = NewGames(site.pool, site.lexicon)
        self.holds = Holds(site.pool, site.referee, site.clock)
        admission = Admission(site.pool, site.follower, site.directory, self.holds, site.limits)
        self.lists = GameLists(site.pool, site.follower, site.directory, admission, self.holds)
        self.seating = Seating(site.referee, site.games, admission, self.holds, site.directory, site.limits)
        self.rematches = Rematches(site.pool, site.games, self.lists, site.directory)
        self.moves = Moves(site.referee, site.games, site.lexicon, site.directory)
        self.gifts = Gifts(site.referee, site.games, site.journal(TOURNAMENT), site.directory)
        self.reader = GameReader(site.replica, site.games, site.directory, site.records, admission)
        self.spectators = Spectators(site.games, site.watchers, site.limits)
        self._pool = site.pool
        self._bulk = site.bulk
        self._referee = site.referee

    def start(self, jobs: Jobs) -> None:
        jobs.every(SWEEP_SECONDS, self.holds.withdraw_overdue)

    async def disconnect(self) -> None:
        await self.spectators.close()

    async def export(self, caller: Caller) -> GamesExport:
        return GamesExport(await self.lists.all_of(caller.player.id))

    async def erase(self, player: PlayerId) -> None:
        """So that nobody waits two days for a move that will not come. A locked seat refuses this."""
        await self._bulk.work_through(
            partial(self._leave, player), await lobby.unfinished(self._pool, player)
        )

    async def _leave(self, player: PlayerId, game: Listing) -> None:
        with suppress(Refusal):
            if game.status == "open" and game.creator == player:
                await self._referee.cancel(game.id, player)
            elif game.status == "playing" and player in game.players:
                await self._referee.act(game.id, player, SurrenderAction())
