"""Creates a tournament, and decides who is in it and when it starts."""

from collections.abc import Mapping
from typing import get_args

from events.event import Event, PlayerId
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
    TournamentStarted,
)
from games import seats
from games.deal import require_entropy
from games.evolve import fold
from games.refusals import NotDue, OutOfRange
from games.tournament import round_robin
from games.tournament.commands import Organise, Start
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
        opened=game.opened,
    )
    return [created]


def invite(tournament: Tournament, players: tuple[PlayerId, ...]) -> list[Event]:
    """Nobody is invited, and so told, a second time, unless they have left since."""
    _require_open(tournament)
    _guest_list(tournament.invited + players)
    awaited = set(tournament.invited) - tournament.left.keys()
    guests = _guest_list(tuple(player for player in players if player not in awaited))
    if not guests:
        raise AlreadyArranged
    return [EntrantsInvited(guests)]


def schedule(tournament: Tournament, starts: Instant | None, now: Instant) -> list[Event]:
    _require_open(tournament)
    if starts == tournament.starts:
        raise AlreadyArranged
    return [StartScheduled(_start_time(starts, now))]


def enter(tournament: Tournament, player: PlayerId, entropy: str) -> list[Event]:
    require_entropy(entropy)
    if player in tournament.active:
        raise AlreadyEntered
    _require_open(tournament)
    if not is_welcome(tournament, player):
        raise GuestsOnly
    if len(tournament.entrants) >= (most := system_of(tournament).most_entrants):
        raise TournamentFull(most=most)
    return [EntrantJoined(player, entropy)]


def is_welcome(tournament: Tournament, player: PlayerId) -> bool:
    if player == tournament.terms.organiser or player in tournament.invited:
        return True
    return not tournament.terms.invitation_only and tournament.left.get(player) != "removed"


def withdraw(tournament: Tournament, player: PlayerId) -> list[Event]:
    _require_not_over(tournament)
    if player not in tournament.active:
        raise NotEntered
    return [EntrantWithdrew(player)]


def remove(tournament: Tournament, player: PlayerId) -> list[Event]:
    """Before the start this also takes back an invitation."""
    _require_not_over(tournament)
    if player not in tournament.active and (tournament.draw or player not in tournament.invited):
        raise NotEntered
    return [EntrantRemoved(player)]


def start(tournament: Tournament, command: Start, now: Instant) -> list[Event]:
    _require_open(tournament)
    if command.by is None and (tournament.starts is None or now < tournament.starts):
        raise NotDue
    if len(tournament.entrants) < 2:
        if command.by is not None:
            raise TooFewEntrants
        return [TournamentCancelled("too-few", None), DealOpened(())]
    seed = derive(tournament, "seed") or command.seed or ""
    require_entropy(seed)
    order = draw_order(seed, tournament.entrants)
    return [TournamentStarted(command.by, planned_rounds(tournament), seed, order)]


def planned_rounds(tournament: Tournament) -> int:
    """Never more than it takes for everyone to meet."""
    entrants = len(tournament.entrants)
    wanted = tournament.terms.rounds or system_of(tournament).usual_rounds(entrants)
    return min(wanted, round_robin.length(entrants))


def call_off(tournament: Tournament) -> list[Event]:
    """Games in play go on, and their deals come from the secret, so it stays sealed until they end."""
    _require_not_over(tournament)
    cancelled = TournamentCancelled("withdrawn", tournament.terms.organiser)
    return [cancelled] if tournament.games else [cancelled, DealOpened(())]


def require_organiser(tournament: Tournament, player: PlayerId) -> None:
    if player != tournament.terms.organiser:
        raise NotOrganiser


def _require_open(tournament: Tournament) -> None:
    if tournament.status != "open":
        raise EntriesClosed(status=tournament.status)


def _require_not_over(tournament: Tournament) -> None:
    if tournament.status in ("ended", "cancelled"):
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
