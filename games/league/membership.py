"""Decides who plays in a league's next season."""

from events.event import Event, PlayerId
from events.league import MemberRemoved, MemberSignedUp, MembersInvited, MemberWithdrew, NewcomersOrdered
from games.deal import require_entropy
from games.exact_forms import JoinForm, WithdrawForm
from games.league.commands import OrderNewcomers
from games.league.divisions import MOST_DIVISIONS
from games.league.refusals import AlreadySignedUp, LeagueFull, LeagueGuestsOnly, NotSignedUp, TooManySignUps
from games.league.state import Coming, League
from games.refusals import require_within
from games.signing import Signatory, accept, require_unlocked
from games.tournament.commands import Enter, Invite, Remove, Withdraw
from games.tournament.refusals import AlreadyArranged

MOST_SIGN_UPS = 10  # by one player for one season, so that nobody can fill a league's record
MOST_INVITED = 2000


def sign_up(league: League, coming: Coming, command: Enter) -> list[Event]:
    player, claim = command.player, command.claim
    require_entropy(command.entropy)
    if player in coming.members:
        raise AlreadySignedUp
    if not is_welcome(league, player):
        raise LeagueGuestsOnly
    if len(coming.members) >= (most := MOST_DIVISIONS * league.terms.division_size):
        raise LeagueFull(most=most)
    if coming.sign_ups.get(player, 0) >= MOST_SIGN_UPS:
        raise TooManySignUps(most=MOST_SIGN_UPS)
    form = JoinForm(command.entropy, bool(claim and claim.signing.locked))
    signed = accept(_signatory(league, coming, player), claim, form) if claim else None
    return [MemberSignedUp(player, command.entropy, signed)]


def withdraw(league: League, coming: Coming, command: Withdraw) -> list[Event]:
    if command.player not in coming.members:
        raise NotSignedUp
    signatory = _signatory(league, coming, command.player)
    if command.claim is None:
        require_unlocked(signatory.lock)
        return [MemberWithdrew(command.player)]
    return [MemberWithdrew(command.player, accept(signatory, command.claim, WithdrawForm()))]


def is_welcome(league: League, player: PlayerId) -> bool:
    if player in league.organisers or player in league.invited:
        return True
    return not league.terms.invitation_only and player not in league.barred


def invite(league: League, command: Invite) -> list[Event]:
    invited = set(league.invited)
    guests = tuple(player for player in dict.fromkeys(command.players) if player not in invited)
    if not guests:
        raise AlreadyArranged
    require_within("The number of invited players", len(invited) + len(guests), 0, MOST_INVITED)
    return [MembersInvited(guests, command.by)]


def remove(league: League, coming: Coming, command: Remove) -> list[Event]:
    """An organiser can also bar a guest, or a member of the latest season who has not signed up again."""
    player = command.player
    has_played = league.latest is not None and player in league.latest.members and player not in league.barred
    if player not in coming.members and not (command.by and (player in league.invited or has_played)):
        raise NotSignedUp
    return [MemberRemoved(player, command.by)]


def order_newcomers(coming: Coming, command: OrderNewcomers) -> list[Event]:
    players = tuple(dict.fromkeys(command.players))
    if players == coming.newcomer_order:
        raise AlreadyArranged
    if not coming.members.keys() >= set(players):
        raise NotSignedUp
    return [NewcomersOrdered(players, command.by)]


def _signatory(league: League, coming: Coming, player: PlayerId) -> Signatory:
    """A signature counts only if it was made after this season's commitments."""
    member = coming.members.get(player)
    earliest = max(league.acted.get(player, 0), coming.opened_seq)
    return Signatory(player, league.terms.format, member.key if member else None, earliest)
