"""Turns a queued mail into a letter at the moment of sending, if there is still a reason for it."""

from events.instant import later
from events.store.streams import head_seqs
from projections.models import lobby, notices
from projections.notices import Notice, reminders
from service.accounts.links import new_link
from service.notices import outbox
from service.notices.letters import Letter, link_letter, notice_letter
from service.notices.outbox import Mail
from service.notices.relay import Relay
from service.notices.wording import show
from service.site import Site

# Others can cause these at will.
MOST_AN_HOUR = {"reset": 3, "invited": 10, "tournament_invited": 10}


class Unsettled(Exception):
    """The lobby is behind the game, so it cannot say whose turn it is."""


async def draft(site: Site, relay: Relay, mail: Mail) -> Letter | None:
    db, now = site.pool, site.clock()
    reader = await db.fetchrow(
        """SELECT name, address, pending, wanted, unsubscribe FROM addresses JOIN players ON id = player
           WHERE player = $1 AND NOT suspended""",
        mail.player,
    )
    if reader is None or now > later(mail.queued, outbox.TRYING_SECONDS):
        return None
    to = reader["pending" if mail.kind == "confirm" else "address"]
    most = MOST_AN_HOUR.get(mail.kind)
    if to is None or (most and await outbox.sent_lately(db, mail, now) >= most):
        return None
    if mail.kind == "confirm" or mail.kind == "reset":
        token = await new_link(db, mail.player, mail.kind, to, now)
        return link_letter(relay, to, reader["name"], mail.kind, token)
    if mail.kind not in reader["wanted"]:
        return None
    notice = await (_reminder(site, mail, mail.game) if mail.game else notices.find(db, mail.player, mail.id))
    if notice is None:
        return None
    [shown] = await show(site, [notice])
    return notice_letter(relay, to, reader["name"], shown, reader["unsubscribe"])


async def _reminder(site: Site, mail: Mail, game: str) -> Notice | None:
    head = (await head_seqs(site.pool, [game])).get(game, 0)
    await site.follower.settle()
    row = (await lobby.find(site.pool, [game])).get(game)
    if row is None or row.listing.seq < head:
        raise Unsettled
    return next((notice for notice in reminders(row.listing, mail.player) if notice.id == mail.id), None)
