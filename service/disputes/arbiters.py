"""Keeps the stream of arbiters, and puts its changes and their rulings in one order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from events.arbiters import ARBITERS_STREAM, ArbiterGranted
from events.store.append import Appender
from events.store.database import Connection
from games import arbiters
from games.arbiters import NOBODY, Arbiters, Grant, Revoke
from games.commands import Rule
from games.state import Game
from service.database import connect
from service.log.journal import Journal, Kind, Stored, UnknownStream
from service.play.referee import GAME, Referee
from service.site import Site

ARBITERS = Kind[Arbiters](
    "record of arbiters", ArbiterGranted, arbiters.evolve, lambda _: None, lambda _: None
)


def journal(site: Site, appender: Appender | None = None) -> Journal[Arbiters]:
    return Journal(ARBITERS, site.pool, appender or site.appender, site.signer)


async def appointed(site: Site) -> Arbiters:
    """Read from the log each time, so that a revocation takes effect at once."""
    with suppress(UnknownStream):
        return (await journal(site).current(ARBITERS_STREAM)).state
    return NOBODY


async def serving(site: Site) -> Arbiters:
    """Those appointed who can sign in."""
    rows = await site.pool.fetch(
        "SELECT id FROM players WHERE id = ANY($1::text[]) AND NOT suspended", list(await appointed(site))
    )
    return frozenset(row["id"] for row in rows)


async def change(site: Site, command: Grant | Revoke) -> None:
    async with _in_turn(site) as appender:
        stream, now = journal(site, appender), site.clock()
        try:
            await stream.change(ARBITERS_STREAM, lambda state, at: arbiters.decide(state, command), now)
        except UnknownStream:
            await stream.begin(ARBITERS_STREAM, arbiters.decide(NOBODY, command), now)


async def submit_ruling(site: Site, game: str, command: Rule) -> Stored[Game]:
    async with _in_turn(site) as appender:
        arbiters.require_arbiter(await appointed(site), command.arbiter)
        referee = Referee(Journal(GAME, site.pool, appender, site.signer), site.lexicon, site.clock)
        return await referee.submit(game, lambda state, at: command)


@asynccontextmanager
async def _in_turn(site: Site) -> AsyncIterator[Appender]:
    """Wait for the lock that rulings and revocations share, and append on the connection that holds it.

    The lock then outlasts the commit, even if this task is cancelled or the process is killed. So a ruling
    that found its arbiter appointed is in the outbox, and thus in the ledger, before the revocation.
    """
    connection = await connect(site.settings.database_url)

    async def same_connection() -> Connection:
        return connection

    appender = Appender(same_connection)
    appender.listeners = site.appender.listeners
    try:
        await connection.execute("SELECT pg_advisory_lock(hashtext('stream'), hashtext($1))", ARBITERS_STREAM)
        yield appender
    finally:
        connection.terminate()
        await appender.close()
