"""Holds an entry or a withdrawal against the entrant's lock, and puts its signature into its event."""

from msgspec.structs import replace

from events.event import Event
from games.exact_forms import JoinForm, WithdrawForm
from games.signing import Signatory, accept, require_unlocked
from games.tournament.commands import Enter, Withdraw
from games.tournament.state import Tournament


def bearing(tournament: Tournament, act: Enter | Withdraw, events: list[Event]) -> list[Event]:
    """The latest entry governs, so a new one is free of the lock of the one before."""
    lock = tournament.locks.get(act.player) if isinstance(act, Withdraw) else None
    if act.claim is None:
        require_unlocked(lock)
        return events
    form = JoinForm(act.entropy, act.claim.signing.locked) if isinstance(act, Enter) else WithdrawForm()
    signatory = Signatory(act.player, tournament.terms.format, lock, tournament.acted.get(act.player, 1))
    return [replace(events[0], signed=accept(signatory, act.claim, form)), *events[1:]]
