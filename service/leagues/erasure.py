"""Tells a player what their erasure would do to each league, and then does it."""

from contextlib import suppress

from events.event import PlayerId
from events.store.database import Database
from games.league.state import League
from games.refusals import Refusal
from games.tournament.commands import CallOff, Remove
from games.tournament.organisers import succession
from projections.models import leagues
from projections.tournament.erasure import Bequest, Fate
from service.leagues.commands import LeagueCommands
from service.people.directory import Directory
from service.tournaments.bequests import bequests


class LeagueErasure:
    """The read model must first catch up."""

    def __init__(self, db: Database, commands: LeagueCommands, directory: Directory) -> None:
        self._db = db
        self._commands = commands
        self._directory = directory

    async def foretell(self, player: PlayerId) -> list[Bequest]:
        found = await leagues.concerning(self._db, player)
        own = [(stream, it, written) for stream, it, written in found if written or player in it.organisers]
        return await bequests(self._db, self._directory, player, own, _fate, _is_shared)

    async def shared_texts(self, player: PlayerId) -> list[str]:
        found = await leagues.concerning(self._db, player)
        return [text for _, league, written in found if _is_shared(league, player) for text in written]

    async def carry_out(self, player: PlayerId) -> None:
        for stream, league, _ in await leagues.concerning(self._db, player):
            if league.coming and player in league.coming.members:
                with suppress(Refusal):
                    await self._commands.submit(stream, Remove(None, player))
            closing = CallOff(player) if _fate(league, player) == "cancelled" else None
            if player in league.organisers and (command := succession(league, player) or closing):
                with suppress(Refusal):
                    await self._commands.submit(stream, command)


def _fate(league: League, erased: PlayerId) -> Fate:
    if league.organiser != erased:
        return "unchanged"
    if league.co_organisers:
        return "taken_over"
    if league.coming is None:
        return "unchanged"
    return "unattended" if _is_shared(league, erased) else "cancelled"


def _is_shared(league: League, author: PlayerId) -> bool:
    """Whether it is other people's too, and so keeps its name and description."""
    return bool({*league.organisers, *league.players} - {author})
