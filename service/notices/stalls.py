"""Tells organisers of stalled games. No event marks the passing of time, so it looks at them from outside."""

from collections.abc import Iterator, Mapping

from events.event import PlayerId
from events.instant import DAY, Instant, later
from events.store.database import Database
from events.tournament import Pairing
from games.ending import DISPUTE_SECONDS
from projections.listing import Listing
from projections.models import lobby, tournaments
from projections.news.items import NewsItem
from projections.news.telling import about_tournament, saying
from projections.tournament.season import Season
from service.notices.direct import tell_of_stall

LOOK_SECONDS = 60
LEAST_WAIT_SECONDS = DAY  # Whoever runs a tournament of quicker games is watching it.
AT_ONCE = 200

Stall = tuple[NewsItem, str, tuple[PlayerId, ...]]  # with what tells it from others, and who is waited for


class Stalls:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._last = ""

    async def look(self, now: Instant) -> None:
        """At the next `AT_ONCE` of the tournaments in play, going round them all."""
        rows = await self._db.fetch(
            "SELECT id FROM tournaments WHERE status = 'playing' AND id > $1 ORDER BY id LIMIT $2",
            self._last,
            AT_ONCE,
        )
        self._last = rows[-1]["id"] if len(rows) == AT_ONCE else ""
        for (stream,) in rows:
            if season := await tournaments.read_season(self._db, stream):
                await self._look_at(stream, season, now)

    async def _look_at(self, stream: str, season: Season, now: Instant) -> None:
        found = await lobby.find(self._db, [game.stream for _, game in season.unfinished])
        games = {game: row.listing for game, row in found.items()}
        blank = about_tournament(stream, season.tournament.terms, now)
        for news, key, players in (*_on_bank(season, games, now), *_held_up(season, now)):
            readers = [organiser for organiser in season.tournament.organisers if (organiser,) != players]
            await tell_of_stall(
                self._db, readers, saying(blank, f"{stream}-{news}-{key}", news, people=players)
            )


def _on_bank(season: Season, games: Mapping[str, Listing], now: Instant) -> Iterator[Stall]:
    """Each player who has been past a move's own time for a day, unless an organiser has given them time."""
    excused = {grant.player for grant in season.tournament.grants.values()}
    slow = {
        game.mover
        for game in games.values()
        if game.mover and game.deadline
        if later(game.deadline, LEAST_WAIT_SECONDS - game.mover_bank) <= now < game.deadline
    }
    for player in sorted(slow - excused):
        yield "on_bank", player, (player,)


def _held_up(season: Season, now: Instant) -> Iterator[Stall]:
    """A round of which at least half is over, when no game has ended for the time of three moves."""
    tournament, until = season.tournament, season.disputes_until
    waiting = [game for _, game in season.unfinished]
    if not waiting or until is None:
        return
    rounds = (
        tournament.rounds
        if tournament.terms.together
        else {it.number: it for it, _ in season.unfinished}.values()
    )
    begun = sum(tournament.counts(game) for played in rounds for game in played.games)
    patience = max(3 * tournament.terms.games.move_seconds, LEAST_WAIT_SECONDS)
    if 2 * len(waiting) <= begun and later(until, patience - DISPUTE_SECONDS) <= now:
        yield "held_up", str(len(tournament.rounds)), _players_of(waiting)


def _players_of(games: list[Pairing]) -> tuple[PlayerId, ...]:
    return tuple(dict.fromkeys(player for game in games for player in game.players))
