"""Playing a turn, and trying one out."""

from msgspec import Raw, Struct

from games import moves
from games.actions import Action, Placement, read_tiles, suggest_other_reading
from games.refusals import AgainstRules
from games.turns import require_playing
from projections.turns import Play, worked
from projections.view import Person, View
from service.http.limits import ACTIONS, PREVIEWS
from service.http.routing import Routes
from service.play.answers import entries_for, seat_of, view_for
from service.play.referee import seat_in
from service.site import Site

ROUTES = Routes("Games")


class Acted(Struct, frozen=True, gc=False):
    game: View
    events: list[Raw]
    receipt: str


@ROUTES.post("/games/{game}/actions", rate=ACTIONS)
async def act(site: Site, player: Person, game: str, body: Action) -> Acted:
    """Place, swap, pass or surrender.

    Sending the same action again is safe: it gives the same events and receipt, and stores nothing.
    """
    stored = await site.referee.act(game, player.id, body)
    state = stored.folded.state
    seat = seat_of(state, player)
    events = entries_for(state, seat, stored.entries, stored.events)
    return Acted(await view_for(site, stored.folded, seat), events, stored.receipt)


@ROUTES.post("/games/{game}/preview", rate=PREVIEWS)
async def preview(site: Site, player: Person, game: str, body: Placement) -> Play:
    """The words and score of a play by the bonuses that you can see, in or out of turn. Stores nothing."""
    state = (await site.games.current(game)).state
    seat = seat_in(state, player.id)
    require_playing(state)
    words = await site.lexicon.words(state.terms.dictionary.hash)
    try:
        return worked(state, moves.preview(state, seat, read_tiles(state, seat, body), words))
    except AgainstRules as refusal:
        suggest_other_reading(refusal, state, body)
        raise
