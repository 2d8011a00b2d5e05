"""Time banks: what a slow move takes out of one, and who may put time in."""

from math import ceil

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.game import BankUsed, Giver, Seat, TimeGiven
from events.instant import DAY, HOUR, Instant, later, seconds_between
from games.commands import GiveTime
from games.refusals import AgainstRules, NotAllowed, NotSeated, WrongMoment, require_format, require_within
from games.state import Game
from games.turns import require_in_time, require_playing

MOST_SECONDS = 90 * DAY  # in a bank at the start, and in one gift
FULLEST_BANK = 365 * DAY
MOST_GIFTS = 20  # to one seat: from each opponent, from all organisers, and from all arbiters


class OwnSeat(NotAllowed):
    message = "Nobody can give time to themselves."


class CannotGiveTime(NotAllowed):
    message = "Only an opponent who is still in the game, its organiser or an arbiter can give time."


class GiftTooLarge(AgainstRules):
    message = "You can give this player {left} more seconds at most in this game."


class TooManyGifts(AgainstRules):
    message = "This player has had {most} gifts of time from you in this game, and cannot have more."


class SeatOut(WrongMoment):
    message = "That player is out of this game, and needs no time."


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
    _require_entitled(game, gift)
    if gift.seat in game.out:
        raise SeatOut
    require_in_time(game, now)
    require_within("The seconds given", gift.seconds, 1, MOST_SECONDS)
    # A tournament bounds its own grants, and each of its games must take them whole.
    if gift.grant is None:
        _require_room(game, gift)
    deadline = later(game.deadline, gift.seconds) if game.deadline and gift.seat == game.to_move else None
    return [TimeGiven(gift.seat, gift.seconds, gift.by, gift.role, deadline, gift.grant, gift.request)]


def is_repeat(gift: GiveTime, given: TimeGiven) -> bool:
    if gift.grant is not None:
        return gift.grant == given.grant
    return gift.request is not None and gift.request == given.request


def room_for(game: Game, seat: Seat, by: PlayerId, role: Giver) -> int:
    """The largest gift that this giver can now make to a seat, in seconds."""
    earlier = _given_before(game, seat, by, role)
    own = game.seat_of(by)
    if game.status != "playing" or seat == own or {seat, own} & {*game.out} or len(earlier) >= MOST_GIFTS:
        return 0
    room = min(FULLEST_BANK - game.bank_of(seat), MOST_SECONDS)
    if role == "opponent" and game.terms.tournament:
        room = min(room, most_from_opponent(game.terms.move_seconds) - sum(earlier))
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


def _require_room(game: Game, gift: GiveTime) -> None:
    if len(_given_before(game, gift.seat, gift.by, gift.role)) >= MOST_GIFTS:
        raise TooManyGifts(most=MOST_GIFTS)
    if gift.seconds > (left := room_for(game, gift.seat, gift.by, gift.role)):
        raise GiftTooLarge(left=left)


def _given_before(game: Game, seat: Seat, by: PlayerId, role: Giver) -> list[int]:
    """Holders of an office count as one giver, since there can be any number of them in turn."""
    return [
        gift.seconds
        for gift in game.gifts
        if (gift.seat, gift.role, gift.grant) == (seat, role, None) and (role != "opponent" or gift.by == by)
    ]
