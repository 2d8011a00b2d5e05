"""Plays a turn for a player, or tries one out."""

from msgspec import Raw, Struct

from events.event import PlayerId
from games.actions import Action, Placement, read_tiles, suggest_other_reading
from games.moves import preview
from games.refusals import AgainstRules
from games.state import Game
from games.turns import require_playing
from projections import turns
from projections.view import View
from service.lexicon import Lexicon
from service.log.journal import Journal, Stored
from service.log.referee import Referee, seat_in
from service.people.directory import Directory
from service.play.views import entries_for, view_for


class Acted(Struct, frozen=True, gc=False):
    game: View
    events: list[Raw]
    receipt: str


class BrieflyActed(Struct, frozen=True, gc=False):
    """For a client that needs no view."""

    events: list[Raw]
    receipt: str


async def acted(directory: Directory, stored: Stored[Game], player: PlayerId) -> Acted:
    view = await view_for(directory, stored.folded, stored.folded.state.seat_of(player))
    return Acted(view, _events_for(player, stored), stored.receipt)


def _events_for(player: PlayerId, stored: Stored[Game]) -> list[Raw]:
    game = stored.folded.state
    return entries_for(game, game.seat_of(player), stored.entries, stored.events)


class Moves:
    def __init__(
        self, referee: Referee, games: Journal[Game], lexicon: Lexicon, directory: Directory
    ) -> None:
        self._referee = referee
        self._games = games
        self._lexicon = lexicon
        self._directory = directory

    async def act(self, stream: str, player: PlayerId, action: Action) -> Acted:
        return await acted(self._directory, await self._referee.act(stream, player, action), player)

    async def act_briefly(self, stream: str, player: PlayerId, action: Action) -> BrieflyActed:
        stored = await self._referee.act(stream, player, action)
        return BrieflyActed(_events_for(player, stored), stored.receipt)

    async def preview(self, stream: str, player: PlayerId, placement: Placement) -> turns.Play:
        game = (await self._games.current(stream)).state
        seat = seat_in(game, player)
        require_playing(game)
        words = await self._lexicon.words(game.terms.dictionary.hash)
        try:
            return turns.worked(game, preview(game, seat, read_tiles(game, seat, placement), words))
        except AgainstRules as refusal:
            suggest_other_reading(refusal, game, placement)
            raise
