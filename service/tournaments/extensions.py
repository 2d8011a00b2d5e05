"""Lets an organiser give one game of a tournament more time, or all of them."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from events.canonical import canonical
from events.event import PlayerId
from events.game import DeadlineExtended
from events.instant import DAY, Instant, later
from events.notes import Signer
from events.store.database import Database
from events.store.streams import head_seqs
from games.commands import ExtendDeadline
from games.refusals import AgainstRules, GameOver, OutOfRange, WrongMoment
from games.seats import LONGEST_MOVE_SECONDS
from games.state import Game
from games.tournament.organising import require_organiser
from games.tournament.state import Tournament
from service.limits import EVENTS, Limits
from service.log import retries
from service.log.referee import Referee
from service.log.texts import storing_text
from service.parallel import Bulk
from service.refusals import DamagedRecord
from service.tournaments.progress import season_in_log
from service.tournaments.requests import Extending

FURTHEST_DAYS = 90


class NotInTournament(AgainstRules):
    message = "That game is not part of this tournament."


class NothingToExtend(WrongMoment):
    message = "No such game is in play with a deadline that can move so far: at most {days} days from now."


class ExtendedGame(Struct, frozen=True):
    game: str
    deadline: Instant
    receipt: str


class Extender:
    def __init__(self, db: Database, referee: Referee, signer: Signer, limits: Limits, bulk: Bulk) -> None:
        self._db = db
        self._referee = referee
        self._signer = signer
        self._limits = limits
        self._bulk = bulk

    async def extend(
        self, tournament: Tournament, by: PlayerId, wanted: Extending, key: str | None
    ) -> list[ExtendedGame]:
        """The same key gives the reason the same hash, by which a game shows that it had this extension."""
        seconds, only = wanted.seconds, wanted.game
        require_organiser(tournament, by)
        if not 1 <= seconds <= LONGEST_MOVE_SECONDS:
            raise OutOfRange(what="The seconds added", value=seconds, least=1, most=LONGEST_MOVE_SECONDS)
        games = (await season_in_log(self._db, tournament)).games
        if only is not None and only not in games:
            raise NotInTournament
        running = [game for game in games if not games[game].ending and only in (None, game)]
        if not running:
            raise NothingToExtend(days=FURTHEST_DAYS)
        self._limits.require_room(EVENTS, max((await head_seqs(self._db, running)).values(), default=0))
        extended: list[ExtendedGame] = []
        salt = self._signer.salt_for(canonical([by, ascii(key), seconds])) if key else None
        async with storing_text(self._db, "reason", wanted.reason, by, salt) as reason_hash:

            def extension(game: Game, at: Instant) -> ExtendDeadline:
                deadline = later(game.deadline or at, seconds)
                if reason_hash in game.extended_for or deadline > later(at, FURTHEST_DAYS * DAY):
                    raise NothingToExtend(days=FURTHEST_DAYS)
                return ExtendDeadline(deadline, by, reason_hash)

            async def extend_one(game: str) -> None:
                # A damaged game stands still, and is no reason to refuse the others their time.
                with suppress(GameOver, NothingToExtend, *(() if only else (DamagedRecord,))):
                    stored = await self._referee.once(
                        game, extension, partial(retries.extending, reason_hash)
                    )
                    [moved] = (event for event in stored.events if isinstance(event, DeadlineExtended))
                    extended.append(ExtendedGame(game, moved.deadline, stored.receipt))

            await self._bulk.work_through(extend_one, running)
            if not extended:
                raise NothingToExtend(days=FURTHEST_DAYS)
        return sorted(extended, key=lambda done: done.game)
