"""What keeps a tournament moving: time for an entrant, a disqualification, and deciding unfinished games."""

from collections.abc import Mapping, Sequence

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.instant import DAY, Instant
from events.tournament import CitedResult, EntrantDisqualified, EntrantGivenTime, GamesDecided, Pairing
from games.banks import MOST_SECONDS, AlreadyGiven, OwnSeat
from games.ending import rank
from games.refusals import require_format, require_within
from games.tournament.commands import CountForfeits, Disqualify, GrantTime
from games.tournament.entries import require_not_over
from games.tournament.refusals import (
    AlreadyDisqualified,
    GrantTooLarge,
    NotBegun,
    NotEntered,
    NothingToDecide,
    StillIn,
    TournamentOver,
    WrongDecision,
)
from games.tournament.state import Tournament

MOST_GRANTED = 180 * DAY  # to one entrant, in all
MOST_GRANTS = 20  # to one entrant. Each is an event in every game of theirs.


def grant_time(tournament: Tournament, grant: GrantTime) -> list[Event]:
    require_format("Giving time", tournament.terms.format, SIGNED_FORMAT)
    if grant.request and any(given.request == grant.request for given in tournament.grants.values()):
        raise AlreadyGiven
    require_not_over(tournament)
    if grant.player not in tournament.active:
        raise NotEntered
    if grant.player == grant.by:
        raise OwnSeat
    require_within("The seconds given", grant.seconds, 1, MOST_SECONDS)
    earlier = [given.seconds for given in tournament.grants.values() if given.player == grant.player]
    if grant.seconds > (left := MOST_GRANTED - sum(earlier) if len(earlier) < MOST_GRANTS else 0):
        raise GrantTooLarge(left=left)
    return [EntrantGivenTime(grant.player, grant.seconds, grant.by, grant.request)]


def disqualify(tournament: Tournament, command: Disqualify) -> list[Event]:
    """Allowed after the end too, since that is when most cheats are found."""
    require_format("Disqualifying", tournament.terms.format, SIGNED_FORMAT)
    _require_drawn(tournament, command.player)
    if command.player in tournament.disqualified:
        raise AlreadyDisqualified
    return [EntrantDisqualified(command.player, command.by, command.reason)]


def count_forfeits(tournament: Tournament, command: CountForfeits) -> list[Event]:
    require_format("Counting forfeits", tournament.terms.format, SIGNED_FORMAT)
    _require_drawn(tournament, command.player)
    if command.player not in tournament.left:
        raise StillIn
    games = {game.stream: game for game in _undecided(tournament) if command.player in game.players}
    _require_among(games, command.results)
    for given in command.results:
        if given != forfeited(tournament, games[given.stream], command.player, given.seq, given.scores):
            raise WrongDecision(game=given.stream)
    return [GamesDecided(command.results, command.player, command.by)]


def adjudicate(tournament: Tournament, results: tuple[CitedResult, ...], now: Instant) -> list[Event]:
    late = {game.stream for played in tournament.rounds if played.is_overdue(now) for game in played.games}
    _require_among({game.stream: game for game in _undecided(tournament) if game.stream in late}, results)
    for given in results:
        if given != adjudicated(given.stream, given.seq, given.scores):
            raise WrongDecision(game=given.stream)
    return [GamesDecided(results)]


def adjudicated(stream: str, seq: int, scores: tuple[int, ...]) -> CitedResult:
    """The higher score wins, and equal scores draw."""
    return CitedResult(stream, seq, rank(scores), scores)


def forfeited(
    tournament: Tournament, game: Pairing, leaver: PlayerId, seq: int, scores: tuple[int, ...]
) -> CitedResult:
    ranks = rank([player != leaver for player in game.players])
    return CitedResult(game.stream, seq, ranks, scores, forfeit=tournament.terms.forfeit_spread > 0)


def _undecided(tournament: Tournament) -> list[Pairing]:
    """The tournament cannot tell which of these have ended. An audit can."""
    if tournament.status == "ended" or tournament.deal_opened:
        raise TournamentOver
    return [game for game in tournament.counted_games if game.stream not in tournament.decided]


def _require_among(games: Mapping[str, Pairing], results: Sequence[CitedResult]) -> None:
    if not results:
        raise NothingToDecide
    left = set(games)
    for given in results:
        if given.stream not in left or len(given.scores) != 2 or given.seq < 1:
            raise WrongDecision(game=given.stream)
        left.remove(given.stream)


def _require_drawn(tournament: Tournament, player: PlayerId) -> None:
    if tournament.draw is None:
        raise NotBegun
    if player not in tournament.order:
        raise NotEntered
