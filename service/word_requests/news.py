"""Tells whoever a request for a word concerns: in their inbox, and on their feed."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.game import Allower
from events.instant import Instant
from events.store.database import Database
from games.state import Game
from projections.news.items import NewsItem
from projections.news.telling import about_game, saying, without
from service.database.wake_ups import CHANNEL
from service.ids import new_id
from service.notices.direct import tell_each

WORDS_TOPIC = "words"


class WordNews(Struct, frozen=True):
    game: str
    word: str
    by: PlayerId
    declined_by: tuple[Allower, ...]


async def tell(
    db: Database,
    at: Instant,
    readers: Collection[PlayerId],
    stream: str,
    game: Game,
    news: NewsItem,
    word: str,
    by: PlayerId,
) -> None:
    """`db` is in the transaction of the act, so that feeds are woken once that is stored."""
    notice = saying(about_game(stream, game.terms, "word_request", at), new_id(), news, by=by, word=word)
    players = [joined.player for joined in game.players]
    await tell_each(db, [(it, replace(notice, people=tuple(without(players, [it])))) for it in readers])
    await db.execute("SELECT pg_notify($1, $2)", CHANNEL, " ".join([WORDS_TOPIC, "database", *players]))


async def word_news(db: Database, player: PlayerId) -> list[WordNews]:
    """The requests in their games in play that have not been allowed, oldest first."""
    rows = await db.fetch(
        """SELECT game, word, asked.player, declined_by
           FROM lobby_people JOIN lobby USING (position) JOIN answered_requests AS asked USING (game)
           WHERE lobby_people.player = $1 AND lobby_people.status = 'playing' AND NOT allowed
             AND NOT EXISTS (SELECT FROM blocks WHERE (blocker, blocked) = ($1, asked.player))
           ORDER BY at, word""",
        player,
    )
    return [WordNews(game, word, by, tuple(declined_by)) for game, word, by, declined_by in rows]
