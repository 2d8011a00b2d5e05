"""Creates a tournament, and decides who is in it and when it starts."""

from collections.abc import Mapping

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
from games.refusals import NotDue, OutOfRange, UnknownRulesVersion
from games.tournament import round_robin, swiss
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

RULES = 1  # A change to entry, pairing or standings is a new version, and released ones stay verifiable.
MOST_ENTRANTS: Mapping[System, int] = {"round-robin": 50, "swiss": swiss.MOST_PLAYERS}
MOST_ROUNDS: Mapping[System, int] = {"round-robin": 49, "swiss": swiss.MOST_ROUNDS}
MOST_INVITED = 500
FURTHEST_START_SECONDS = 366 * DAY


def create(command: Organise, now: Instant) -> list[Event]:
    if command.rules not in (None, RULES):
        raise UnknownRulesVersion(name="tournaments", version=str(command.rules))
    if command.together and command.system != "round-robin":
        raise CannotStartTogether
    most = MOST_ROUNDS[command.system]
    if command.rounds is not None and not 1 <= command.rounds <= most:
        raise OutOfRange(what="The number of rounds", value=command.rounds, least=1, most=most)
    # Terms that a game would refuse are refused now, and not when the first round starts.
    game = fold(seats.create(command.games, now)).terms
    created = TournamentCreated(
        rules=RULES,
        name=command.name,
        organiser=game.creator,
        system=command.system,
        rounds=command.rounds,
        together=command.together,
        invitation_only=command.invitation_only,
        invited=_guest_list(command.invited),
        starts=_start_time(command.starts, now),
        games=GameTerms(**{field: getattr(game, field) for field in GameTerms.__struct_fields__}),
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
    if len(tournament.entrants) >= (most := MOST_ENTRANTS[tournament.terms.system]):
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
    terms, entrants = tournament.terms, len(tournament.entrants)
    all_meet = round_robin.length(entrants)
    usual = swiss.length(entrants) if terms.system == "swiss" else all_meet
    return min(terms.rounds or usual, all_meet)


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
