"""Rules on several games of one player in one act. Each gets a case, unless the arbiter has one waiting."""

from functools import partial
from typing import Annotated, Literal, assert_never

from msgspec import Meta, Struct

from events.event import PlayerId
from events.game import Seat
from events.instant import Instant
from events.store.database import Database
from games.commands import OpenCase, Rule
from games.decide import decide
from games.disputes import ending_of, require_impartial, waiting_case
from games.refusals import AgainstRules, Refusal, WrongMoment
from games.results import Ranks, forfeited_by, present_ranks, ruling_for
from games.state import Game
from service.disputes.arbiters import ArbitersOffice
from service.disputes.rulings import Reason, Seen, require_seen
from service.log.journal import Contended, Journal, UnknownStream
from service.log.texts import clean_text, storing_text
from service.parallel import Bulk
from service.refusals import NotFound

MOST_GAMES = 200

Effect = Literal["void", "forfeit", "restore"]


class NotTheirGame(AgainstRules):
    message = "That player did not play in this game."


class RulingsRefused(WrongMoment):
    message = "No game was ruled on, because of game {game} ({cause}). {why}"


class SeenGame(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,64}$")]
    seen: Seen = None


class NewRulings(Struct, frozen=True, forbid_unknown_fields=True):
    games: Annotated[list[SeenGame], Meta(min_length=1, max_length=MOST_GAMES)]
    effect: Annotated[Effect, Meta(description="No result, last place for the player, or each game's own")]
    reason: Reason


class RuledGame(Struct, frozen=True):
    game: str
    dispute: int
    receipt: str


class Rulings(Struct, frozen=True):
    ruled: list[RuledGame]
    unchanged: Annotated[list[str], Meta(description="Games that had that result already")]
    overtaken: Annotated[list[str], Meta(description="Games that changed during this request, and were left")]


class _AlreadySo(Exception):
    """The game has the result that is wanted."""


class JointRulings:
    def __init__(self, db: Database, games: Journal[Game], office: ArbitersOffice, bulk: Bulk) -> None:
        self._db = db
        self._games = games
        self._office = office
        self._bulk = bulk

    async def give(self, arbiter: PlayerId, player: PlayerId, wanted: NewRulings, now: Instant) -> Rulings:
        """Every game is tried before any is ruled on. A request that was cut short can be sent again."""
        clean_text("reason", wanted.reason)
        command_for = partial(_command, arbiter, player, wanted.effect)
        done, waiting = Rulings([], [], []), []
        for each in {each.id: each for each in wanted.games}.values():
            try:
                game = await self._game(each.id)
                decide(game, command_for("", each.seen, game, now), now, words=frozenset())
                waiting.append(each)
            except _AlreadySo:
                done.unchanged.append(each.id)
            except Refusal as refusal:
                raise RulingsRefused(game=each.id, cause=refusal.code(), why=str(refusal)) from None
        if not waiting:
            return done
        async with (
            storing_text(self._db, "reason", wanted.reason, arbiter) as reason,
            self._office.sitting(arbiter) as referee,
        ):

            async def rule_on(each: SeenGame) -> None:
                try:
                    stored = await referee.submit(each.id, partial(command_for, reason, each.seen))
                    done.ruled.append(
                        RuledGame(each.id, stored.folded.state.rulings[-1].dispute, stored.receipt)
                    )
                except _AlreadySo:
                    done.unchanged.append(each.id)
                except (Refusal, Contended):
                    done.overtaken.append(each.id)

            await self._bulk.work_through(rule_on, waiting)
        return done

    async def _game(self, stream: str) -> Game:
        try:
            return (await self._games.current(stream)).state
        except UnknownStream:
            raise NotFound(what="game") from None


def seat_concerned(game: Game, player: PlayerId) -> Seat:
    seat = game.seat_of(player)
    if seat is None:
        raise NotTheirGame
    return seat


def _command(
    arbiter: PlayerId,
    player: PlayerId,
    effect: Effect,
    reason: str,
    seen: int | None,
    game: Game,
    at: Instant,
) -> OpenCase | Rule:
    seat = seat_concerned(game, player)
    require_impartial(game, arbiter)
    ranks = _ranks_after(effect, game, seat)
    if ranks == present_ranks(game):
        raise _AlreadySo
    require_seen(game, seen)
    outcome, named = ruling_for(game, ranks)
    if waiting := waiting_case(game, arbiter, seat):
        return Rule(waiting, arbiter, outcome, reason, ranks=named)
    return OpenCase(arbiter, seat, "conduct", None, reason, outcome, named)


def _ranks_after(effect: Effect, game: Game, seat: Seat) -> Ranks:
    match effect:
        case "void":
            return ()
        case "forfeit":
            return forfeited_by(game, seat)
        case "restore":
            return ending_of(game).ranks
        case _:
            assert_never(effect)
