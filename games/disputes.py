"""Players dispute a finished game, and arbiters rule on it."""

from typing import assert_never

from events.event import Event
from events.formats import SIGNED_FORMAT
from events.game import DisputeOpened, DisputeRuled, GameEnded, StatementAdded
from events.instant import Instant
from games.commands import AddStatement, OpenDispute, Rule
from games.ending import rank, winners_by
from games.refusals import AgainstRules, NotAllowed, NotInFormat, OutOfRange, WrongMoment
from games.state import Game
from games.turns import require_seat

MOST_STATEMENTS = 20  # for each player in each dispute


class NotEnded(WrongMoment):
    message = "This can be done only once a game has been played to its end."


class DisputesClosed(WrongMoment):
    message = "The time for disputes ran out at {until}."


class AlreadyDisputed(WrongMoment):
    message = "You have already opened a dispute about this game. Add a statement to it."


class TooManyStatements(WrongMoment):
    message = "A player can make at most {most} statements in one dispute."


class UnknownDispute(AgainstRules):
    message = "This game has no dispute {dispute}."


class ArbiterPlayed(NotAllowed):
    message = "An arbiter cannot rule on a game in which they played."


class AlreadyRuled(WrongMoment):
    message = "You have already ruled on this dispute. An appeal goes to another arbiter."


class BadRuling(AgainstRules):
    message = "{why}"


def open_dispute(game: Game, command: OpenDispute, now: Instant) -> list[Event]:
    ending = _ending(game)
    require_seat(game, command.seat)
    if command.kind == "signature" and game.terms.format < SIGNED_FORMAT:
        raise NotInFormat(what="A dispute about signatures", needed=SIGNED_FORMAT, format=game.terms.format)
    if any(dispute.seat == command.seat for dispute in game.disputes):
        raise AlreadyDisputed
    if now >= ending.disputes_until:
        raise DisputesClosed(until=ending.disputes_until)
    about = game.ending_seq if command.about is None else command.about
    if not 1 <= about <= game.ending_seq:
        raise OutOfRange(what="The disputed event", value=about, least=1, most=game.ending_seq)
    number = len(game.disputes) + 1
    opened = DisputeOpened(number, command.seat, command.kind, about)
    return [opened, StatementAdded(number, command.seat, command.statement)]


def add_statement(game: Game, command: AddStatement) -> list[Event]:
    _require_dispute(game, command.dispute)
    require_seat(game, command.seat)
    made = sum((said.dispute, said.seat) == (command.dispute, command.seat) for said in game.statements)
    if made >= MOST_STATEMENTS:
        raise TooManyStatements(most=MOST_STATEMENTS)
    return [StatementAdded(command.dispute, command.seat, command.statement)]


def rule(game: Game, command: Rule) -> list[Event]:
    """Whether someone is an arbiter at all is a fact of another stream, which the caller checks."""
    _require_dispute(game, command.dispute)
    if game.seat_of(command.arbiter) is not None:
        raise ArbiterPlayed
    if any((ruled.dispute, ruled.arbiter) == (command.dispute, command.arbiter) for ruled in game.rulings):
        raise AlreadyRuled
    ranks = _ruled_ranks(_ending(game), command)
    winners = winners_by(ranks)
    return [DisputeRuled(command.dispute, command.arbiter, command.outcome, ranks, winners, command.reason)]


def _ruled_ranks(ending: GameEnded, command: Rule) -> tuple[int, ...]:
    if command.outcome != "changed" and (command.winners is not None or command.ranks is not None):
        raise BadRuling(why="Only a ruling that changes the result names winners or ranks.")
    match command.outcome:
        case "stands":
            return ending.ranks
        case "void":
            return ()
        case "changed":
            return _changed_ranks(ending, command)
        case _:
            assert_never(command.outcome)


def _changed_ranks(ending: GameEnded, command: Rule) -> tuple[int, ...]:
    seats = len(ending.ranks)
    if command.ranks is not None:
        if len(command.ranks) != seats or not all(1 <= place <= seats for place in command.ranks):
            raise BadRuling(why=f"Give each of the {seats} seats a rank from 1 to {seats}.")
        ranks = rank([-place for place in command.ranks])
        if command.winners is not None and set(command.winners) != set(winners_by(ranks)):
            raise BadRuling(why="The winners are not the seats that rank first.")
        return ranks
    if not command.winners or not all(0 <= seat < seats for seat in command.winners):
        raise BadRuling(why=f"A changed result names its winners, from seats 0 to {seats - 1}, or its ranks.")
    # The others keep the order in which they finished.
    return rank([0 if seat in command.winners else -place for seat, place in enumerate(ending.ranks)])


def _ending(game: Game) -> GameEnded:
    if game.ending is None:
        raise NotEnded
    return game.ending


def _require_dispute(game: Game, number: int) -> None:
    if not 1 <= number <= len(game.disputes):
        raise UnknownDispute(dispute=number)
