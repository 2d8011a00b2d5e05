"""A player's inbox."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.view import Person
from service.http.paging import Paging
from service.http.routing import Routes
from service.notices import inbox
from service.notices.inbox import Inbox
from service.site import Site

ROUTES = Routes("Notices")


class Reading(Struct, frozen=True, forbid_unknown_fields=True):
    ids: Annotated[list[str] | None, Meta(description="By default, all")] = None


class Unread(Struct, frozen=True):
    unread: int


@ROUTES.get("/me/notices")
async def list_notices(site: Site, player: Person, query: Paging) -> Inbox:
    """My inbox. The first page begins with a reminder for each game that waits for my move."""
    return await inbox.page(site, player.id, query.after, query.limit)


@ROUTES.post("/me/notices/read")
async def mark_notices_read(site: Site, player: Person, body: Reading) -> Unread:
    """Mark notices as read."""
    return Unread(await inbox.mark_read(site, player.id, body.ids))
