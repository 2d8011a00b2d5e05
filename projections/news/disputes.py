"""Tells organisers how a dispute in their tournament stands, but not what anyone has said in it."""

from collections.abc import Mapping

from events.formats import SIGNED_FORMAT
from events.game import DisputeOpened, DisputeRuled, Outcome, StatementAdded
from events.store.database import Database
from games.tournament.state import Tournament
from projections.finished import Finished
from projections.follow import Logged
from projections.hearing import read_hearings
from projections.news.items import NewsItem
from projections.news.telling import Teller, without
from projections.notices import Addressed

_RULINGS: Mapping[Outcome, NewsItem] = {
    "stands": "ruled_stands",
    "changed": "ruled_changed",
    "void": "ruled_void",
}
_STATEMENTS: Mapping[str, NewsItem] = {"appeal": "game_disputed", "withdrawal": "dispute_dropped"}


async def dispute_notices(
    db: Database, append: Logged, teller: Teller, tournament: Tournament, game: Finished
) -> list[Addressed]:
    """Only the latest about each dispute stays. The game's players have notices of their own."""
    step = append.find(DisputeRuled) or append.find(DisputeOpened) or append.find(StatementAdded)
    if step is None or tournament.terms.format < SIGNED_FORMAT:
        return []
    news: NewsItem | None
    if isinstance(step, StatementAdded):
        roles = (await read_hearings(db, game.id, append.last_seq))[step.dispute].roles
        news, by = _STATEMENTS.get(roles[max(roles)]), None
    else:
        news, by = _RULINGS[step.outcome] if isinstance(step, DisputeRuled) else "game_disputed", step.arbiter
    readers, topic = without(tournament.organisers, game.players), f"dispute-{game.id}-{step.dispute}"
    return teller.tell(readers, news, topic, people=game.players, by=by) if news else []
