"""Creates a tournament, and starts it or calls it off."""

from collections.abc import Mapping
from typing import get_args

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.game import GameCreated
from events.instant import DAY, Instant, is_instant, later
from events.tournament import (
    DealOpened,
    EntrantJoined,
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
from games.refusals import NotDue, require_format, require_within
from games.tournament import evolve, organisers, round_robin, terms
from games.tournament.commands import Describe, Organise, Start
from games.tournament.deal import derive, draw_order
from games.tournament.entries import MOST_INVITED as MOST_INVITED
from games.tournament.entries import enter as enter
from games.tournament.entries import guest_list, require_not_over, require_open
from games.tournament.entries import invite as invite
from games.tournament.entries import is_welcome as is_welcome
from games.tournament.entries import most_entrants as most_entrants
from games.tournament.entries import remove as remove
from games.tournament.entries import remove_suspended as remove_suspended
from games.tournament.entries import withdraw as withdraw
from games.tournament.organisers import require_organiser as require_organiser
from games.tournament.refusals import (
    AlreadyArranged,
    BadStartTime,
    CannotStartTogether,
    TooFewEntrants,
)
from games.tournament.state import Tournament
from games.tournament.versions import system_of, tournament_rules

# What a new tournament gets. One that exists goes by the version that it was created with.
RULES = tournament_rules().version
_SYSTEMS = {system: tournament_rules().of_system(system) for system in get_args(System)}
MOST_ENTRANTS: Mapping[System, int] = {system: rules.most_entrants for system, rules in _SYSTEMS.items()}
MOST_ROUNDS: Mapping[System, int] = {system: rules.most_rounds for system, rules in _SYSTEMS.items()}

FURTHEST_START_SECONDS = 366 * DAY


def create(command: Organise, now: Instant) -> list[Event]:
    rules = tournament_rules(command.rules)
    system = rules.of_system(command.system)
    if command.together and not system.may_start_together:
        raise CannotStartTogether
    if command.rounds is not None:
        require_within("The number of rounds", command.rounds, 1, system.most_rounds)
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
        invited=guest_list(command.invited),
        starts=_start_time(command.starts, now),
        games=game_terms(game),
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


def game_terms(game: GameCreated) -> GameTerms:
    return GameTerms(**{field: getattr(game, field) for field in GameTerms.__struct_fields__})


def _division(created: TournamentCreated, command: Organise) -> list[Event]:
    members = {member.player: member for member in command.members}.values()
    events: list[Event] = [created, *(EntrantJoined(it.player, it.entropy, key=it.key) for it in members)]
    entered = evolve.fold(events)
    require_within("The number of members", len(members), 2, most_entrants(entered))
    for member in members:
        require_entropy(member.entropy)
    return [*events, _drawn(entered, Start(None, command.seed))]


def describe(tournament: Tournament, command: Describe) -> list[Event]:
    require_format("A description", tournament.terms.format, SIGNED_FORMAT)
    if command.description == tournament.description:
        raise AlreadyArranged
    return [TournamentDescribed(command.description, command.by)]


def schedule(
    tournament: Tournament, starts: Instant | None, now: Instant, by: PlayerId | None = None
) -> list[Event]:
    require_open(tournament)
    if starts == tournament.starts:
        raise AlreadyArranged
    if starts is not None:
        terms.require_before_end(tournament.ends, starts)
    return [StartScheduled(_start_time(starts, now), organisers.unless_in_charge(tournament, by))]


def start(tournament: Tournament, command: Start, now: Instant) -> list[Event]:
    require_open(tournament)
    if command.by is None and (tournament.starts is None or now < tournament.starts):
        raise NotDue
    if len(tournament.entrants) < 2:
        if command.by is not None:
            raise TooFewEntrants
        return [TournamentCancelled("too-few", None), DealOpened(())]
    if command.by is not None:
        terms.require_before_end(tournament.ends, now)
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
    require_not_over(tournament)
    cancelled = TournamentCancelled("withdrawn", tournament.organiser)
    return [cancelled] if tournament.games else [cancelled, DealOpened(())]


def require_start(starts: Instant, now: Instant) -> None:
    if not (is_instant(starts) and now < starts <= later(now, FURTHEST_START_SECONDS)):
        raise BadStartTime(starts=starts)


def _start_time(starts: Instant | None, now: Instant) -> Instant | None:
    if starts is not None:
        require_start(starts, now)
    return starts
