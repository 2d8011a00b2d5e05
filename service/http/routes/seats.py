"""Creating, joining and cancelling games."""

from typing import Annotated, TypeAlias

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.commands import Join
from games.deal import NO_ENTROPY
from games.signing import Signing
from projections.view import OpenSeats, Person
from service.http.routing import Routes
from service.ids import derived_id, new_id
from service.limits import ACTIONS, NEW_GAMES
from service.play.feature import Gameplay
from service.play.new_games import Name, NewGame
from service.play.rematches import Rematch
from service.play.seating import ReceiptedView

ROUTES = Routes("Games")

LinkSecret: TypeAlias = Annotated[Name, Meta(description="What follows `#join=` in the invitation link")]


class Joining(Struct, frozen=True, forbid_unknown_fields=True):
    entropy: Annotated[Name | None, Meta(description="64 hex digits, chosen after keeping `created`")] = None
    signed: Signing | None = None
    link: LinkSecret | None = None

    def given_entropy(self) -> str:
        return NO_ENTROPY if self.entropy is None else self.entropy.lower()


class ShownLink(Struct, frozen=True, forbid_unknown_fields=True):
    link: LinkSecret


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
        by_link=body.by_link,
    )
    stream = id_for_new("game", request, player)
    return await play.seating.create(stream, command, creator_joins=body.creator_joins)


@ROUTES.post("/games/{game}/join", rate=ACTIONS)
async def join_game(play: Gameplay, player: Person, game: str, body: Joining) -> ReceiptedView:
    """Take the next empty seat. The game starts when the last is taken."""
    return await play.seating.join(game, Join(player.id, body.given_entropy()), body.signed, body.link)


@ROUTES.post("/games/{game}/link", rate=ACTIONS)
async def try_link(play: Gameplay, player: Person | None, game: str, body: ShownLink) -> OpenSeats:
    """The view's `seating` for someone who holds this link. Nothing is stored."""
    return await play.seating.seats_by_link(game, player.id if player else None, body.link)


@ROUTES.post("/games/{game}/cancel", rate=ACTIONS)
async def cancel_game(play: Gameplay, player: Person, game: str) -> ReceiptedView:
    """Cancel a game of your own that has not started."""
    return await play.seating.cancel(game, player.id)


@ROUTES.get("/games/{game}/rematch")
async def game_rematch(play: Gameplay, player: Person, game: str) -> Rematch:
    """How I can play a finished game again, with the same players and on the same terms."""
    return await play.rematches.of(game, player.id)


def id_for_new(kind: str, request: web.Request, creator: Person) -> str:
    """The same `Idempotency-Key` from the same player gives the same id."""
    key = request.headers.get("Idempotency-Key")
    return derived_id(kind, creator.id, ascii(key)) if key else new_id()
