"""Notes each time that someone stepped into a tournament, and says what its record alone cannot show."""

from collections.abc import Iterator, Sequence

from events.event import Event
from events.tournament import (
    DecisionsPostponed,
    EntrantDisqualified,
    EntrantGivenTime,
    EntrantJoined,
    EntrantRemoved,
    GamesDecided,
    OrganisersChanged,
    TournamentStarted,
)
from games.tournament.state import Tournament
from projections.verify.links import Link
from projections.verify.verdict import Findings, Remark, brief

_AUDIT = "`vortejo audit` checks that."


def remark_on_stepping_in(tournament: Tournament, links: Sequence[Link], found: Findings) -> None:
    start = next((link.seq for link in links if isinstance(link.event, TournamentStarted)), len(links))
    for link in links:
        if noted := _noted(link.event, has_started=link.seq > start):
            found.notes.append(Remark(noted[0], brief(noted[1]), link.seq))
    found.unchecked += _unchecked(tournament, [link.event for link in links])


def _noted(event: Event, *, has_started: bool) -> tuple[str, str] | None:
    match event:
        case EntrantDisqualified():
            return "disqualified", f"Organiser {event.by} disqualified entrant {event.player}."
        case EntrantGivenTime():
            given = f"{event.seconds:,} seconds in each game"
            return "time_granted", f"Organiser {event.by} gave entrant {event.player} {given}."
        case DecisionsPostponed():
            moved = f"postponed the time limit by {event.seconds:,} seconds"
            if event.by is None:
                return "outage_given_back", f"The server {moved}, for an outage."
            return "postponed", f"Organiser {event.by} {moved}."
        case GamesDecided(leaver=None):
            return "decided_on_time", f"Unfinished games decided by their scores: {len(event.results)}."
        case GamesDecided():
            games = f"unfinished games of entrant {event.leaver}"
            return "forfeits_counted", f"Organiser {event.by} counted the {games} as lost."
        case EntrantRemoved(suspended=True):
            return "removed_suspended", f"The server removed entrant {event.player}, as suspended."
        case EntrantJoined() if has_started:
            return "late_entry", f"Entrant {event.player} entered by invitation after the start."
        case OrganisersChanged():
            cause = f"Organiser {event.by}" if event.by else "An erasure"
            cause = f"Arbiter {event.arbiter}" if event.arbiter else cause
            return "organisers_changed", f"{cause} changed the organisers. In charge: {event.organiser}."
    return None


def _unchecked(tournament: Tournament, events: Sequence[Event]) -> Iterator[Remark]:
    changes = [event for event in events if isinstance(event, OrganisersChanged) and event.by is None]
    if tournament.decided:
        detail = "Only a decided game's own record shows that it was unfinished, with those scores."
        yield Remark("decided_games", f"{detail} {_AUDIT}")
    if tournament.grants:
        yield Remark("granted_time", f"Only the games' own records show that they got the time. {_AUDIT}")
    if any(it.down for it in tournament.postponements):
        yield Remark("outages", "That the site was down, and for how long, is the server's word.")
    if any(change.arbiter for change in changes):
        detail = "Only the arbiters' record shows that whoever chose an organiser was an arbiter."
        yield Remark("appointing_arbiter", f"{detail} {_AUDIT}")
    if tournament.terms.league:
        detail = "Only the league's record shows that these are the division's members, with their keys."
        yield Remark("league_members", f"{detail} {_AUDIT}")
    if changes or any(isinstance(event, EntrantRemoved) and event.suspended for event in events):
        yield Remark("account_states", "That an account was suspended or erased is the server's word.")
