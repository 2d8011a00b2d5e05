"""Turns a queued mail into a letter at the moment of sending, if there is still a reason for it."""

from events.store.database import Database
from projections.notices import URGENT_ACTS
from service.accounts.links import new_link
from service.clock import Clock
from service.log.follower import Follower
from service.mail import queue
from service.mail.letters import Letter, Reader, link_letter, notice_letter
from service.mail.queue import QueuedMail
from service.mail.relay import Relay
from service.notices.languages import language_of
from service.notices.outgoing import Outgoing
from service.notices.pacing import most_an_hour
from service.people.directory import Directory

RESETS_AN_HOUR = 3  # Anyone can ask for one.


class Composer:
    def __init__(
        self, relay: Relay, db: Database, directory: Directory, follower: Follower, clock: Clock
    ) -> None:
        self._relay = relay
        self._db = db
        self._outgoing = Outgoing(db, directory, follower, clock)
        self._clock = clock

    async def compose(self, mail: QueuedMail) -> Letter | None:
        db, relay, now = self._db, self._relay, self._clock()
        row = await db.fetchrow(
            """SELECT name, address, pending, wanted, unsubscribe FROM addresses JOIN players ON id = player
               WHERE player = $1 AND (NOT suspended OR $2 = 'moderation')""",
            mail.player,
            mail.kind,
        )
        if row is None:
            return None
        to = row["pending" if mail.kind == "confirm" else "address"]
        if to is None:
            return None
        reader = Reader(to, row["name"], await language_of(db, mail.player))
        if mail.kind == "confirm" or mail.kind == "reset":
            # Confirmations are limited when an address is given.
            if mail.kind == "reset" and await self._is_one_too_many(mail, RESETS_AN_HOUR):
                return None
            token = await new_link(db, mail.player, mail.kind, to, now)
            return link_letter(relay, reader, mail.kind, token)
        notice = await self._outgoing.find(mail.player, mail.id, mail.game)
        if notice is None or not (notice.kind in row["wanted"] or notice.act in URGENT_ACTS):
            return None
        if await self._is_one_too_many(mail, most_an_hour(notice)):
            return None
        return notice_letter(relay, reader, await self._outgoing.shown(notice), row["unsubscribe"])

    async def _is_one_too_many(self, mail: QueuedMail, most: int | None) -> bool:
        return most is not None and await queue.sent_lately(self._db, mail, self._clock()) >= most
