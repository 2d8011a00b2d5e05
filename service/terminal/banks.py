"""Talks to the player about time: when the mover's runs out, who gave some, and whom they mean to give it."""

from events.event import PlayerId
from events.game import Seat, TimeGiven
from events.instant import later
from games.exact_forms import TimeForm
from projections.view import View
from service.client.checked_game import CheckedGame
from service.client.stamps import time_of_day
from service.terminal.durations import spell_duration
from service.terminal.position import seat_names
from service.terminal.typed import Give, NotUnderstood


def time_left(view: View) -> str:
    """To follow a sentence. Empty once the game is over."""
    if view.deadline is None:
        return ""
    bank = 0 if view.to_move is None else view.seats[view.to_move].bank
    drawn_on = f" The bank is used from {time_of_day(later(view.deadline, -bank))}." if bank else ""
    return f"{drawn_on} Time runs out at {time_of_day(view.deadline)}."


def gift_lines(checked: CheckedGame, view: View, after: int) -> list[str]:
    names, lines = seat_names(view), []
    for link in checked.links[after:]:
        if isinstance(gift := link.event, TimeGiven):
            seat = checked.game.seat_of(gift.by) if gift.role == "opponent" else None
            giver = f"An {gift.role}" if seat is None else names[seat]
            lines.append(f"{giver} gives {names[gift.seat]} {spell_duration(gift.seconds)}.")
    return lines


def gift_meant(typed: Give, view: View, giver: PlayerId) -> TimeForm:
    """The name may be left out when only one opponent is still in."""
    opponents = {
        Seat(number): name
        for number, (name, seat) in enumerate(zip(seat_names(view), view.seats, strict=True))
        if seat.player and seat.player.id != giver and not seat.out
    }
    if not opponents:
        raise NotUnderstood("There is nobody to give time to.")
    wanted = typed.to and typed.to.casefold()
    match [seat for seat, name in opponents.items() if wanted in (None, name.casefold())]:
        case [seat]:
            return TimeForm(seat, typed.seconds)
    raise NotUnderstood(f"End the line with `to` and one of these names: {', '.join(opponents.values())}.")
