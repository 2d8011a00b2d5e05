"""Players and arbiters dispute a finished game, and arbiters rule on it."""

from collections.abc import Collection, Sequence
from typing import assert_never

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.game import DisputeKind, DisputeOpened, DisputeRuled, GameEnded, Seat, StatementAdded
from events.instant import Instant
from games.commands import AddStatement, OpenCase, OpenDispute, Rule
from games.ending import rank, winners_by
from games.evolve import fold
from games.refusals import AgainstRules, NotAllowed, NotInFormat, OutOfRange, WrongMoment
from games.state import Game
from games.turns import require_seat

MOST_STATEMENTS = 20  # for each player in each dispute
MOST_CASES = 3  # for each arbiter in each game


class NotEnded(WrongMoment):
    message = "This can be done only once a game has been played to its end."


class DisputesClosed(WrongMoment):
    message = "The time for disputes ran out at {until}."


class AlreadyDisputed(WrongMoment):
    message = "You have already opened a dispute about this game. Add a statement to it."


class TooManyStatements(WrongMoment):
    message = "A player can make at most {most} statements in one dispute."


class TooManyCases(WrongMoment):
    message = "An arbiter can open at most {most} cases about one game."


class CaseAlreadyOpen(WrongMoment):
    message = "Your case {dispute} about this player still waits for a ruling."


class UnknownDispute(AgainstRules):
    message = "This game has no dispute {dispute}."


class ArbiterPlayed(NotAllowed):
    message = "An arbiter cannot rule on a game in which they played."


class AlreadyRuled(WrongMoment):
    message = "You have already ruled on this dispute. An appeal goes to another arbiter."


class BadRuling(AgainstRules):
    message = "{why}"


def open_dispute(game: Game, command: OpenDispute, now: Instant) -> list[Event]:
    ending = ending_of(game)
    require_seat(game, command.seat)
    _require_kind(game, command.kind)
    if has_disputed(game, command.seat):
        raise AlreadyDisputed
    if now >= ending.disputes_until:
        raise DisputesClosed(until=ending.disputes_until)
    number = len(game.disputes) + 1
    opened = DisputeOpened(number, command.seat, command.kind, _disputed_seq(game, command.about))
    return [opened, StatementAdded(number, command.seat, command.statement)]


def open_case(game: Game, command: OpenCase) -> list[Event]:
    """It has no time limit. As with `rule`, the caller checks that its author is an arbiter."""
    ending_of(game)
    require_seat(game, command.seat)
    _require_kind(game, command.kind)
    require_impartial(game, command.arbiter)
    if cases_by(game, command.arbiter) >= MOST_CASES:
        raise TooManyCases(most=MOST_CASES)
    number, about = len(game.disputes) + 1, _disputed_seq(game, command.about)
    opened = DisputeOpened(number, command.seat, command.kind, about, command.arbiter, command.reason)
    if command.outcome is None:
        if waiting := waiting_case(game, command.arbiter, command.seat):
            raise CaseAlreadyOpen(dispute=waiting)
        return [opened]
    ruling = Rule(number, command.arbiter, command.outcome, command.reason, ranks=command.ranks)
    return [opened, *rule(fold([opened], game), ruling)]


def has_disputed(game: Game, seat: Seat) -> bool:
    return any(opened.seat == seat and opened.arbiter is None for opened in game.disputes)


def cases_by(game: Game, arbiter: PlayerId) -> int:
    return sum(opened.arbiter == arbiter for opened in game.disputes)


def waiting_case(game: Game, arbiter: PlayerId, seat: Seat) -> int | None:
    """The number of this arbiter's case about this seat, if one has no ruling yet."""
    ruled = {ruling.dispute for ruling in game.rulings}
    own = (opened.dispute for opened in game.disputes if (opened.arbiter, opened.seat) == (arbiter, seat))
    return next((number for number in own if number not in ruled), None)


def statements_by(game: Game, dispute: int, seat: Seat) -> int:
    return sum((said.dispute, said.seat) == (dispute, seat) for said in game.statements)


def add_statement(game: Game, command: AddStatement) -> list[Event]:
    _require_dispute(game, command.dispute)
    require_seat(game, command.seat)
    if command.purpose and game.terms.format < SIGNED_FORMAT:
        raise NotInFormat(what="A statement's purpose", needed=SIGNED_FORMAT, format=game.terms.format)
    if statements_by(game, command.dispute, command.seat) >= MOST_STATEMENTS:
        raise TooManyStatements(most=MOST_STATEMENTS)
    return [StatementAdded(command.dispute, command.seat, command.statement, command.purpose)]


def rule(game: Game, command: Rule) -> list[Event]:
    """Whether someone is an arbiter at all is a fact of another stream, which the caller checks."""
    _require_dispute(game, command.dispute)
    require_may_rule(game, command.dispute, command.arbiter)
    ranks = ruled_ranks(ending_of(game), command)
    winners = winners_by(ranks)
    return [DisputeRuled(command.dispute, command.arbiter, command.outcome, ranks, winners, command.reason)]


def ruled_ranks(ending: GameEnded, command: Rule) -> tuple[int, ...]:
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
    return led_by(command.winners, ending.ranks)


def led_by(winners: Collection[Seat], ranks: Sequence[int]) -> tuple[int, ...]:
    """Those seats share first place, and the others keep their order."""
    return rank([0 if seat in winners else -place for seat, place in enumerate(ranks)])


def ending_of(game: Game) -> GameEnded:
    if game.ending is None:
        raise NotEnded
    return game.ending


def require_may_rule(game: Game, dispute: int, arbiter: PlayerId) -> None:
    require_impartial(game, arbiter)
    if any((ruled.dispute, ruled.arbiter) == (dispute, arbiter) for ruled in game.rulings):
        raise AlreadyRuled


def require_impartial(game: Game, arbiter: PlayerId) -> None:
    if game.seat_of(arbiter) is not None:
        raise ArbiterPlayed


def _require_kind(game: Game, kind: DisputeKind) -> None:
    if kind == "signature" and game.terms.format < SIGNED_FORMAT:
        raise NotInFormat(what="A dispute about signatures", needed=SIGNED_FORMAT, format=game.terms.format)


def _disputed_seq(game: Game, about: int | None) -> int:
    if about is None:
        return game.ending_seq
    if not 1 <= about <= game.ending_seq:
        raise OutOfRange(what="The disputed event", value=about, least=1, most=game.ending_seq)
    return about


def _require_dispute(game: Game, number: int) -> None:
    if not 1 <= number <= len(game.disputes):
        raise UnknownDispute(dispute=number)
