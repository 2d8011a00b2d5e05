"""Wires together the parts that routes, jobs and commands share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from events.notes import Signer
from events.store.append import Append, Appender
from events.store.database import Pool
from service.accounts.directory import Directory
from service.clock import Clock, system_clock
from service.database import connect, open_database
from service.http.limits import Limits
from service.jobs import Jobs
from service.lexicon import Lexicon
from service.log.follower import Follower
from service.log.hints import Hints
from service.log.journal import Journal
from service.play import deadlines, watchers
from service.play.referee import GAME, Referee
from service.settings import Settings
from service.signing import load_signer


class Site:
    def __init__(self, settings: Settings, pool: Pool, signer: Signer, clock: Clock) -> None:
        self.settings = settings
        self.pool = pool
        self.signer = signer
        self.clock = clock
        self.jobs = Jobs()
        self.limits = Limits(enabled=settings.limits)
        self.hints = Hints(settings.database_url)
        self.appender = Appender(partial(connect, settings.database_url))
        self.follower = Follower(pool, signer.name)
        self.directory = Directory(pool, self.hints)
        self.lexicon = Lexicon(pool)
        self.games = Journal(GAME, pool, self.appender, signer)
        self.referee = Referee(self.games, self.lexicon, clock)
        self.sweep = deadlines.Sweep(pool, self.referee, clock)
        self.watchers = watchers.Watchers(pool, self.jobs)

    async def start(self) -> None:
        """Begin what a server does by itself. A command that only changes something does not call this."""
        self.appender.listeners.append(self._spread)
        self.hints.on("streams", self.watchers.on_hint)
        self.jobs.spawn(self.hints.run())
        self.jobs.spawn(self.follower.run())
        self.jobs.every(deadlines.SWEEP_SECONDS, self.sweep)
        self.jobs.every(watchers.POLL_SECONDS, self.watchers.poll)
        self.jobs.start()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.hints.listening.wait(), 2)

    def _spread(self, append: Append) -> None:
        self.watchers.on_append(append)
        self.hints.send("streams", append.head.stream)
        self.follower.nudge()


@asynccontextmanager
async def open_site(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Site]:
    async with open_database(settings.database_url) as pool:
        async with pool.acquire() as connection:
            signer = await load_signer(connection, settings.key_file, settings.origin)
        site = Site(settings, pool, signer, clock)
        try:
            yield site
        finally:
            await site.jobs.stop()
            await site.appender.close()
