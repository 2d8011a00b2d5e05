"""Decides who may take a seat: for a join, and for the views and lists that say so beforehand."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.store.database import Database
from games.places import Places
from games.refusals import AlreadySeated, NotAllowed, NotInvited, Refusal
from games.seats import bot_level
from games.state import Game
from projections.listing import Listing
from projections.models import lobby
from projections.view import OpenSeats, SeatRights, person
from service.limits import BOT_GAMES, Limits, TooMany
from service.log.follower import Follower
from service.people.blocks import blockers_among
from service.people.directory import Directory
from service.play import links
from service.play.holds import Holds

Tables: TypeAlias = Mapping[str, Places]  # open games, by id


class NotWelcome(NotAllowed):
    message = "The creator of this game does not take you as an opponent."


class LinkNeeded(NotAllowed):
    message = "This game is joined by its invitation link. Ask its creator for the whole link."


class WrongLink(NotAllowed):
    message = "This is not the game's invitation link, or only a part of it. Ask its creator for it again."


class _Visitor(Struct, frozen=True):
    """What the rules do not know of someone who looks at open games. One who is signed out is a stranger."""

    player: PlayerId | None
    blockers: set[PlayerId]
    held: set[str]
    too_many_bots: TooMany | None

    def objection(self, stream: str, places: Places, has_link: bool | None) -> Refusal | None:
        """The server's own, which come before the rules'. `has_link` is None if no link was shown."""
        if not _is_newcomer(self.player, places):
            return None
        if places.creator in self.blockers:
            return NotWelcome()
        if places.welcomes(self.player) and not places.expects(self.player):
            if places.by_link and not has_link:
                return LinkNeeded() if has_link is None else WrongLink()
            if stream in self.held:
                return NotInvited()
        return self.too_many_bots if _has_bots(places.seated) else None

    def rights(self, stream: str, places: Places, has_link: bool | None = None) -> SeatRights:
        refusal = self.objection(stream, places, has_link)
        if self.player in places.seated:
            refusal = AlreadySeated()
        elif refusal is None and not places.welcomes(self.player):
            refusal = NotInvited()
        return SeatRights(
            may_join=refusal is None,
            refusal=refusal.code() if refusal else None,
            may_decline=self.player in places.awaited_guests,
            may_cancel=self.player == places.creator,
        )


class Admission:
    def __init__(
        self, db: Database, follower: Follower, directory: Directory, holds: Holds, limits: Limits
    ) -> None:
        self._db = db
        self._follower = follower
        self._directory = directory
        self._holds = holds
        self._limits = limits

    async def require(self, stream: str, game: Game, player: PlayerId, link: str | None) -> None:
        """All that a join needs beside the rules, which `decide` then applies to the latest state."""
        if game.status == "open":
            places = Places.of(game)
            visitor = await self._visitor(player, {stream: places})
            if refusal := visitor.objection(stream, places, _has_link(game, link)):
                raise refusal

    async def open_seats(
        self, stream: str, game: Game, player: PlayerId | None, link: str | None = None
    ) -> OpenSeats | None:
        if game.status != "open":
            return None
        places = Places.of(game)
        visitor = await self._visitor(player, {stream: places})
        names = await self._directory.names(places.awaited_guests)
        return OpenSeats(
            **asdict(visitor.rights(stream, places, _has_link(game, link))),
            awaited=[person(guest, names) for guest in places.awaited_guests],
            link=links.link_for(stream, game, player),
        )

    async def rights_in(self, games: Sequence[Listing], player: PlayerId | None) -> dict[str, SeatRights]:
        """For those that are open. It takes a few queries, however many they are."""
        tables = {game.id: game.places for game in games if game.status == "open"}
        visitor = await self._visitor(player, tables)
        return {stream: visitor.rights(stream, places) for stream, places in tables.items()}

    def counts_for_bots(self, game: Game, player: PlayerId) -> bool:
        """Joining someone else's game with bots counts against the quota, as creating one does."""
        return game.status == "open" and self._counts_for_bots(Places.of(game), player)

    async def games_of(self, player: PlayerId) -> list[Listing]:
        """The unfinished games that a player created or sits in. An invitation takes up no room."""
        await self._follower.settle("lobby")
        unfinished = await lobby.unfinished(self._db, player)
        return [game for game in unfinished if player in (game.creator, *game.players)]

    def require_room_for_bots(self, games: Sequence[Listing]) -> None:
        self._limits.require_room(BOT_GAMES, sum(_has_bots(game.players) for game in games))

    def _counts_for_bots(self, places: Places, player: PlayerId) -> bool:
        return self._limits.enabled and _is_newcomer(player, places) and _has_bots(places.seated)

    async def _visitor(self, player: PlayerId | None, tables: Tables) -> _Visitor:
        """Asks only what can matter."""
        others = {stream: places for stream, places in tables.items() if _is_newcomer(player, places)}
        held = await self._holds.among([game for game, at in others.items() if at.creator not in at.seated])
        if player is None or not others:
            return _Visitor(player, set(), held, None)
        blockers = await blockers_among(self._db, {places.creator for places in others.values()}, player)
        try:
            if any(self._counts_for_bots(places, player) for places in others.values()):
                self.require_room_for_bots([it for it in await self.games_of(player) if it.id not in others])
        except TooMany as too_many:
            return _Visitor(player, blockers, held, too_many)
        return _Visitor(player, blockers, held, None)


def _is_newcomer(player: PlayerId | None, places: Places) -> bool:
    return player != places.creator and player not in places.seated


def _has_bots(players: Sequence[PlayerId]) -> bool:
    return any(map(bot_level, players))


def _has_link(game: Game, link: str | None) -> bool | None:
    return links.opens(game, link) if link and game.terms.by_link else None
