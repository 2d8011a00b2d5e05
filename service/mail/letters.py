"""Writes mail. No header holds a word that a player chose, apart from their checked address."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from msgspec import Struct

from events.instant import Instant, moment
from projections.notices import wording_of
from service.accounts.links import Purpose
from service.mail.relay import Relay
from service.notices.wording import ShownNotice

# At the usual width a long List-Unsubscribe would be folded into encoded words, which mail programs ignore.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")

_ASKED: dict[Purpose, tuple[str, str]] = {
    "confirm": ("Confirm your address", "To get mail about your games here, open this link within a day:"),
    "reset": ("Reset your password", "To choose a new password, open this link within an hour:"),
}


class Letter(Struct, frozen=True):
    to: str
    subject: str
    paragraphs: tuple[str, ...]
    unsubscribe: str | None = None  # the token


def notice_letter(relay: Relay, to: str, name: str, notice: ShownNotice, unsubscribe: str) -> Letter:
    about = f"{notice.ruleset.capitalize()}, {notice.game or notice.tournament}"
    subject = f"{wording_of(notice.kind).subject} ({about})"
    leave = f"To get no more mail like this: {relay.link('/unsubscribe#' + unsubscribe)}"
    return Letter(to, subject, (f"Hello {name},", notice.text, relay.link(notice.path), leave), unsubscribe)


def link_letter(relay: Relay, to: str, name: str, purpose: Purpose, token: str) -> Letter:
    subject, request = _ASKED[purpose]
    ignore = "If you did not ask for this, do nothing, and nothing will change."
    return Letter(to, subject, (f"Hello {name},", request, relay.link(f"/{purpose}#{token}"), ignore))


def trial_letter(relay: Relay, to: str) -> Letter:
    return Letter(to, "Test mail from Vortejo", ("Mail works. Its links will lead here:", relay.link("/")))


def as_bytes(relay: Relay, letter: Letter, key: str, at: Instant) -> bytes:
    """The same `key` gives the same Message-ID, so that a mail that is sent again is known for a copy."""
    message = EmailMessage(_POLICY)
    message["From"] = relay.sender
    message["To"] = letter.to
    message["Subject"] = letter.subject
    message["Date"] = format_datetime(moment(at))
    message["Message-ID"] = f"<{key}@{relay.sender.domain}>"
    message["Auto-Submitted"] = "auto-generated"
    if letter.unsubscribe:
        message["List-Unsubscribe"] = f"<{relay.link('/api/v1/unsubscribe/' + letter.unsubscribe)}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    text = "\n\n".join(" ".join(paragraph.split()) for paragraph in letter.paragraphs)
    message.set_content(text)
    return message.as_bytes()
