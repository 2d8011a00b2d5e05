"""Gives a seat time, in whichever role the giver has, and says who has given and may give."""

from contextlib import AbstractAsyncContextManager, suppress
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from events.canonical import canonical, digest
from events.entry import read_entry
from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.game import Giver, Seat, TimeGiven
from events.instant import Instant
from games.arbiters import Arbiters
from games.banks import CannotGiveTime, room_for
from games.commands import GiveTime
from games.refusals import require_format
from games.signing import Signing
from games.state import Game
from games.tournament.state import Tournament
from projections.view import Person, person
from service.log.journal import Journal
from service.log.referee import Referee
from service.people.directory import Directory
from service.play.moves import Acted, acted
from service.refusals import DamagedRecord


class NewGift(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Annotated[Seat, Meta(description="Whose bank it goes into")]
    seconds: int
    signed: Annotated[Signing | None, Meta(description="Only from an opponent")] = None


class Gift(Struct, frozen=True):
    seq: int
    at: Instant
    seat: Seat
    seconds: int
    by: Person
    role: Giver


class GivenTime(Struct, frozen=True):
    role: Annotated[Giver | None, Meta(description="In which you would give time")]
    room: Annotated[list[int], Meta(description="The most seconds that you can now give each seat")]
    gifts: list[Gift]


class Office(Protocol):
    """The arbiters' office, which belongs to a feature that builds on this one."""

    async def appointed(self) -> Arbiters: ...

    async def serving(self) -> Arbiters: ...

    def sitting(self, arbiter: PlayerId) -> AbstractAsyncContextManager[Referee]: ...


class Gifts:
    def __init__(
        self, referee: Referee, games: Journal[Game], tournaments: Journal[Tournament], directory: Directory
    ) -> None:
        self._referee = referee
        self._games = games
        self._tournaments = tournaments
        self._directory = directory

    async def give(
        self, stream: str, by: PlayerId, wanted: NewGift, key: str | None, office: Office
    ) -> Acted:
        game = (await self._games.current(stream)).state
        require_format("Giving time", game.terms.format, SIGNED_FORMAT)
        request = digest(canonical([stream, by, ascii(key)])) if key else None
        # A repeat gets its answer even from someone who has left their office since.
        repeated = next((given.role for given in game.gifts if request and given.request == request), None)
        role = repeated or await self._role(game, by, office)
        if role is None:
            raise CannotGiveTime
        gift = GiveTime(wanted.seat, wanted.seconds, by, role, request=request)
        if role == "arbiter" and not repeated:
            async with office.sitting(by) as referee:
                stored = await referee.give_time(stream, gift, wanted.signed)
        else:
            stored = await self._referee.give_time(stream, gift, wanted.signed)
        return await acted(self._directory, stored, by)

    async def given(self, stream: str, viewer: PlayerId | None, office: Office) -> GivenTime:
        game, role = (await self._games.current(stream)).state, None
        room = [0] * game.terms.seats
        if viewer and game.terms.format >= SIGNED_FORMAT:
            with suppress(DamagedRecord):  # of the tournament or the arbiters, which this game outlives
                role = await self._role(game, viewer, office)
            if role:
                room = [room_for(game, Seat(seat), viewer, role) for seat in range(game.terms.seats)]
        return GivenTime(role, room, await self._listed(stream, game) if game.gifts else [])

    async def _role(self, game: Game, player: PlayerId, office: Office) -> Giver | None:
        if game.seat_of(player) is not None:
            return "opponent"
        table = game.terms.tournament
        if table and player in (await self._tournaments.current(table.stream)).state.organisers:
            return "organiser"
        return "arbiter" if player in await office.appointed() else None

    async def _listed(self, stream: str, game: Game) -> list[Gift]:
        names = await self._directory.names({gift.by for gift in game.gifts})
        return [
            Gift(recorded.seq, recorded.at, gift.seat, gift.seconds, person(gift.by, names), gift.role)
            for recorded in map(read_entry, (await self._games.entries(stream))[: game.seq])
            if isinstance(gift := recorded.event, TimeGiven)
        ]
