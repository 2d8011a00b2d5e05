"""Holds the games that a tournament has decided, and the time it has granted, against those games."""

from collections.abc import Iterator, Sequence

from events.entry import Recorded
from events.game import GameEnded
from events.instant import MINUTE, Instant, later, seconds_between
from events.tournament import CitedResult, EntrantGivenTime, GamesDecided, Pairing
from games.tournament.evolve import evolve
from projections.tournament.decisions import scores_before
from projections.tournament.season import progress_after
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from service.audit.judging import Sound

# For servers' clocks, and for a move, an ending or a ruling that was being stored as the tournament acted.
SLACK_SECONDS = 5 * MINUTE


def is_well_before(one: Instant, other: Instant) -> bool:
    return seconds_between(one, other) > SLACK_SECONDS


class SteppingIn:
    """Of one tournament, as far as the ledger has it. Its games' records are read after that."""

    def __init__(self, tournament: Sound) -> None:
        links = [link for _, link in tournament.logged()]
        self._latest = [link.envelope.at for link in links[-1:]]
        self._grants = [(link, link.event) for link in links if isinstance(link.event, EntrantGivenTime)]
        self._decisions = {decided[2].stream: decided for decided in _decisions(links)}

    def require_borne_out(self, pairing: Pairing, game: Sequence[Recorded]) -> None:
        """`game` is empty if it has no sound record."""
        if pairing.stream in self._decisions:
            _require_as_it_stood(*self._decisions[pairing.stream], game)
        owed = [link for link, grant in self._grants if grant.player in pairing.players]
        if not owed or not game:
            return
        carried_out, running = progress_after(game).grants, self._last_seen_running(game)
        for link in owed:
            if link.seq not in carried_out and is_well_before(max(link.envelope.at, game[0].at), running):
                raise Faulty("rule", link.seq, f"Game {pairing.stream} was in play, and never got this time.")

    def _last_seen_running(self, game: Sequence[Recorded]) -> Instant:
        """A last move or a surrender shows nothing: it may have been the first request after an outage."""
        for count, recorded in enumerate(game):
            if isinstance(recorded.event, GameEnded):
                before = max((told.at for told in game[:count] if told.last), default=recorded.at)
                return recorded.at if recorded.event.reason == "timeout" else before
        return max([game[-1].at, *self._latest])


def _decisions(links: Sequence[Link]) -> Iterator[tuple[Link, GamesDecided, CitedResult, Instant | None]]:
    """Each decided result, with its round's `until` as it then stood."""
    tournament = None
    for link in links:
        tournament = evolve(tournament, link.event)
        if isinstance(link.event, GamesDecided):
            until = {game.stream: played.until for played in tournament.rounds for game in played.games}
            yield from ((link, link.event, result, until[result.stream]) for result in link.event.results)


def _require_as_it_stood(
    link: Link, decision: GamesDecided, cited: CitedResult, until: Instant | None, game: Sequence[Recorded]
) -> None:
    """The verifier has checked that the ranks follow, and that a decision on time was due."""
    stream, at = cited.stream, link.envelope.at
    if not game:
        raise Faulty("rule", link.seq, f"Game {stream}, which is decided here, has no sound record.")
    ended = next((told.at for told in game if isinstance(told.event, GameEnded)), None)
    if ended and is_well_before(ended, min(at, until or at)):
        raise Faulty("rule", link.seq, f"Game {stream} had ended in time, so its own result counts.")
    cut = until if until and not decision.leaver else at
    right = scores_before(game, cut)
    # A play that was on its way can be missed. One that came after a round's time never counts.
    latest = later(cut, SLACK_SECONDS) if decision.leaver else cut
    plays = [told for told in game if told.seq <= cited.seq]
    missed = [told for told in game if told.seq > cited.seq and is_well_before(told.at, cut)]
    stated = cited.seq, cited.scores
    if not stated == scores_before(plays, latest) == scores_before(plays + missed, latest):
        detail = f"Game {stream} did not stand as this decision says."
        raise Faulty("rule", link.seq, detail, _standing(*stated), _standing(*right))


def _standing(seq: int, scores: Sequence[int]) -> str:
    return f"the scores {list(scores)} after event {seq}"
