"""Finds what has become of the games and tournaments that some notices are about."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from events.store.database import Database
from games.state import Status
from projections.notices import Notice


class Present(Struct, frozen=True):
    running: Collection[str]
    tournaments: Mapping[str, Status]

    def playing(self, notice: Notice) -> int:
        return sum(game in self.running for game in notice.games)

    def has_lapsed(self, notice: Notice) -> bool:
        open_while = "playing" if notice.late else "open"
        status = self.tournaments.get(notice.stream, open_while)
        return notice.kind == "tournament_invited" and status != open_while


async def present_of(db: Database, notices: Sequence[Notice]) -> Present:
    games = {game for notice in notices for game in notice.games}
    inviting = {notice.stream for notice in notices if notice.kind == "tournament_invited"}
    of_games = await _statuses(db, "SELECT game, status FROM lobby WHERE game = ANY($1::text[])", games)
    return Present(
        {game for game, status in of_games.items() if status == "playing"},
        await _statuses(db, "SELECT id, status FROM tournaments WHERE id = ANY($1::text[])", inviting),
    )


async def _statuses(db: Database, query: str, streams: Collection[str]) -> dict[str, Status]:
    return {row[0]: row[1] for row in await db.fetch(query, list(streams))} if streams else {}
