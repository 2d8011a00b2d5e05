"""Keeps a tournament or a league that cannot go on from holding up the others, and reports it once."""

import logging
from collections.abc import Awaitable, Callable

from service.database import DATABASE_AWAY


class Stalls:
    def __init__(self, log: logging.Logger, noun: str, advance: Callable[[str], Awaitable[None]]) -> None:
        self._log = log
        self._noun = noun
        self._advance = advance
        self._reported: set[str] = set()

    async def advance_or_report(self, stream: str) -> None:
        try:
            await self._advance(stream)
        except DATABASE_AWAY as error:
            self._log.debug("%s %s waits for the database: %r", self._noun, stream, error)
        except Exception:
            if stream not in self._reported:
                self._reported.add(stream)
                self._log.exception("%s %s cannot go on; it will be tried again", self._noun, stream)
