"""Tells an organiser what their erasure would do to each tournament, and then does it."""

from contextlib import suppress
from functools import partial

from events.event import PlayerId
from events.store.database import Database
from games.refusals import Overtaken, Refusal
from games.tournament.commands import CallOff, Command, Withdraw
from games.tournament.organisers import succession
from games.tournament.state import Tournament
from projections.models import tournaments
from projections.tournament.erasure import Bequest, fate_of, is_shared
from service.people.directory import Directory
from service.tournaments.bequests import bequests
from service.tournaments.commands import TournamentCommands

ALL = 2**31  # as the limit of a page


class OrganiserErasure:
    """The read model must first catch up."""

    def __init__(self, db: Database, commands: TournamentCommands, directory: Directory) -> None:
        self._db = db
        self._commands = commands
        self._directory = directory

    async def foretell(self, player: PlayerId) -> list[Bequest]:
        found = await tournaments.shaped_by(self._db, player)
        return await bequests(self._db, self._directory, player, found, fate_of, is_shared)

    async def shared_texts(self, player: PlayerId) -> list[str]:
        found = await tournaments.shaped_by(self._db, player)
        return [text for _, tournament, written in found if is_shared(tournament, player) for text in written]

    async def carry_out(self, player: PlayerId) -> None:
        found = await tournaments.page(self._db, status=None, player=player, before=None, limit=ALL)
        for _, stream, tournament in found:
            is_cancelled = fate_of(tournament, player) == "cancelled"
            if is_cancelled or (player in tournament.organisers and tournament.co_organisers):
                with suppress(Refusal):
                    await self._commands.submit_as_it_stands(stream, partial(_leaving, player))
            is_in = player in tournament.active and not tournament.is_over
            if is_in and not is_cancelled and player not in tournament.locks:
                with suppress(Refusal):
                    await self._commands.submit(stream, Withdraw(player))


def _leaving(organiser: PlayerId, tournament: Tournament) -> Command:
    """Their only fellow organiser may have gone a moment ago."""
    if heirs := succession(tournament, organiser):
        return heirs
    if fate_of(tournament, organiser) != "cancelled":
        raise Overtaken
    return CallOff(organiser)
