"""Checks the terms that only a tournament of format 2 can have."""

from events.formats import SIGNED_FORMAT
from events.instant import DAY, MINUTE, Instant, is_instant, later
from games.refusals import require_format, require_within
from games.tournament.commands import Organise
from games.tournament.refusals import BadEndTime

MOST_CYCLES = 4
MOST_FORFEIT_SPREAD = 1000
LONGEST_ROUND_SECONDS = 366 * DAY
FURTHEST_END_SECONDS = 2 * 366 * DAY


def later_terms(command: Organise) -> list[str]:
    """Those that it asks for, as a refusal names them."""
    asked = {
        "A time bank": command.games.bank_seconds,
        "Unrated play": not command.games.rated,
        "Leaving unplayed games unrated": not command.games.rate_unplayed,
        "Balancing first moves": command.firsts != "drawn",
        "More than one cycle": command.cycles != 1,
        "A spread for a forfeit": command.forfeit_spread,
        "A time for each round": command.round_seconds is not None,
        "An end time": command.ends is not None,
        "A description": command.description is not None,
        "A co-organiser": command.co_organisers,
        "A league's division": command.league,
    }
    return [term for term, is_asked in asked.items() if is_asked]


def require_sound(command: Organise, now: Instant) -> None:
    for term in later_terms(command):
        require_format(term, command.games.format, SIGNED_FORMAT)
    most_cycles = MOST_CYCLES if command.system == "round-robin" else 1
    require_within("The number of cycles", command.cycles, 1, most_cycles)
    require_within("The spread for a forfeit", command.forfeit_spread, 0, MOST_FORFEIT_SPREAD)
    if command.round_seconds is not None:
        require_within("The seconds for a round", command.round_seconds, MINUTE, LONGEST_ROUND_SECONDS)
    if (ends := command.ends) is not None:
        if not is_instant(ends) or ends > later(now, FURTHEST_END_SECONDS):
            raise BadEndTime(ends=ends)
        if not command.league:  # After a long outage, a division is created all the same, and ends at once.
            require_before_end(ends, command.starts or now)


def require_before_end(ends: Instant | None, start: Instant) -> None:
    if ends is not None and ends <= start:
        raise BadEndTime(ends=ends)
