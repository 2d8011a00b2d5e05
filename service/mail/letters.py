"""Writes mail in its reader's language. A name in a subject stays text, whatever it holds."""

from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from msgspec import Struct

from events.instant import Instant, moment
from projections.notices import URGENT_ACTS
from service.accounts.links import Purpose, marked_as_mailed
from service.mail.relay import Relay
from service.notices.catalogues import ENGLISH, Language
from service.notices.translating import shortened, translated
from service.notices.wording import ShownNotice

LONGEST_LINE = 998  # RFC 5322
LONGEST_ENCODED_LINE = 76  # RFC 2045 and RFC 2047
LONGEST_HEADLINE = 160

# Headers are set raw, since the policy would fold a long List-Unsubscribe into encoded words, which mail
# programs ignore, and would drop the quotes from a long name.
_POLICY = SMTP.clone(max_line_length=LONGEST_ENCODED_LINE, refold_source="none")


class Reader(Struct, frozen=True):
    address: str
    name: str
    language: Language


class Letter(Struct, frozen=True):
    to: str
    subject: str
    paragraphs: tuple[str, ...]
    unsubscribe: str | None = None  # the token
    language: str = ENGLISH


def notice_letter(relay: Relay, reader: Reader, notice: ShownNotice, unsubscribe: str) -> Letter:
    say, words = reader.language.phrases("mail/letters"), translated(notice, reader.language)
    subject = shortened(words.headline, LONGEST_HEADLINE) + (f" ({words.ruleset})" if words.ruleset else "")
    if notice.act in URGENT_ACTS:
        return _letter(reader, subject, words.text)  # No choice stops it, so it offers none.
    leave = say("leave", link=relay.link(f"/unsubscribe#{unsubscribe}"))
    return _letter(
        reader, subject, words.text, relay.link(marked_as_mailed(notice.page)), leave, unsubscribe=unsubscribe
    )


def link_letter(relay: Relay, reader: Reader, purpose: Purpose, token: str) -> Letter:
    say, link = reader.language.phrases("mail/letters"), relay.link(f"/{purpose}#{token}")
    return _letter(reader, say(f"{purpose}.subject"), say(f"{purpose}.request"), link, say("ignore"))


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
    message.set_raw("Content-Language", letter.language)
    return message.as_bytes()


def _letter(reader: Reader, subject: str, *paragraphs: str, unsubscribe: str | None = None) -> Letter:
    greeting = reader.language.phrases("mail/letters")("hello", name=reader.name)
    return Letter(reader.address, subject, (greeting, *paragraphs), unsubscribe, reader.language.tag)


def _from(sender: Address) -> str:
    if sender.display_name.isascii():
        return _folded("From", str(sender))
    return f"{_folded('From', sender.display_name)}\n <{sender.addr_spec}>"


def _folded(name: str, value: str) -> str:
    """Text that could be taken for an encoded word is itself encoded, so that it reads as it was written."""
    is_plain = value.isascii() and value.isprintable() and "=?" not in value
    return Header(
        value, None if is_plain else "utf-8", header_name=name, maxlinelen=LONGEST_ENCODED_LINE
    ).encode()
