"""Gives a conversation as one player may see it, and a player their own messages."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from asyncpg import Record
from msgspec import Meta, Struct, convert

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.view import Person, person
from service.log.texts import LONGEST
from service.paging import Paging, cut
from service.people.directory import Directory
from service.talk.circles import Circle, Place
from service.talk.writing import is_muted

Bar: TypeAlias = Literal["no_writer", "muted", "alone"]


class Message(Struct, frozen=True):
    id: int
    at: Instant
    author: Person
    text: Annotated[str | None, Meta(description="Plain text. Null once it is removed or erased")]
    removed: Annotated[bool, Meta(description="By a moderator")]


class Conversation(Struct, frozen=True):
    messages: Annotated[list[Message], Meta(description="Newest first")]
    next: str | None
    unread: int
    muted: Annotated[bool, Meta(description="Whether you have muted it, which hides the others' messages")]
    barred: Annotated[Bar | None, Meta(description="Why you cannot write here, or null if you can")]
    blocked: Annotated[list[Person], Meta(description="Those here whom you have blocked")]
    longest: Annotated[int, Meta(description="The most characters in a message")]


class OwnMessage(Struct, frozen=True):
    id: int
    at: Instant
    place: Place
    stream: Annotated[str, Meta(description="The id of the game, the tournament or the league")]
    text: Annotated[str | None, Meta(description="Null once it is removed or erased")]
    removed: bool


class OwnConversation(Struct, frozen=True):
    place: Place
    stream: str
    read_to: Annotated[int, Meta(description="The id of the last message that you have read")]
    muted: bool


async def read_conversation(
    db: Database, directory: Directory, circle: Circle, reader: PlayerId, page: Paging
) -> Conversation:
    """It shows no sign of anyone's block but the reader's own."""
    longest = LONGEST[circle.notice.kind]
    if reader not in circle.members:
        return Conversation([], None, 0, False, "no_writer", [], longest)
    # Counted first, so that a message that comes meanwhile is never counted without being shown.
    [(unread, muted, blocked)] = await db.fetch(
        """SELECT (SELECT count(*) FROM unread_messages($1, $2, coalesce(read_to, 0))), muted IS TRUE,
                  ARRAY(SELECT blocked FROM blocks WHERE blocker = $2 AND blocked = ANY($3::text[])
                        ORDER BY since, blocked)
           FROM (SELECT) AS anyone LEFT JOIN conversations ON stream = $1 AND player = $2""",
        circle.stream,
        reader,
        list(circle.members),
    )
    found = await db.fetch(
        """SELECT * FROM messages WHERE stream = $1 AND ($3::bigint IS NULL OR id < $3)
           AND is_shown(messages, $2) ORDER BY id DESC LIMIT $4""",
        circle.stream,
        reader,
        page.after,
        page.limit + 1,
    )
    rows, following = cut(found, page.limit, lambda row: row["id"])
    names = await directory.names({*blocked, *(row["author"] for row in rows)})
    return Conversation(
        [shown(row, person(row["author"], names)) for row in rows],
        following,
        unread,
        muted,
        await _bar_to(db, directory, circle, reader, blocked),
        [person(player, names) for player in blocked],
        longest,
    )


def shown(row: Record, author: Person) -> Message:
    return Message(row["id"], row["at"], author, row["text"], row["removed"])


async def messages_by(db: Database, author: PlayerId) -> list[OwnMessage]:
    rows = await db.fetch("SELECT * FROM messages WHERE author = $1 ORDER BY id", author)
    return convert([dict(row) for row in rows], list[OwnMessage])


async def conversations_of(db: Database, player: PlayerId) -> list[OwnConversation]:
    rows = await db.fetch("SELECT * FROM conversations WHERE player = $1 ORDER BY stream", player)
    return convert([dict(row) for row in rows], list[OwnConversation])


async def _bar_to(
    db: Database, directory: Directory, circle: Circle, player: PlayerId, blocked: Sequence[PlayerId]
) -> Bar | None:
    if player not in circle.writers:
        return "no_writer"
    if await is_muted(db, player):
        return "muted"
    if circle.place == "game" and not await directory.names(set(circle.members) - {player, *blocked}):
        return "alone"
    return None
