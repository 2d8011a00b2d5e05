"""Tells a player's feed which of their conversations have changed."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from service.talk.circles import Place

TALK_TOPIC = "talk"
FOLLOWED = 100  # One that changes is among the latest, so a feed need follow no more than these.


class TalkNews(Struct, frozen=True):
    place: Place
    id: Annotated[str, Meta(description="Of the game, the tournament or the league")]
    unread: int


async def talk_news(db: Database, player: PlayerId) -> dict[int, TalkNews]:
    """By revision, oldest first."""
    rows = await db.fetch(
        """SELECT revision, place, stream, (SELECT count(*) FROM unread_messages(stream, player, read_to))
           FROM conversations WHERE player = $1 ORDER BY revision DESC LIMIT $2""",
        player,
        FOLLOWED,
    )
    return {revision: TalkNews(*news) for revision, *news in reversed(rows)}
