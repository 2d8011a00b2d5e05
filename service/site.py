"""The parts that all features share: the database, the log, the clock and the signing key."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from socket import socket

from events.notes import Signer
from events.store.append import Append, Appender
from events.store.database import Connection, Database, Pool
from events.store.keys import public_keys
from events.store.locks import Lock, locked
from projections.stream_kinds import GAME, Kind, State
from service.clock import Clock, system_clock
from service.counters import Counters
from service.database import DATABASE_AWAY, connect, open_database
from service.database.replica import Replica, open_replica
from service.database.wake_ups import WakeUps
from service.jobs import Jobs
from service.keys.signing import load_signer
from service.lexicon import Lexicon
from service.limits import Limits
from service.log import deadlines, watchers
from service.log.follower import Follower
from service.log.forgiveness import Forgiveness
from service.log.journal import Journal
from service.log.records import Records
from service.log.referee import Referee
from service.parallel import Bulk
from service.people.directory import Directory
from service.settings import Settings

KEY_RETRY_SECONDS = 0.2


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
        counters: Counters | None = None,
        follower_line: socket | None = None,
    ) -> None:
        self.settings = settings
        self.pool = pool
        self.signer = signer
        self.clock = clock
        self.replica = replica
        self.counters = counters or Counters()
        self.key_replaced = asyncio.Event()
        self.jobs = Jobs()
        self.limits = Limits(enabled=settings.limits)
        self.wake_ups = WakeUps(settings.database_url)
        self.appender = Appender(self._connect_to_append)
        self.follower = Follower(pool, settings.database_url, signer.name, follower_line)
        self.bulk = Bulk(partial(self.follower.settle, "lobby"), paced=settings.limits)
        self.directory = Directory(pool, self.wake_ups)
        self.lexicon = Lexicon(pool)
        self.games = self.journal(GAME)
        self.forgiveness = Forgiveness(pool, settings.forgive_outages, clock)
        self.referee = Referee(self.games, self.lexicon, self.forgiveness, clock)
        self.sweep = deadlines.Sweep(pool, self.referee, self.forgiveness, clock)
        self.records = Records(pool, signer, self.directory)
        self.watchers = watchers.Watchers(pool, self.jobs)

    def journal(self, kind: Kind[State]) -> Journal[State]:
        return Journal(kind, self.pool, self.appender, self.signer)

    async def start(self) -> None:
        """Begin the log's own work, and let the jobs run. A command that only changes something does not."""
        self.appender.listeners += [self.watchers.on_append, self._wake_followers]
        self.wake_ups.on("streams", self.watchers.on_wake_up)
        self.wake_ups.on("keys", self._check_key_on_return)
        self.jobs.spawn(self.wake_ups.run())
        self.jobs.spawn(self.follower.run())
        self.jobs.every(deadlines.SWEEP_SECONDS, self.sweep)
        self.jobs.every(deadlines.LOOK_AHEAD_SECONDS, self.sweep.look_ahead)
        self.jobs.every(watchers.POLL_SECONDS, self.watchers.poll)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.wake_ups.listening.wait(), 2)
        self.jobs.start()  # Last, since the jobs note that the site is up, and players' time then runs.

    def _wake_followers(self, append: Append) -> None:
        self.wake_ups.send("streams", append.head.stream)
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
        if self.wake_ups.listening.is_set():
            self.jobs.spawn(self._check_key_until_answered())

    async def _check_key_until_answered(self) -> None:
        """The pool's connections may fail for a while after the listener's has come back."""
        while not self.key_replaced.is_set():
            with suppress(*DATABASE_AWAY):
                await self._require_latest_key(self.pool)
                return
            await asyncio.sleep(KEY_RETRY_SECONDS)

    async def _require_latest_key(self, db: Database) -> None:
        if [key.verifier for key in await public_keys(db)][-1:] != [self.signer.verifier]:
            self.key_replaced.set()
            raise KeyReplaced("the signing key has been replaced")


@asynccontextmanager
async def open_site(
    settings: Settings,
    clock: Clock = system_clock,
    counters: Counters | None = None,
    follower_line: socket | None = None,
) -> AsyncIterator[Site]:
    async with (
        open_database(settings.database_url) as pool,
        open_replica(settings.replica_url, pool) as replica,
    ):
        async with pool.acquire() as connection:
            signer = await load_signer(connection, settings.key_file, settings.origin)
        site = Site(settings, pool, signer, clock, replica, counters, follower_line)
        try:
            yield site
        finally:
            await site.jobs.stop()
            await site.follower.stop()
            await site.appender.close()
