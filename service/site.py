"""Wires together the parts that routes, jobs and commands share."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

from events.notes import Signer
from events.store.append import Append, Appender
from events.store.database import Connection, Database, Pool
from events.store.keys import public_keys
from events.store.locks import Lock, locked
from service.accounts.directory import Directory
from service.clock import Clock, system_clock
from service.database import connect, open_database
from service.http.limits import Limits
from service.jobs import Jobs
from service.keys.signing import load_signer
from service.lexicon import Lexicon
from service.log.follower import Follower
from service.log.hints import Hints
from service.log.journal import Journal
from service.play import deadlines, watchers
from service.play.referee import GAME, Referee
from service.process.tally import Tally
from service.replication.replica import Replica, open_replica
from service.settings import Settings


class KeyReplaced(ConnectionError):
    """To a client it is as if the database were away: another server, or this one restarted, will answer."""


class Site:
    def __init__(
        self,
        settings: Settings,
        pool: Pool,
        signer: Signer,
        clock: Clock,
        replica: Replica | None = None,
        tally: Tally | None = None,
    ) -> None:
        self.settings = settings
        self.pool = pool
        self.signer = signer
        self.clock = clock
        self.replica = replica
        self.tally = tally or Tally()
        self.key_replaced = asyncio.Event()
        self.jobs = Jobs()
        self.limits = Limits(enabled=settings.limits)
        self.hints = Hints(settings.database_url)
        self.appender = Appender(self._connect_to_append)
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
        self.hints.on("keys", self._check_key_on_return)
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

    async def _connect_to_append(self) -> Connection:
        """`key rotate` refuses while we are connected, but cannot see us while we are cut off."""
        connection = await connect(self.settings.database_url)
        try:
            async with locked(connection, Lock.KEYS):
                await self._require_latest_key(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _check_key_on_return(self, _: Collection[str] | None) -> None:
        if self.hints.listening.is_set():
            self.jobs.spawn(self._require_latest_key(self.pool))

    async def _require_latest_key(self, db: Database) -> None:
        if [key.verifier for key in await public_keys(db)][-1:] != [self.signer.verifier]:
            self.key_replaced.set()
            raise KeyReplaced("the signing key has been replaced")


@asynccontextmanager
async def open_site(
    settings: Settings, clock: Clock = system_clock, tally: Tally | None = None
) -> AsyncIterator[Site]:
    async with (
        open_database(settings.database_url) as pool,
        open_replica(settings.replica_url, pool) as replica,
    ):
        async with pool.acquire() as connection:
            signer = await load_signer(connection, settings.key_file, settings.origin)
        site = Site(settings, pool, signer, clock, replica, tally)
        try:
            yield site
        finally:
            await site.jobs.stop()
            await site.appender.close()
