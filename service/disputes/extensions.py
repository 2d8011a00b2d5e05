"""Moves the deadline of every game in play, each by an event of its own."""

from msgspec import Struct

from events.game import OPERATOR
from events.instant import Instant, later
from events.store.streams import due
from events.store.texts import drop_text
from games.commands import ExtendDeadline
from games.refusals import GameOver, NotStarted
from games.state import Game
from projections.stream_kinds import GAME
from service.lexicon import UnknownWordList
from service.log.journal import Contended
from service.log.texts import storing_text
from service.parallel import in_parallel
from service.refusals import DamagedRecord
from service.site import Site

_END_OF_TIME = Instant("9999-01-01T00:00:00.000Z")


class Extended(Struct):
    deadlines: list[Instant] = []  # the new ones
    failures: dict[str, str] = {}  # the cause, for each game that was left as it was


async def extend_all(site: Site, seconds: int, reason: str) -> Extended:
    """The most urgent go first, since a running server's sweep may be about to end them."""
    db, referee, extended = site.pool, site.referee, Extended()
    async with storing_text(db, "reason", reason, None) as reason_hash:

        def extension(game: Game, at: Instant) -> ExtendDeadline:
            return ExtendDeadline(later(game.deadline or at, seconds), OPERATOR, reason_hash)

        async def extend(game: str) -> None:
            try:
                stored = await referee.submit(game, extension)
            except (NotStarted, GameOver):
                return
            except (ValueError, DamagedRecord, UnknownWordList, Contended) as error:
                extended.failures[game] = f"{type(error).__name__}: {error}"
            else:
                extended.deadlines.append(stored.folded.state.deadline or stored.folded.head.at)

        await in_parallel(map(extend, await due(db, GAME.name, _END_OF_TIME)))
        if not extended.deadlines:
            await drop_text(db, reason_hash)
    return extended
