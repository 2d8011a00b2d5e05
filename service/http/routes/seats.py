"""Creating, joining and cancelling games."""

from typing import Annotated

from aiohttp import web
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from games.commands import DEFAULT_MOVE_SECONDS, Join
from games.deal import NO_ENTROPY
from games.seats import MOST_INVITED
from games.signing import Signing
from projections.view import Person
from service.http.routing import Routes
from service.ids import derived_id, new_id
from service.limits import ACTIONS, NEW_GAMES
from service.play.feature import Gameplay
from service.play.new_games import Format, Name
from service.play.seating import ReceiptedView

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
    format: Format | UnsetType = UNSET
    bank_seconds: Annotated[int, Meta(description="In each seat's bank, for moves that take longer")] = 0

    def chosen_format(self) -> int:
        if self.format is not UNSET:
            return self.format
        return SIGNED_FORMAT if self.bank_seconds else FIRST_FORMAT


class Joining(Struct, frozen=True, forbid_unknown_fields=True):
    entropy: Annotated[Name | None, Meta(description="64 hex digits, chosen after keeping `created`")] = None
    signed: Signing | None = None

    def given_entropy(self) -> str:
        return NO_ENTROPY if self.entropy is None else self.entropy.lower()


@ROUTES.post(
    "/games",
    status=201,
    rate=NEW_GAMES,
    headers={"Idempotency-Key": "Sending the same key again gives the same game and receipt"},
)
async def create_game(play: Gameplay, request: web.Request, player: Person, body: NewGame) -> ReceiptedView:
    """Create a game. Everyone then joins it, its creator too."""
    usual = await play.new_games.creation(
        player.id, body.ruleset, body.dictionary, body.options, body.move_seconds
    )
    invited = await play.new_games.invited_ids(player.id, body.invited)
    command = replace(
        usual,
        seats=body.seats,
        rated=body.rated,
        invited=invited,
        bots=body.bots,
        format=body.chosen_format(),
        bank_seconds=body.bank_seconds,
    )
    return await play.seating.create(id_for_new("game", request, player), command)


@ROUTES.post("/games/{game}/join", rate=ACTIONS)
async def join_game(play: Gameplay, player: Person, game: str, body: Joining) -> ReceiptedView:
    """Take the next empty seat. The game starts when the last is taken."""
    return await play.seating.join(game, Join(player.id, body.given_entropy()), body.signed)


@ROUTES.post("/games/{game}/cancel", rate=ACTIONS)
async def cancel_game(play: Gameplay, player: Person, game: str) -> ReceiptedView:
    """Cancel a game of your own that has not started."""
    return await play.seating.cancel(game, player.id)


def id_for_new(kind: str, request: web.Request, creator: Person) -> str:
    """The same `Idempotency-Key` from the same player gives the same id."""
    key = request.headers.get("Idempotency-Key")
    return derived_id(kind, creator.id, ascii(key)) if key else new_id()
