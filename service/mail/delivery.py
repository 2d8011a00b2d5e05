"""What became of a player's mail. Only the relay's answer is known: a later bounce never comes here."""

from typing import Literal, TypeAlias

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from service.mail.queue import QueuedMail

LinkState: TypeAlias = Literal["queued", "sent", "refused", "expired"]


async def note_refusal(db: Database, mail: QueuedMail) -> None:
    """Like `queue.close`, for a mail that the relay will never take."""
    await db.execute(
        "UPDATE mail SET due = NULL, refused = true WHERE player = $1 AND id = $2", mail.player, mail.id
    )


async def state_of_confirmation(db: Database, player: PlayerId, now: Instant) -> LinkState | None:
    """Of the link to the pending address, if there is one. A mail that was given up has no row."""
    state: LinkState | None = await db.fetchval(
        """SELECT CASE WHEN due IS NOT NULL THEN 'queued'
                       WHEN refused THEN 'refused'
                       WHEN (id IS NOT NULL OR confirmation IS NULL) AND EXISTS (
                           SELECT FROM account_links
                           WHERE player = $1 AND purpose = 'confirm' AND address = pending AND expires > $2)
                       THEN 'sent' ELSE 'expired' END
           FROM addresses LEFT JOIN mail ON (mail.player, id) = (addresses.player, confirmation)
           WHERE addresses.player = $1 AND pending IS NOT NULL""",
        player,
        now,
    )
    return state


async def was_last_refused(db: Database, player: PlayerId) -> bool:
    """Whether the relay refused the last mail to the confirmed address."""
    refused = await db.fetchval(
        """SELECT refused FROM mail JOIN addresses USING (player)
           WHERE player = $1 AND kind <> 'confirm' AND due IS NULL AND queued >= confirmed
           ORDER BY queued DESC, refused LIMIT 1""",
        player,
    )
    return bool(refused)
