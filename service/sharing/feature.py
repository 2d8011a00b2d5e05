"""Gives each page's address a preview, and each preview its picture."""

import asyncio
import logging
import re
from collections.abc import Mapping

from games.refusals import Refusal
from projections.stream_kinds import LEAGUE, TOURNAMENT
from service.database import DATABASE_AWAY
from service.feature import Feature
from service.log.journal import UnknownStream
from service.notices.catalogues import Language
from service.sharing.games import GamePreviews
from service.sharing.previews import Preview, site_preview
from service.sharing.studio import Studio
from service.sharing.tables import Tables
from service.site import Site

_NUMBER = re.compile(r"[0-9]{1,6}")

log = logging.getLogger(__name__)


class Sharing(Feature):
    def __init__(self, site: Site) -> None:
        self.public_root = (site.settings.public_url or "").strip().rstrip("/")
        self.games = GamePreviews(site.games, site.directory)
        self.tables = Tables(
            site.journal(TOURNAMENT),
            site.journal(LEAGUE),
            site.pool,
            site.follower,
            site.directory,
        )
        self.studio = Studio(site.jobs, site.limits)

    async def stop(self) -> None:
        await self.studio.workers.close()

    async def preview(
        self, parts: list[str], query: Mapping[str, str], language: Language, seconds: float
    ) -> Preview:
        """Of the page with these parts in its path. If that fails or takes longer, it is the whole site's."""
        if len(parts) < 2:
            return site_preview(language, "/" + "".join(parts))
        # Unlike a timeout, this does not wait for a silent database to confirm that a query is cancelled.
        finding = asyncio.create_task(self._find(parts, query, language))
        try:
            done, _ = await asyncio.wait([finding], timeout=seconds)
        finally:
            finding.cancel()
        return (finding.result() if done else None) or site_preview(language, None)

    async def _find(self, parts: list[str], query: Mapping[str, str], language: Language) -> Preview | None:
        try:
            match parts:
                case ["games", game]:
                    return await self.games.preview(game, _number(query.get("move", "")), language)
                case ["players", name]:
                    return (await self.tables.player(name, language)).preview
                case ["tournaments", tournament]:
                    return (await self.tables.tournament(tournament, language)).preview
                case ["leagues", league]:
                    return (await self.tables.league(league, None, language)).preview
                case ["leagues", league, season] if number := _number(season):
                    return (await self.tables.league(league, number, language)).preview
        except (Refusal, UnknownStream, *DATABASE_AWAY) as error:
            log.debug("A page has no preview of its own: %r", error)
        except Exception:
            log.exception("A preview failed")
        return None


def _number(text: str) -> int | None:
    return int(text) if _NUMBER.fullmatch(text) else None
