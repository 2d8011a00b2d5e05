"""Creates a tournament, and decides who is in it and when it starts."""

from collections.abc import Mapping
from typing import get_args

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.instant import DAY, Instant, is_instant, later
from events.tournament import (
    DealOpened,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    GameTerms,
    StartScheduled,
    System,
    TournamentCancelled,
    TournamentCreated,
    TournamentDescribed,
    TournamentStarted,
)
from games import seats
from games.deal import require_entropy
from games.evolve import fold
from games.refusals import NotDue, OutOfRange, require_format, require_within
from games.tournament import evolve, late_entry, organisers, round_robin, terms
from games.tournament.commands import Describe, Organise, Start
from games.tournament.deal import derive, draw_order
from games.tournament.refusals import (
    AlreadyArranged,
    AlreadyEntered,
    BadStartTime,
    CannotStartTogether,
    EntriesClosed,
    GuestsOnly,
    NotEntered,
    NotOrganiser,
    TooFewEntrants,
    TournamentFull,
    TournamentOver,
)
from games.tournament.state import Tournament
from games.tournament.versions import system_of, tournament_rules

# What a new tournament gets. One that exists goes by the version that it was created with.
RULES = tournament_rules().version
_SYSTEMS = {system: tournament_rules().of_system(system) for system in get_args(System)}
MOST_ENTRANTS: Mapping[System, int] = {system: rules.most_entrants for system, rules in _SYSTEMS.items()}
MOST_ROUNDS: Mapping[System, int] = {system: rules.most_rounds for system, rules in _SYSTEMS.items()}

MOST_INVITED = 500
FURTHEST_START_SECONDS = 366 * DAY


def create(command: Organise, now: Instant) -> list[Event]:
    rules = tournament_rules(command.rules)
    system = rules.of_system(command.system)
    if command.together and not system.may_start_together:
        raise CannotStartTogether
    most = system.most_rounds
    if command.rounds is not None and not 1 <= command.rounds <= most:
        raise OutOfRange(what="The number of rounds", value=command.rounds, least=1, most=most)
    terms.require_sound(command, now)
    # Terms that a game would refuse are refused now, and not when the first round starts.
    game = fold(seats.create(command.games, now)).terms
    created = TournamentCreated(
        rules=rules.version,
        name=command.name,
        organiser=game.creator,
        system=command.system,
        rounds=command.rounds,
        together=command.together,
        invitation_only=command.invitation_only,
        invited=_guest_list(command.invited),
        starts=_start_time(command.starts, now),
        games=GameTerms(**{field: getattr(game, field) for field in GameTerms.__struct_fields__}),
        format=game.format,
        firsts=command.firsts,
        cycles=command.cycles,
        forfeit_spread=command.forfeit_spread,
        round_seconds=command.round_seconds,
        ends=command.ends,
        description=command.description,
        co_organisers=organisers.co_organisers(game.creator, command.co_organisers),
        league=command.league,
        opened=game.opened,
    )
    return _division(created, command) if command.league else [created]


def _division(created: TournamentCreated, command: Organise) -> list[Event]:
    members = {member.player: member for member in command.members}.values()
    events: list[Event] = [created, *(EntrantJoined(it.player, it.entropy, key=it.key) for it in members)]
    entered = evolve.fold(events)
    require_within("The number of members", len(members), 2, most_entrants(entered))
    for member in members:
        require_entropy(member.entropy)
    return [*events, _drawn(entered, Start(None, command.seed))]


def invite(tournament: Tournament, players: tuple[PlayerId, ...], by: PlayerId | None = None) -> list[Event]:
    """Nobody is invited, and so told, a second time, unless they have left or it has started since."""
    if late_entry.is_possible(tournament):
        settled = {*tournament.order, *tournament.late_guests}
    else:
        _require_open(tournament)
        settled = set(tournament.invited) - tournament.left.keys()
    _guest_list(tournament.invited + players)
    guests = _guest_list(tuple(player for player in players if player not in settled))
    if not guests:
        raise AlreadyArranged
    return [EntrantsInvited(guests, organisers.unless_in_charge(tournament, by))]


def describe(tournament: Tournament, command: Describe) -> list[Event]:
    require_format("A description", tournament.terms.format, SIGNED_FORMAT)
    if command.description == tournament.description:
        raise AlreadyArranged
    return [TournamentDescribed(command.description, command.by)]


