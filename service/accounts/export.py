"""Gathers all that the server holds about one person."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant, instant
from projections.listing import ListedGame, listed, named_in
from projections.models import lobby, tournaments
from projections.players.ratings import Rating
from projections.players.ratings_shown import RatingAfter, history, ratings_of
from projections.tournament.view import FoundTournament
from projections.view import Person
from service.accounts.addresses import Mailbox, mailbox_of
from service.accounts.tokens import Token, tokens_of
from service.notices import inbox
from service.notices.wording import ShownNotice
from service.site import Site
from service.tournaments.answers import tournament_list

GAMES_A_PAGE = 500


class OwnText(Struct, frozen=True):
    hash: Annotated[str, Meta(description="As an event holds it")]
    text: str
    salt: str


class Export(Struct, frozen=True, kw_only=True):
    player: Person
    joined: Instant
    exported: Instant
    mail: Mailbox
    tokens: list[Token]
    texts: Annotated[list[OwnText], Meta(description="Statements, reasons and names of tournaments")]
    notices: list[ShownNotice]
    ratings: dict[str, Rating]
    history: dict[str, list[RatingAfter]]
    games: Annotated[list[ListedGame], Meta(description="Each has its moves at /games/{id}/record")]
    tournaments: list[FoundTournament]


async def export(site: Site, player: Person, token: str) -> Export:
    await site.follower.settle()
    db = site.pool
    joined = await db.fetchval("SELECT joined FROM players WHERE id = $1", player.id)
    texts = await db.fetch("SELECT hash, text, salt FROM texts WHERE author = $1 ORDER BY hash", player.id)
    ratings = await ratings_of(db, player.id)
    entered = await tournaments.page(db, status=None, player=player.id, before=None, limit=2**31)
    return Export(
        player=player,
        joined=instant(joined) if joined else site.clock(),
        exported=site.clock(),
        mail=await mailbox_of(db, player.id),
        tokens=await tokens_of(db, player.id, token),
        texts=[OwnText(*row) for row in texts],
        notices=await inbox.everything(site, player.id),
        ratings=ratings,
        history={name: await history(db, player.id, name, rating.games) for name, rating in ratings.items()},
        games=await _games(site, player.id),
        tournaments=await tournament_list(site, [row[1:] for row in entered], player.id),
    )


async def _games(site: Site, player: PlayerId) -> list[ListedGame]:
    games: list[ListedGame] = []
    before = None
    while rows := await lobby.page(site.pool, status=None, player=player, before=before, limit=GAMES_A_PAGE):
        names = await site.directory.names({named for row in rows for named in named_in(row.listing)})
        games += [listed(row.listing, names) for row in rows]
        before = rows[-1].position
    return games
