"""Says what a failure to send means, from the stage of the exchange and the server's answer."""

import re
from enum import Enum
from ssl import SSLError

from aiosmtplib import (
    SMTPDataError,
    SMTPRecipientRefused,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)


class Failure(Enum):
    DEAD_MAILBOX = "dead mailbox"
    MESSAGE_REFUSED = "message refused"
    RELAY = "relay"  # or its settings here: the operator must act
    PASSING = "passing"


_STATUS = re.compile(r"#?([245]\.\d{1,3}\.\d{1,3})(?![.\d])")  # RFC 3463

_FULL = {"5.2.2", "5.3.1", "5.4.5"}  # a mailbox, a disk or a route, which RFC 3463 calls transient
_TOO_LARGE = {"5.2.3", "5.3.4"}
_NO_MAILBOX = {"5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1"}
_VAGUE = {None, "5.0.0", "5.1.0", "5.2.0", "5.5.0"}
_NO_RIGHT_TO_SEND = {
    *("5.1.7", "5.1.8", "5.7.27", "5.7.60"),  # the sender's address
    *(f"5.7.{detail}" for detail in (8, 9, 10, 11, 13, 14)),  # signing in
    *(f"5.7.{detail}" for detail in range(20, 27)),  # DKIM, SPF and reverse DNS
}

_ADDRESS = re.compile(r"\S*@\S*")
_OF_THE_MAILBOX = re.compile(r"user|mailbox|recipient|address|account", re.IGNORECASE)
_OF_THE_SENDER = re.compile(
    r"sender|send ?as|from address|not verified|unverified|authenticat|dkim|dmarc|\bspf\b", re.IGNORECASE
)
_OF_A_LIMIT = re.compile(r"limit|quota|\bfull\b|paused|suspended|try again", re.IGNORECASE)
_OF_THE_SIZE = re.compile(r"size|large|\bbig\b|\blong\b|length", re.IGNORECASE)
_OF_A_POLICY = re.compile(
    r"\bfrom\b|relay|auth|client|helo|\bip\b|polic|denied|block|spam|listed", re.IGNORECASE
)


def failure_of(error: Exception) -> Failure:
    """A mail is given up only on a clear answer. In doubt it is kept, and the operator is told."""
    answer = _answer_in(error)
    if answer is None:
        is_tls = isinstance(error, SSLError) or isinstance(error.__cause__, SSLError)
        return Failure.PASSING if isinstance(error, OSError) and not is_tls else Failure.RELAY
    status = _status_of(answer)
    if answer.code // 100 == 4 or (status and status.startswith("4")) or status in _FULL:
        return Failure.PASSING
    words = _ADDRESS.sub("", answer.message)
    match answer:
        case SMTPSenderRefused() | SMTPRecipientRefused() | SMTPDataError() if status in _TOO_LARGE:
            return Failure.MESSAGE_REFUSED
        # Many servers put off refusing the sender until RCPT or DATA, and then give any code.
        case _ if status in _NO_RIGHT_TO_SEND or _OF_THE_SENDER.search(words):
            return Failure.RELAY
        case SMTPSenderRefused() if answer.code == 552 and status in _VAGUE:
            return Failure.MESSAGE_REFUSED
        case SMTPRecipientRefused() | SMTPDataError() if status in _NO_MAILBOX:
            return Failure.DEAD_MAILBOX
        case _ if _OF_A_LIMIT.search(words) and not _OF_THE_SIZE.search(words):
            return Failure.PASSING
        case SMTPRecipientRefused() if status in _VAGUE:
            return _vague_refusal_of_recipient(answer.code, words)
        case SMTPDataError() if answer.code // 10 == 55:  # 50x is about the protocol, 53x about signing in.
            return Failure.MESSAGE_REFUSED
        case _:
            return Failure.RELAY


def summary_of(error: Exception) -> str:
    """For the log, and so without the server's own words, which may quote an address."""
    if answer := _answer_in(error):
        return f"{type(answer).__name__} {answer.code} {_status_of(answer) or ''}".strip()
    return type(error.__cause__ if isinstance(error.__cause__, SSLError) else error).__name__


def _vague_refusal_of_recipient(code: int, words: str) -> Failure:
    if code == 552:  # RFC 5321, 4.5.3.1.10
        return Failure.PASSING
    is_mailbox = _OF_THE_MAILBOX.search(words) and not _OF_A_POLICY.search(words)
    return Failure.DEAD_MAILBOX if code in (550, 551, 553, 556) and is_mailbox else Failure.RELAY


def _answer_in(error: Exception) -> SMTPResponseException | None:
    if isinstance(error, SMTPRecipientsRefused):
        return error.recipients[0]
    return error if isinstance(error, SMTPResponseException) else None


def _status_of(answer: SMTPResponseException) -> str | None:
    found = _STATUS.match(answer.message)
    return found[1] if found else None