def schedule(
    tournament: Tournament, starts: Instant | None, now: Instant, by: PlayerId | None = None
) -> list[Event]:
    _require_open(tournament)
    if starts == tournament.starts:
        raise AlreadyArranged
    if starts is not None:
        terms.require_before_end(tournament.terms.ends, starts)
    return [StartScheduled(_start_time(starts, now), organisers.unless_in_charge(tournament, by))]


def enter(tournament: Tournament, player: PlayerId, entropy: str) -> list[Event]:
    require_entropy(entropy)
    if player in tournament.active:
        raise AlreadyEntered
    if not (player in tournament.late_guests and late_entry.is_possible(tournament)):
        _require_open(tournament)
    if not is_welcome(tournament, player):
        raise GuestsOnly
    if len(tournament.entrants) >= (most := most_entrants(tournament)):
        raise TournamentFull(most=most)
    return [EntrantJoined(player, entropy)]


def most_entrants(tournament: Tournament) -> int:
    """More cycles take fewer, so that the number of rounds stays about the same."""
    return system_of(tournament).most_entrants // tournament.terms.cycles


def is_welcome(tournament: Tournament, player: PlayerId) -> bool:
    if player in tournament.organisers or player in tournament.invited:
        return True
    return not tournament.terms.invitation_only and tournament.left.get(player) != "removed"


def withdraw(tournament: Tournament, player: PlayerId) -> list[Event]:
    _require_not_over(tournament)
    if player not in tournament.active:
        raise NotEntered
    return [EntrantWithdrew(player)]


def remove(tournament: Tournament, player: PlayerId, by: PlayerId | None = None) -> list[Event]:
    """This also takes back an invitation that can still be accepted."""
    _require_not_over(tournament)
    awaited = tournament.late_guests if tournament.draw else tournament.invited
    if player not in tournament.active and player not in awaited:
        raise NotEntered
    return [EntrantRemoved(player, organisers.unless_in_charge(tournament, by))]


def remove_suspended(tournament: Tournament, player: PlayerId) -> list[Event]:
    require_format("Removing a suspended entrant", tournament.terms.format, SIGNED_FORMAT)
    _require_not_over(tournament)
    if player not in tournament.active:
        raise NotEntered
    return [EntrantRemoved(player, suspended=True)]


def start(tournament: Tournament, command: Start, now: Instant) -> list[Event]:
    _require_open(tournament)
    if command.by is None and (tournament.starts is None or now < tournament.starts):
        raise NotDue
    if len(tournament.entrants) < 2:
        if command.by is not None:
            raise TooFewEntrants
        return [TournamentCancelled("too-few", None), DealOpened(())]
    if command.by is not None:
        terms.require_before_end(tournament.terms.ends, now)
    return [_drawn(tournament, command)]


def _drawn(tournament: Tournament, command: Start) -> TournamentStarted:
    seed = derive(tournament, "seed") or command.seed or ""
    require_entropy(seed)
    order = draw_order(seed, tournament.entrants)
    return TournamentStarted(command.by, planned_rounds(tournament), seed, order)


def planned_rounds(tournament: Tournament) -> int:
    """Never more than it takes for everyone to meet, once in each cycle."""
    entrants, cycles = len(tournament.entrants), tournament.terms.cycles
    wanted = tournament.terms.rounds or cycles * system_of(tournament).usual_rounds(entrants)
    return min(wanted, cycles * round_robin.length(entrants))


def call_off(tournament: Tournament) -> list[Event]:
    """Games in play go on, and their deals come from the secret, so it stays sealed until they end."""
    _require_not_over(tournament)
    cancelled = TournamentCancelled("withdrawn", tournament.organiser)
    return [cancelled] if tournament.games else [cancelled, DealOpened(())]


def require_organiser(tournament: Tournament, player: PlayerId) -> None:
    if player not in tournament.organisers:
        raise NotOrganiser


def _require_open(tournament: Tournament) -> None:
    if tournament.status != "open":
        raise EntriesClosed(status=tournament.status)


def _require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise TournamentOver


def _guest_list(players: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    guests = tuple(dict.fromkeys(players))
    if len(guests) > MOST_INVITED:
        raise OutOfRange(what="The number of invited players", value=len(guests), least=0, most=MOST_INVITED)
    return guests


def _start_time(starts: Instant | None, now: Instant) -> Instant | None:
    if starts is not None and not (is_instant(starts) and now < starts <= later(now, FURTHEST_START_SECONDS)):
        raise BadStartTime(starts=starts)
    return starts
