"""The messages of a game's players, and the announcements of a tournament or a league."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from events.instant import HOUR, MINUTE
from projections.view import Person
from service.http.routes.seats import id_for_new
from service.http.routing import Routes
from service.limits import Rate
from service.paging import Paging, Position
from service.talk.feature import Talk
from service.talk.reading import Conversation, Message

MESSAGES = Rate("messages", 30, MINUTE, abreast=1)
ANNOUNCEMENTS = Rate("announcements", 20, HOUR, abreast=1)
READINGS = Rate("readings of messages", 3000, MINUTE)
CHANGES = Rate("changes to conversations", 600, MINUTE, abreast=1)

ONCE = {"Idempotency-Key": "Sending the same text and key again stores it once"}

ROUTES = Routes("Talk")


class NewMessage(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(description="Plain text")]


class MessagesRead(Struct, frozen=True, forbid_unknown_fields=True):
    through: Annotated[Position, Meta(description="The id of the newest one that has been read")]


@ROUTES.get("/games/{game}/messages", rate=READINGS)
async def list_messages(talk: Talk, player: Person, game: str, query: Paging) -> Conversation:
    """For a game's players: what they have written to each other, and whether I can write."""
    return await talk.read("game", game, player.id, query)


@ROUTES.post("/games/{game}/messages", status=201, rate=MESSAGES, headers=ONCE)
async def send_message(
    talk: Talk, request: web.Request, player: Person, game: str, body: NewMessage
) -> Message:
    """Write to the other players of a game that has started, or has ended."""
    return await talk.write("game", game, player, body.text, id_for_new("message", request, player))


@ROUTES.post("/games/{game}/messages/read", status=204, rate=CHANGES)
async def mark_messages_read(talk: Talk, player: Person, game: str, body: MessagesRead) -> None:
    """Mark a game's messages as read, up to one of them. Nobody else is told."""
    await talk.mark_read("game", game, player.id, body.through)


@ROUTES.post("/games/{game}/messages/mute", status=204, rate=CHANGES)
async def mute_game(talk: Talk, player: Person, game: str) -> None:
    """Hide the other players' messages in this game, and get no notice of them. Nobody else is told."""
    await talk.set_muted(game, player.id, True)


@ROUTES.route("DELETE", "/games/{game}/messages/mute", status=204, rate=CHANGES)
async def unmute_game(talk: Talk, player: Person, game: str) -> None:
    """Show this game's messages again, with those that came meanwhile."""
    await talk.set_muted(game, player.id, False)


@ROUTES.route("DELETE", "/messages/{message}", status=204, rate=CHANGES)
async def erase_message(talk: Talk, player: Person, message: Position) -> None:
    """Erase a message or an announcement of mine, for everyone."""
    await talk.erase_message(player.id, message)


@ROUTES.get("/tournaments/{tournament}/announcements", rate=READINGS)
async def list_announcements(talk: Talk, player: Person, tournament: str, query: Paging) -> Conversation:
    """What the organisers have announced. It is empty for all but them and the entrants."""
    return await talk.read("tournament", tournament, player.id, query)


@ROUTES.post("/tournaments/{tournament}/announcements", status=201, rate=ANNOUNCEMENTS, headers=ONCE)
async def announce(
    talk: Talk, request: web.Request, player: Person, tournament: str, body: NewMessage
) -> Message:
    """As an organiser, write to all the entrants."""
    key = id_for_new("message", request, player)
    return await talk.write("tournament", tournament, player, body.text, key)


@ROUTES.post("/tournaments/{tournament}/announcements/read", status=204, rate=CHANGES)
async def mark_announcements_read(talk: Talk, player: Person, tournament: str, body: MessagesRead) -> None:
    """Mark a tournament's announcements as read, up to one of them."""
    await talk.mark_read("tournament", tournament, player.id, body.through)


@ROUTES.get("/leagues/{league}/announcements", rate=READINGS)
async def list_league_announcements(talk: Talk, player: Person, league: str, query: Paging) -> Conversation:
    """What the organisers have announced. It is empty for all but them and the members."""
    return await talk.read("league", league, player.id, query)


@ROUTES.post("/leagues/{league}/announcements", status=201, rate=ANNOUNCEMENTS, headers=ONCE)
async def announce_to_league(
    talk: Talk, request: web.Request, player: Person, league: str, body: NewMessage
) -> Message:
    """As an organiser, write to those who are in the latest season or have signed up for the next."""
    return await talk.write("league", league, player, body.text, id_for_new("message", request, player))


@ROUTES.post("/leagues/{league}/announcements/read", status=204, rate=CHANGES)
async def mark_league_announcements_read(talk: Talk, player: Person, league: str, body: MessagesRead) -> None:
    """Mark a league's announcements as read, up to one of them."""
    await talk.mark_read("league", league, player.id, body.through)
