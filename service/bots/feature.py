"""Notices that it is a bot's turn, has a worker think, and sends the referee the move as a person would."""

import asyncio
import logging
import os
import time
from contextlib import suppress

from events.event import Event, find_event
from events.game import PlayerJoined, TurnStarted
from events.store.append import Append
from games.actions import MoveAction
from games.refusals import Refusal, WrongMoment
from games.state import Game
from projections.models import lobby
from service.bots.tasks import Choose, choice, rehearsal
from service.fair_queues import FairQueues
from service.feature import Feature
from service.jobs import Jobs
from service.log.journal import Folded
from service.shares import Share, Shares
from service.site import Site
from service.worker_pool.pool import WorkerFailed, WorkerPool
from service.worker_pool.words import words_needed

POLL_SECONDS = 2
THINK_SECONDS = 20
NICENESS = 2
# At least two, so that games among bots, which take one at most, always leave one for people.
WORKERS = max(2, min(4, (os.cpu_count() or 1) // 2))
# Games among bots wait for nobody, and would otherwise take all the time that there is.
AMONG_BOTS = Share(part=0.2, burst=1, abreast=1)
STORING_SECONDS = 0.003  # about what a bot's move costs the server
MOST_CHARGED = 0.1  # for thinking. It takes longer only while a worker starts.
FIRST_RETRY_SECONDS = 0.2
LONGEST_RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class Bots(Feature):
    """The server that starts a bot's turn plays it, and any server takes up a turn that is left lying.

    Two servers may both think, but an action names its turn, so only one move is stored.
    """

    def __init__(self, site: Site) -> None:
        self.workers = WorkerPool(size=WORKERS, seconds=THINK_SECONDS, niceness=NICENESS)
        self.pause_seconds = 0.0  # before each move of a game among bots, for those who watch
        self._pool = site.pool
        self._clock = site.clock
        self._jobs = site.jobs
        self._appender = site.appender
        self._follower = site.follower
        self._lexicon = site.lexicon
        self._games = site.games
        self._referee = site.referee
        self._limits = site.limits
        self._among_bots = Shares(AMONG_BOTS)
        self._queues = FairQueues()
        self._moved_on: set[str] = set()
        self._wake = asyncio.Event()
        self._playing: dict[str, bool] = {}  # True where the game has changed since it was read
        self._waiting_before: set[tuple[str, int]] | None = None

    def start(self, jobs: Jobs) -> None:
        self._appender.listeners.append(self._on_append)
        jobs.spawn(self._look_for_turns())
        jobs.every(POLL_SECONDS, self._poll)

    async def stop(self) -> None:
        await self.workers.close()

    def _on_append(self, append: Append) -> None:
        if find_event(append.events, TurnStarted):
            self._moved_on.add(append.head.stream)
            self._wake.set()
        elif self.workers.is_empty and any(map(_seats_a_bot, append.events)):
            self._jobs.spawn(self._warm_up(append.head.stream))

    async def _warm_up(self, stream: str) -> None:
        """While the people take their seats, a worker loads all that the first move will need."""
        game = (await self._games.recent(stream)).state
        async with self._queues.turn_of(("people", game.terms.creator)):
            if self.workers.is_empty:
                await self._choose(rehearsal(game, self._clock()))

    async def _look_for_turns(self) -> None:
        """This server has just folded these games, so telling whose turn it is takes no query."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            moved_on, self._moved_on = self._moved_on, set()
            for stream in moved_on:
                try:
                    if _bot_to_move((await self._games.recent(stream)).state):
                        self._take_up(stream)
                except Exception as error:
                    log.debug("Game %s is left to the poll: %r", stream, error)

    async def _poll(self) -> None:
        """At the start every waiting turn is ours. Later, only one that has lain between two polls."""
        before = self._waiting_before
        if before is None:
            await self._follower.settle("lobby")
        waiting = {(game.id, game.turn) for game in await lobby.waiting_for_bots(self._pool)}
        self._waiting_before = waiting
        for stream, _ in waiting if before is None else waiting & before:
            self._take_up(stream)

    def _take_up(self, stream: str) -> None:
        if stream not in self._playing:
            self._jobs.spawn(self._play_on(stream))
        self._playing[stream] = True

    async def _play_on(self, stream: str) -> None:
        retry_seconds = FIRST_RETRY_SECONDS
        try:
            while self._playing[stream]:
                self._playing[stream] = False
                try:
                    await self._play_turn(await self._games.current(stream))
                    retry_seconds = FIRST_RETRY_SECONDS
                except (WorkerFailed, Refusal) as error:
                    log.warning("A bot could not move in game %s, and will try again: %s", stream, error)
                    await asyncio.sleep(retry_seconds)
                    retry_seconds = min(2 * retry_seconds, LONGEST_RETRY_SECONDS)
                    self._playing[stream] = True
        finally:
            del self._playing[stream]

    async def _play_turn(self, folded: Folded[Game]) -> None:
        game, stream = folded.state, folded.head.stream
        bot = _bot_to_move(game)
        if bot is None:
            return
        action = await self._think(game, choice(game, stream, folded.created))
        with suppress(WrongMoment):
            await self._referee.act(stream, bot.player, action)

    async def _think(self, game: Game, task: Choose) -> MoveAction:
        """Each creator has one queue for their games with people. All games among bots wait in one more."""
        creator = game.terms.creator
        if any(not joined.bot and joined.seat not in game.out for joined in game.players):
            async with self._queues.turn_of(("people", creator)):
                return await self._choose(task)
        await asyncio.sleep(self.pause_seconds)
        async with self._queues.turn_of(("bots", creator)), self._among_bots.rested("all"):
            began = time.monotonic()
            action = await self._choose(task)
            if self._limits.enabled:
                self._among_bots.charge("all", min(time.monotonic() - began, MOST_CHARGED) + STORING_SECONDS)
            return action

    async def _choose(self, task: Choose) -> MoveAction:
        return await self.workers.run(task, words_needed(await self._lexicon.words(task.language.pin.hash)))


def _seats_a_bot(event: Event) -> bool:
    return isinstance(event, PlayerJoined) and bool(event.bot)


def _bot_to_move(game: Game) -> PlayerJoined | None:
    mover = None if game.to_move is None else game.players[game.to_move]
    return mover if mover and mover.bot else None
