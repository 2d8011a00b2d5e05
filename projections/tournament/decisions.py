"""Works out the results by which a tournament decides unfinished games, for the server and audits alike."""

from collections.abc import Iterable

from events.entry import Recorded
from events.game import TilesPlaced
from events.instant import Instant


def scores_before(history: Iterable[Recorded], time: Instant) -> tuple[int, tuple[int, ...]]:
    """The `seq` of a game's last play before that time, or else 1, and the scores that it left."""
    seq, scores = 1, [0, 0]
    for recorded in history:
        if recorded.at < time and isinstance(play := recorded.event, TilesPlaced):
            seq = recorded.seq
            scores[play.seat] += play.score
    return seq, tuple(scores)
