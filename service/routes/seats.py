"""Creating, joining and cancelling games."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from events.event import PlayerId
from games.commands import DEFAULT_MOVE_SECONDS, Create, Join
from games.deal import NO_ENTROPY
from games.seats import MOST_INVITED, bot_level
from games.state import Game
from projections.listing import Listing
from projections.models import lobby
from projections.view import Person, View
from service.http.limits import ACTIONS, BOT_GAMES, NEW_GAMES, OPEN_GAMES
from service.http.routing import Routes
from service.ids import derived_id, new_id
from service.log.journal import Stored
from service.play.answers import seat_of, view_for
from service.play.terms import Name, creation, invited_ids
from service.site import Site

ROUTES = Routes("Games")


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: Name
    seats: int = 2
    dictionary: Annotated[Name | None, Meta(description="By default, the ruleset's own")] = None
    move_seconds: int = DEFAULT_MOVE_SECONDS
    rated: bool = True
    invited: Annotated[tuple[Name, ...], Meta(max_length=MOST_INVITED, description="Players' names")] = ()
    bots: Annotated[tuple[int, ...], Meta(description="A level from 1 to 5 for each bot")] = ()
    options: dict[Name, Name] = {}


class Joining(Struct, frozen=True, forbid_unknown_fields=True):
    entropy: Annotated[Name | None, Meta(description="64 hex digits, chosen after keeping `created`")] = None


class ReceiptedView(View, frozen=True, kw_only=True):
    receipt: str


@ROUTES.post(
    "/games",
    status=201,
    rate=NEW_GAMES,
    headers={"Idempotency-Key": "Sending the same key again gives the same game and receipt"},
)
async def create_game(site: Site, request: web.Request, player: Person, body: NewGame) -> ReceiptedView:
    """Create a game. Everyone then joins it, its creator too."""
    key = request.headers.get("Idempotency-Key")
    stream = derived_id("game", player.id, ascii(key)) if key else new_id()
    usual = await creation(site, player.id, body.ruleset, body.dictionary, body.options, body.move_seconds)
    invited = await invited_ids(site, body.invited)
    command = replace(usual, seats=body.seats, rated=body.rated, invited=invited, bots=body.bots)
    if site.limits.enabled:
        await _require_room(site, stream, command)
    return await _receipted(site, await site.referee.create(stream, command), player)


@ROUTES.post("/games/{game}/join", rate=ACTIONS)
async def join_game(site: Site, player: Person, game: str, body: Joining) -> ReceiptedView:
    """Take the next empty seat. The game starts when the last is taken."""
    entropy = NO_ENTROPY if body.entropy is None else body.entropy.lower()
    async with _room_to_join(site, game, player.id):
        return await _receipted(site, await site.referee.join(game, Join(player.id, entropy)), player)


@ROUTES.post("/games/{game}/cancel", rate=ACTIONS)
async def cancel_game(site: Site, player: Person, game: str) -> ReceiptedView:
    """Cancel a game of your own that has not started."""
    return await _receipted(site, await site.referee.cancel(game, player.id), player)


async def _require_room(site: Site, stream: str, command: Create) -> None:
    games = await _other_games(site, command.creator, stream)
    waiting = [game for game in games if game.status == "open" and game.creator == command.creator]
    site.limits.require_room(OPEN_GAMES, len(waiting))
    if command.bots:
        _require_room_for_bots(site, games)


@asynccontextmanager
async def _room_to_join(site: Site, stream: str, player: PlayerId) -> AsyncIterator[None]:
    """Joining someone else's game with bots counts, and waits its turn, as creating one does."""
    game = (await site.games.recent(stream)).state
    seated = [joined.player for joined in game.players]
    is_new = game.status == "open" and player not in (game.terms.creator, *seated)
    if site.limits.enabled and is_new and any(map(bot_level, seated)):
        async with site.limits.turn(NEW_GAMES, player):
            _require_room_for_bots(site, await _other_games(site, player, stream))
            yield
    else:
        yield


def _require_room_for_bots(site: Site, games: Sequence[Listing]) -> None:
    site.limits.require_room(BOT_GAMES, sum(any(map(bot_level, game.players)) for game in games))


async def _other_games(site: Site, player: PlayerId, stream: str) -> list[Listing]:
    """The unfinished games that a player created or sits in. An invitation takes up no room."""
    await site.follower.settle()
    unfinished = await lobby.unfinished(site.pool, player)
    return [game for game in unfinished if game.id != stream and player in (game.creator, *game.players)]


async def _receipted(site: Site, stored: Stored[Game], player: Person) -> ReceiptedView:
    shown = await view_for(site, stored.folded, seat_of(stored.folded.state, player))
    return ReceiptedView(**asdict(shown), receipt=stored.receipt)
