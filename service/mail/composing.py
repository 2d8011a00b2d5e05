"""Turns a queued mail into a letter at the moment of sending, if there is still a reason for it."""

from events.store.database import Database
from events.store.streams import head_seqs
from projections.models import lobby, notices
from projections.notices import Notice, NoticeKind, reminders, wording_of
from service.accounts.links import Purpose, new_link
from service.clock import Clock
from service.log.follower import Follower
from service.mail import queue
from service.mail.letters import Letter, link_letter, notice_letter
from service.mail.queue import QueuedMail
from service.mail.relay import Relay
from service.notices.wording import show
from service.people.directory import Directory

RESETS_AN_HOUR = 3  # Anyone can ask for one.


class Unsettled(Exception):
    """The lobby is behind the game, or the sweep behind its deadline: a reminder might be wrong."""


class Composer:
    def __init__(
        self, relay: Relay, db: Database, directory: Directory, follower: Follower, clock: Clock
    ) -> None:
        self._relay = relay
        self._db = db
        self._directory = directory
        self._follower = follower
        self._clock = clock

    async def compose(self, mail: QueuedMail) -> Letter | None:
        db, relay, now = self._db, self._relay, self._clock()
        reader = await db.fetchrow(
            """SELECT name, address, pending, wanted, unsubscribe FROM addresses JOIN players ON id = player
               WHERE player = $1 AND NOT suspended""",
            mail.player,
        )
        if reader is None:
            return None
        to = reader["pending" if mail.kind == "confirm" else "address"]
        if to is None:
            return None
        if mail.kind == "confirm" or mail.kind == "reset":
            if await self._is_one_too_many(mail):
                return None
            token = await new_link(db, mail.player, mail.kind, to, now)
            return link_letter(relay, to, reader["name"], mail.kind, token)
        if mail.kind not in reader["wanted"]:
            return None
        notice = await (
            self._reminder(mail, mail.game) if mail.game else notices.find(db, mail.player, mail.id)
        )
        if notice is None or (not notice.by_operator and await self._is_one_too_many(mail)):
            return None
        [shown] = await show(db, self._directory, [notice])
        return notice_letter(relay, to, reader["name"], shown, reader["unsubscribe"])

    async def _is_one_too_many(self, mail: QueuedMail) -> bool:
        most = _most_an_hour(mail.kind)
        return most is not None and await queue.sent_lately(self._db, mail, self._clock()) >= most

    async def _reminder(self, mail: QueuedMail, game: str) -> Notice | None:
        head = (await head_seqs(self._db, [game])).get(game, 0)
        await self._follower.settle()
        row = (await lobby.find(self._db, [game])).get(game)
        if row is None or row.listing.seq < head:
            raise Unsettled
        if row.listing.deadline and row.listing.deadline <= self._clock():
            raise Unsettled
        return next((notice for notice in reminders(row.listing, mail.player) if notice.id == mail.id), None)


def _most_an_hour(kind: NoticeKind | Purpose) -> int | None:
    if kind == "confirm":
        return None  # These are limited when an address is given.
    return RESETS_AN_HOUR if kind == "reset" else wording_of(kind).mails_an_hour
