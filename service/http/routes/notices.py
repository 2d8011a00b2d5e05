"""A player's inbox."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.view import Person
from service.http.routing import Routes
from service.notices.feature import Inbox, Notices
from service.notices.kinds import KindsAsked, KnownKinds, kinds_for
from service.paging import Paging

ROUTES = Routes("Notices")


class InboxPage(Paging, frozen=True):
    kinds: KindsAsked = "first"


class Reading(Struct, frozen=True, forbid_unknown_fields=True):
    ids: Annotated[list[str] | None, Meta(description="By default, all")] = None


class Unread(Struct, frozen=True):
    unread: int


@ROUTES.get("/me/notices")
async def list_notices(notices: Notices, player: Person, query: InboxPage) -> Inbox:
    """My inbox. The first page begins with a reminder for each game that waits for my move."""
    return await notices.inbox(player.id, kinds_for(query.kinds), query.after, query.limit)


@ROUTES.post("/me/notices/read")
async def mark_notices_read(notices: Notices, player: Person, query: KnownKinds, body: Reading) -> Unread:
    """Mark notices as read."""
    return Unread(await notices.mark_read(player.id, kinds_for(query.kinds), body.ids))
