"""Keeps the stream of arbiters, and puts its changes and their rulings in one order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from events.arbiters import ARBITERS_STREAM, ArbiterGranted
from events.event import PlayerId
from events.store.append import Appender
from events.store.database import Connection, Database
from games import arbiters
from games.arbiters import NOBODY, Arbiters, Grant, Revoke
from projections.as_stored import genuine_events, shown_entries
from projections.record import Record
from projections.stream_kinds import ARBITERS
from projections.view import Person, person
from service.clock import Clock
from service.database import connect
from service.log.journal import Journal, UnknownStream
from service.log.records import Records
from service.log.referee import Referee
from service.people.directory import Directory


class ArbitersOffice:
    def __init__(
        self,
        journal: Journal[Arbiters],
        referee: Referee,
        records: Records,
        directory: Directory,
        db: Database,
        database_url: str,
        clock: Clock,
    ) -> None:
        self._journal = journal
        self._referee = referee
        self._records = records
        self._directory = directory
        self._db = db
        self._database_url = database_url
        self._clock = clock

    async def appointed(self) -> Arbiters:
        """Read from the log each time, so that a revocation takes effect at once."""
        with suppress(UnknownStream):
            return (await self._journal.current(ARBITERS_STREAM)).state
        return NOBODY

    async def serving(self) -> Arbiters:
        """Those appointed who can sign in."""
        rows = await self._db.fetch(
            "SELECT id FROM players WHERE id = ANY($1::text[]) AND NOT suspended",
            list(await self.appointed()),
        )
        return frozenset(row["id"] for row in rows)

    async def by_name(self) -> list[Person]:
        serving = await self.serving()
        names = await self._directory.names(serving)
        return sorted((person(each, names) for each in serving), key=lambda each: each.name)

    async def record(self) -> Record:
        stored = await self._journal.stored(ARBITERS_STREAM)
        granted = [event.player for event in genuine_events(stored, [ArbiterGranted]).values()]
        names = await self._records.names(granted)
        return await self._records.record(stored, shown_entries(stored, ARBITERS, None), names)

    async def change(self, command: Grant | Revoke) -> None:
        async with self._in_turn() as appender:
            journal, now = self._journal.with_appender(appender), self._clock()
            try:
                await journal.change(ARBITERS_STREAM, lambda state, at: arbiters.decide(state, command), now)
            except UnknownStream:
                await journal.begin(ARBITERS_STREAM, arbiters.decide(NOBODY, command), now)

    async def require_appointed(self, player: PlayerId) -> None:
        arbiters.require_arbiter(await self.appointed(), player)

    @asynccontextmanager
    async def sitting(self, arbiter: PlayerId) -> AsyncIterator[Referee]:
        """A referee for this arbiter's cases and rulings, who stays appointed until the block ends."""
        async with self._in_turn() as appender:
            await self.require_appointed(arbiter)
            yield self._referee.with_appender(appender)

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[Appender]:
        """Wait for the lock that rulings and revocations share, and append on the connection that holds it.

        The lock then outlasts the commit, even if this task is cancelled or the process is killed. So a
        ruling that found its arbiter appointed is in the outbox, and thus the ledger, before the revocation.
        """
        connection = await connect(self._database_url)

        async def same_connection() -> Connection:
            return connection

        appender = Appender(same_connection)
        try:
            await connection.execute(
                "SELECT pg_advisory_lock(hashtext('stream'), hashtext($1))", ARBITERS_STREAM
            )
            yield appender
        finally:
            connection.terminate()
            await appender.close()
