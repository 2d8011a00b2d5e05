"""Creates, joins and cancels games, within each player's quotas."""

from contextlib import nullcontext

from msgspec.structs import asdict

from events.event import PlayerId
from games.commands import Create, Join
from games.refusals import NotOpen
from games.signing import Signing
from games.state import Game
from projections.view import OpenSeats, View
from service.limits import NEW_GAMES, OPEN_GAMES, Limits
from service.log.journal import Journal, Stored
from service.log.referee import Referee
from service.people.directory import Directory
from service.play.admission import Admission
from service.play.holds import Holds
from service.play.views import view_for


class ReceiptedView(View, frozen=True, kw_only=True):
    receipt: str


class Seating:
    def __init__(
        self,
        referee: Referee,
        games: Journal[Game],
        admission: Admission,
        holds: Holds,
        directory: Directory,
        limits: Limits,
    ) -> None:
        self._referee = referee
        self._games = games
        self._admission = admission
        self._holds = holds
        self._directory = directory
        self._limits = limits

    async def create(self, stream: str, command: Create, *, creator_joins: bool = False) -> ReceiptedView:
        if self._limits.enabled:
            await self._require_room(stream, command)
        has_guests = bool(command.invited)
        async with self._holds.holding(stream, has_guests=has_guests) if creator_joins else nullcontext():
            stored = await self._referee.create(stream, command)
        return await self._receipted(stored, command.creator)

    async def join(
        self, stream: str, command: Join, signing: Signing | None = None, link: str | None = None
    ) -> ReceiptedView:
        game, player = (await self._games.recent(stream)).state, command.player
        is_counted = self._admission.counts_for_bots(game, player)
        async with self._limits.turn(NEW_GAMES, player) if is_counted else nullcontext():
            await self._admission.require(stream, game, player, link)
            stored = await self._referee.join(stream, command, signing)
        if player == game.terms.creator:
            await self._holds.release(stream)
        return await self._receipted(stored, player)

    async def cancel(self, stream: str, player: PlayerId) -> ReceiptedView:
        return await self._receipted(await self._referee.cancel(stream, player), player)

    async def seats_by_link(self, stream: str, player: PlayerId | None, link: str) -> OpenSeats:
        game = (await self._games.current(stream)).state
        if seats := await self._admission.open_seats(stream, game, player, link):
            return seats
        raise NotOpen(status=game.status)

    async def _require_room(self, stream: str, command: Create) -> None:
        games = [game for game in await self._admission.games_of(command.creator) if game.id != stream]
        waiting = [game for game in games if game.status == "open" and game.creator == command.creator]
        self._limits.require_room(OPEN_GAMES, len(waiting))
        if command.bots:
            self._admission.require_room_for_bots(games)

    async def _receipted(self, stored: Stored[Game], player: PlayerId) -> ReceiptedView:
        game = stored.folded.state
        shown = asdict(await view_for(self._directory, stored.folded, game.seat_of(player)))
        shown["seating"] = await self._admission.open_seats(stored.folded.head.stream, game, player)
        return ReceiptedView(**shown, receipt=stored.receipt)
