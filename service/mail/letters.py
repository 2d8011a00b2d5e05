"""Writes mail. No header holds a word that a player chose, apart from their checked address."""

from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from msgspec import Struct

from events.instant import Instant, moment
from projections.notices import URGENT_ACTS, wording_of
from service.accounts.links import Purpose
from service.mail.relay import Relay
from service.notices.wording import ShownNotice

LONGEST_LINE = 998  # RFC 5322
LONGEST_ENCODED_LINE = 76  # RFC 2045 and RFC 2047

# Headers are set raw, since the policy would fold a long List-Unsubscribe into encoded words, which mail
# programs ignore, and would drop the quotes from a long name.
_POLICY = SMTP.clone(max_line_length=LONGEST_ENCODED_LINE, refold_source="none")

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
    subject = wording_of(notice.kind, first_key=notice.first_key, act=notice.act, news=notice.news).subject
    if notice.ruleset and (stream := notice.game or notice.tournament or notice.league):
        subject += f" ({notice.ruleset.capitalize()}, {stream})"
    news = f"Hello {name},", notice.present_text
    if notice.act in URGENT_ACTS:
        return Letter(to, subject, news)  # No choice stops it, so it offers none.
    leave = f"To get no more mail like this: {relay.link('/unsubscribe#' + unsubscribe)}"
    return Letter(to, subject, (*news, relay.link(notice.page), leave), unsubscribe)


def link_letter(relay: Relay, to: str, name: str, purpose: Purpose, token: str) -> Letter:
    subject, request = _ASKED[purpose]
    ignore = "If you did not ask for this, do nothing, and nothing will change."
    return Letter(to, subject, (f"Hello {name},", request, relay.link(f"/{purpose}#{token}"), ignore))


def trial_letter(relay: Relay, to: str) -> Letter:
    return Letter(to, "Test mail from Vortejo", ("Mail works. Its links will lead here:", relay.link("/")))


def as_bytes(relay: Relay, letter: Letter, key: str, at: Instant) -> bytes:
    """The same `key` gives the same Message-ID, so that a mail that is sent again is known for a copy."""
    message = EmailMessage(_POLICY)
    message.set_raw("From", _from(relay.sender))
    message.set_raw("To", letter.to)
    message.set_raw("Subject", _folded("Subject", letter.subject))
    message.set_raw("Date", format_datetime(moment(at)))
    message.set_raw("Message-ID", f"<{key}@{relay.sender.domain}>")
    message.set_raw("Auto-Submitted", "auto-generated")
    if letter.unsubscribe:
        message.set_raw("List-Unsubscribe", f"<{relay.link('/api/v1/unsubscribe/' + letter.unsubscribe)}>")
        message.set_raw("List-Unsubscribe-Post", "List-Unsubscribe=One-Click")
    lines = [" ".join(paragraph.split()) for paragraph in letter.paragraphs]
    is_plain = all(line.isascii() and line.isprintable() and len(line) <= LONGEST_LINE for line in lines)
    message.set_content("\n\n".join(lines), cte="7bit" if is_plain else "quoted-printable")
    return message.as_bytes()


def _from(sender: Address) -> str:
    if sender.display_name.isascii():
        return _folded("From", str(sender))
    return f"{_folded('From', sender.display_name)}\n <{sender.addr_spec}>"


def _folded(name: str, value: str) -> str:
    return Header(value, header_name=name, maxlinelen=LONGEST_ENCODED_LINE).encode()
