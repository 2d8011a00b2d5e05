"""Turns a queued push into a message at the moment of sending, if there is still a reason for it."""

from typing import Literal

from msgspec import Struct

from events.instant import DAY, MINUTE, Instant, later, seconds_between
from events.store.database import Database
from projections.notices import TOPIC_MARK, Notice
from service.clock import Clock
from service.log.follower import Follower
from service.notices.languages import language_of
from service.notices.outgoing import Outgoing
from service.notices.pacing import most_an_hour
from service.notices.translating import shortened, translated
from service.notices.wording import ShownNotice
from service.people.directory import Directory
from service.play.lists import turns_and_invitations
from service.push import queue
from service.push.leases import Lease
from service.push.queue import QueuedPush

APP_NAME = "Vortejo"
# In characters, of up to six bytes each in JSON. A push service need take no more than 3,993 bytes.
LONGEST_TEXT = 500
NEWS_SECONDS = 3 * DAY
TRIAL_SECONDS = 5 * MINUTE
LONGEST_SECONDS = 28 * DAY  # that every push service keeps a push


class Payload(Struct, frozen=True):
    """What `web/worker/push.js` shows."""

    title: str
    body: str
    language: str
    path: str
    tag: str  # A later push with the same one takes its place.
    at: Instant
    waiting: int  # games that wait for the reader to move or to join


class Message(Struct, frozen=True):
    payload: Payload
    seconds: int  # for which it is worth delivering
    urgency: Literal["normal", "high"]


class Composer:
    def __init__(self, db: Database, directory: Directory, follower: Follower, clock: Clock) -> None:
        self._db = db
        self._outgoing = Outgoing(db, directory, follower, clock)
        self._follower = follower
        self._clock = clock

    async def compose(self, push: QueuedPush, lease: Lease) -> Message | None:
        """Raises `Unsettled` if it is too early to tell."""
        if self._clock() > later(push.queued, queue.TRYING_SECONDS):
            return None
        language = await language_of(self._db, lease.player)
        if push.kind == "trial":
            text = language.phrases("notices/translating")("trial")
            waiting = await self._waiting(lease)
            payload = Payload(APP_NAME, text, language.tag, "/account", push.kind, push.queued, waiting)
            return Message(payload, TRIAL_SECONDS, "high")
        found = await self._outgoing.find(lease.player, push.id, push.game)
        if found is None or not await self._is_wanted(found, push, lease):
            return None
        notice = await self._outgoing.shown(found)
        words = translated(notice, language)
        title, text = words.ruleset or APP_NAME, shortened(words.text, LONGEST_TEXT)
        waiting = await self._waiting(lease)
        payload = Payload(title, text, language.tag, notice.page, _tag(notice), notice.at, waiting)
        if notice.reminder and notice.deadline:
            left = int(seconds_between(self._clock(), notice.deadline))
            return Message(payload, min(max(left, 0), LONGEST_SECONDS), "high")
        return Message(payload, NEWS_SECONDS, "high" if notice.kind == "invited" else "normal")

    async def _is_wanted(self, notice: Notice, push: QueuedPush, lease: Lease) -> bool:
        """A first key's notice says that there is nothing to do, which is not worth a phone's buzz."""
        if notice.kind not in lease.wanted or notice.first_key:
            return False
        if lease.suspended and notice.kind != "moderation":
            return False
        if await self._db.fetchval(
            "SELECT true FROM notices_read WHERE player = $1 AND id = $2", lease.player, notice.id
        ):
            return False
        most = most_an_hour(notice)
        return most is None or await queue.sent_lately(self._db, push, self._clock()) < most

    async def _waiting(self, lease: Lease) -> int:
        await self._follower.settle("lobby")
        return sum(map(len, await turns_and_invitations(self._db, lease.player)))


def _tag(notice: ShownNotice) -> str:
    """A game's invitation, turns and end each make the one before out of date. So does talk in one place."""
    if notice.reminder or notice.kind in ("invited", "game_over"):
        return f"game-{notice.game}"
    if notice.kind in ("message", "announcement"):
        return f"{notice.kind}-{notice.game or notice.tournament or notice.league}"
    return notice.id.partition(TOPIC_MARK)[0]
