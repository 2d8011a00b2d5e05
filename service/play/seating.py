"""Creates, joins and cancels games, within each player's quotas."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec.structs import asdict

from events.event import PlayerId
from events.store.database import Database
from games.commands import Create, Join
from games.refusals import NotAllowed
from games.seats import bot_level
from games.signing import Signing
from games.state import Game
from projections.listing import Listing
from projections.view import View
from service.blocks.asking import has_blocked
from service.limits import BOT_GAMES, NEW_GAMES, OPEN_GAMES, Limits
from service.log.journal import Journal, Stored
from service.log.referee import Referee
from service.people.directory import Directory
from service.play.lists import GameLists
from service.play.views import view_for


class NotWelcome(NotAllowed):
    message = "The creator of this game does not take you as an opponent."


class ReceiptedView(View, frozen=True, kw_only=True):
    receipt: str


class Seating:
    def __init__(
        self,
        db: Database,
        referee: Referee,
        games: Journal[Game],
        lists: GameLists,
        directory: Directory,
        limits: Limits,
    ) -> None:
        self._db = db
        self._referee = referee
        self._games = games
        self._lists = lists
        self._directory = directory
        self._limits = limits

    async def create(self, stream: str, command: Create) -> ReceiptedView:
        if self._limits.enabled:
            await self._require_room(stream, command)
        return await self._receipted(await self._referee.create(stream, command), command.creator)

    async def join(self, stream: str, command: Join, signing: Signing | None = None) -> ReceiptedView:
        async with self._admitted(stream, command.player):
            return await self._receipted(await self._referee.join(stream, command, signing), command.player)

    async def cancel(self, stream: str, player: PlayerId) -> ReceiptedView:
        return await self._receipted(await self._referee.cancel(stream, player), player)

    async def _require_room(self, stream: str, command: Create) -> None:
        games = await self._other_games(command.creator, stream)
        waiting = [game for game in games if game.status == "open" and game.creator == command.creator]
        self._limits.require_room(OPEN_GAMES, len(waiting))
        if command.bots:
            self._require_room_for_bots(games)

    @asynccontextmanager
    async def _admitted(self, stream: str, player: PlayerId) -> AsyncIterator[None]:
        """Joining someone else's game with bots counts, and waits its turn, as creating one does."""
        game = (await self._games.recent(stream)).state
        seated = [joined.player for joined in game.players]
        is_new = game.status == "open" and player not in (game.terms.creator, *seated)
        if is_new and await has_blocked(self._db, game.terms.creator, player):
            raise NotWelcome
        if self._limits.enabled and is_new and any(map(bot_level, seated)):
            async with self._limits.turn(NEW_GAMES, player):
                self._require_room_for_bots(await self._other_games(player, stream))
                yield
        else:
            yield

    def _require_room_for_bots(self, games: Sequence[Listing]) -> None:
        self._limits.require_room(BOT_GAMES, sum(any(map(bot_level, game.players)) for game in games))

    async def _other_games(self, player: PlayerId, stream: str) -> list[Listing]:
        """The unfinished games that a player created or sits in. An invitation takes up no room."""
        unfinished = await self._lists.unfinished(player)
        return [game for game in unfinished if game.id != stream and player in (game.creator, *game.players)]

    async def _receipted(self, stored: Stored[Game], player: PlayerId) -> ReceiptedView:
        shown = await view_for(self._directory, stored.folded, stored.folded.state.seat_of(player))
        return ReceiptedView(**asdict(shown), receipt=stored.receipt)
