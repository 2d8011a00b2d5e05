"""Tells the entrants of a tournament their final places, and tells them again when one changes."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from events.entry import read_entry
from events.event import PlayerId
from events.store.by_type import entries_of_types
from events.store.database import Database
from events.tournament import CitedResult
from games.tournament.standings import SENT_AWAY, standings, winners
from games.tournament.state import Tournament
from projections.news.items import NewsItem
from projections.news.telling import Teller
from projections.notices import Addressed
from projections.tournament.season import TELLING, Season, progress_after

PLACE = "place"  # the topic, so that an inbox never holds a place that has since changed

Verdict: TypeAlias = Literal["won", "shared", "placed"]
_ANEW: Mapping[Verdict, NewsItem] = {"won": "now_won", "shared": "now_shared", "placed": "now_placed"}


class Finish(Struct, frozen=True):
    verdict: Verdict
    place: int


def is_sent_away(tournament: Tournament, player: PlayerId) -> bool:
    return tournament.left.get(player) in SENT_AWAY


def finishes(tournament: Tournament, results: Iterable[CitedResult]) -> dict[PlayerId, Finish]:
    """Of all who were not sent away."""
    table = standings(tournament, results)
    firsts = winners(tournament, table)
    first: Verdict = "won" if len(firsts) == 1 else "shared"
    return {
        row.player: Finish(first if row.player in firsts else "placed", row.place)
        for row in table
        if not is_sent_away(tournament, row.player)
    }


def place_notices(
    teller: Teller, tournament: Tournament, now: Mapping[PlayerId, Finish], told: Mapping[PlayerId, Finish]
) -> list[Addressed]:
    """`told` is empty at the end itself."""
    entrants = len(tournament.order)
    return [
        notice
        for player, finish in now.items()
        if finish != told.get(player)
        for notice in teller.tell(
            [player],
            _ANEW[finish.verdict] if told else finish.verdict,
            PLACE,
            place=finish.place,
            entrants=entrants,
        )
    ]


async def results_at(
    db: Database, tournament: Tournament, games: Iterable[str], position: int
) -> dict[str, CitedResult]:
    """What counts for these games by the ledger up to and with this position, whenever it is asked."""
    rows = await db.fetch(
        """SELECT game, seq FROM unnest($1::text[]) AS game, LATERAL (
               SELECT seq FROM ledger WHERE stream = game AND position <= $2
               ORDER BY seq DESC LIMIT 1) AS last""",
        list(games),
        position,
    )
    parts = [(game, seq) for game, seq in rows]
    found = await entries_of_types(db, TELLING, parts)
    progress = {
        game: progress_after(map(read_entry, own)) for (game, _), own in zip(parts, found, strict=True)
    }
    return {result.stream: result for result in Season(tournament, progress).results}
