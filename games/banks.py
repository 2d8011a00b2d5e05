"""Time banks: what a slow move takes out of one, and who may put time in."""

from math import ceil

from events.event import Event
from events.formats import SIGNED_FORMAT
from events.game import BankUsed, Seat, TimeGiven
from events.instant import DAY, HOUR, Instant, later, seconds_between
from games.commands import GiveTime
from games.refusals import AgainstRules, NotAllowed, NotSeated, WrongMoment, require_format, require_within
from games.state import Game
from games.turns import require_in_game, require_playing

MOST_SECONDS = 90 * DAY  # in a bank at the start, and in one gift
FULLEST_BANK = 365 * DAY


class OwnSeat(NotAllowed):
    message = "Nobody can give time to themselves."


class CannotGiveTime(NotAllowed):
    message = "Only an opponent who is still in the game, its organiser or an arbiter can give time."


class GiftTooLarge(AgainstRules):
    message = "You can give this player {left} more seconds at most in this game."


class AlreadyGiven(WrongMoment):
    message = "That time has already been given."


def drawn_on(game: Game, mover: Seat, now: Instant) -> list[Event]:
    """A turn's own time is spent first. A part of a second costs nothing."""
    if not (bank := game.bank_of(mover)) or game.deadline is None:
        return []
    used = bank - ceil(seconds_between(now, game.deadline))
    return [BankUsed(mover, used)] if used > 0 else []


def give(game: Game, gift: GiveTime, now: Instant) -> list[Event]:
    require_format("Giving time", game.terms.format, SIGNED_FORMAT)
    if any(is_repeat(gift, given) for given in game.gifts):
        raise AlreadyGiven
    require_playing(game)
    require_within("The seat", gift.seat, 0, game.terms.seats - 1)
    require_in_game(game, gift.seat, now)
    _require_entitled(game, gift)
    require_within("The seconds given", gift.seconds, 1, MOST_SECONDS)
    # A tournament bounds its own grants, and each of its games must take them whole.
    if gift.grant is None and gift.seconds > (left := room_for(game, gift.seat, gift.role == "opponent")):
        raise GiftTooLarge(left=left)
    deadline = later(game.deadline, gift.seconds) if game.deadline and gift.seat == game.to_move else None
    return [TimeGiven(gift.seat, gift.seconds, gift.by, gift.role, deadline, gift.grant, gift.request)]


def is_repeat(gift: GiveTime, given: TimeGiven) -> bool:
    if gift.grant is not None:
        return gift.grant == given.grant
    return gift.request is not None and gift.request == given.request


def room_for(game: Game, seat: Seat, from_opponent: bool) -> int:
    """The seconds that a seat can still be given."""
    room = FULLEST_BANK - game.bank_of(seat)
    if from_opponent and game.terms.tournament:
        given = sum(gift.seconds for gift in game.gifts if (gift.seat, gift.role) == (seat, "opponent"))
        room = min(room, most_from_opponent(game.terms.move_seconds) - given)
    return max(room, 0)


def most_from_opponent(move_seconds: int) -> int:
    """In one game of a tournament: enough for a holiday, and too little to stall the others."""
    return min(max(7 * move_seconds, HOUR), 14 * DAY)


def _require_entitled(game: Game, gift: GiveTime) -> None:
    """Only the other streams can tell whether someone is an organiser or an arbiter."""
    own = game.seat_of(gift.by)
    if own == gift.seat:
        raise OwnSeat
    if gift.role == "opponent" and own is None:
        raise NotSeated
    entitled = {
        "opponent": own not in game.out and gift.grant is None,
        # Whoever plays in a game is an opponent there, except through a grant for the whole tournament.
        "organiser": game.terms.tournament is not None and (own is None or gift.grant is not None),
        "arbiter": own is None and gift.grant is None,
    }
    if not entitled[gift.role]:
        raise CannotGiveTime
