"""Turns a queued mail into a letter at the moment of sending, if there is still a reason for it."""

from events.store.database import Database
from events.store.streams import head_seqs
from projections.models import lobby, notices
from projections.notices import ABOUT_RESULTS, URGENT_ACTS, Notice, reminders, wording_of
from service.accounts.links import new_link
from service.clock import Clock
from service.log.follower import Follower
from service.mail import queue
from service.mail.letters import Letter, link_letter, notice_letter
from service.mail.queue import QueuedMail
from service.mail.relay import Relay
from service.notices.wording import ShownNotice, show
from service.people.directory import Directory

RESETS_AN_HOUR = 3  # Anyone can ask for one.


class Unsettled(Exception):
    """The lobby is behind the game, or the sweep behind its deadline: a mail might be wrong."""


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
               WHERE player = $1 AND (NOT suspended OR $2 = 'moderation')""",
            mail.player,
            mail.kind,
        )
        if reader is None:
            return None
        to = reader["pending" if mail.kind == "confirm" else "address"]
        if to is None:
            return None
        if mail.kind == "confirm" or mail.kind == "reset":
            # Confirmations are limited when an address is given.
            if mail.kind == "reset" and await self._is_one_too_many(mail, RESETS_AN_HOUR):
                return None
            token = await new_link(db, mail.player, mail.kind, to, now)
            return link_letter(relay, to, reader["name"], mail.kind, token)
        notice = await (
            self._reminder(mail, mail.game) if mail.game else notices.find(db, mail.player, mail.id)
        )
        if notice is None or not (notice.kind in reader["wanted"] or notice.act in URGENT_ACTS):
            return None
        most = wording_of(notice.kind, act=notice.act, news=notice.news).mails_an_hour
        if not notice.by_operator and await self._is_one_too_many(mail, most):
            return None
        return notice_letter(relay, to, reader["name"], await self._shown(notice), reader["unsubscribe"])

    async def _shown(self, notice: Notice) -> ShownNotice:
        names_winner = notice.kind in ABOUT_RESULTS
        if names_winner:
            await self._follower.settle()
        [shown] = await show(self._db, self._directory, [notice])
        if names_winner and shown.result is None:
            raise Unsettled
        return shown

    async def _is_one_too_many(self, mail: QueuedMail, most: int | None) -> bool:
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
