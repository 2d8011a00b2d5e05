"""Answers a request for a picture."""

from typing import Annotated

from aiohttp import ETag, web
from msgspec import Meta, Struct

from events.instant import MINUTE
from service.http.requests import has_copy
from service.http.routing import address_of
from service.limits import Rate
from service.notices.catalogues import Language
from service.sharing.pictures import Picture, tag_of
from service.sharing.studio import Studio

PICTURES = Rate("pictures", 600, MINUTE)


class InLanguage(Struct, frozen=True):
    lang: Annotated[str, Meta(description="One of the web client's languages. Any other is read as `en`")] = (
        "en"
    )

    @property
    def language(self) -> Language:
        return Language(self.lang)


async def picture_response(studio: Studio, request: web.Request, picture: Picture) -> web.Response:
    """Caches must ask each time, since a name can be changed or erased. That costs no drawing."""
    tag = tag_of(picture)
    if has_copy(request, tag):
        response = web.Response(status=304)
    else:
        response = web.Response(body=await studio.png(picture, address_of(request)), content_type="image/png")
    response.etag = ETag(tag, is_weak=True)
    response.headers["Cache-Control"] = "public, no-cache"
    return response
