"""Reads the operator's settings for mail, and connects to the SMTP server that they name."""

from email.headerregistry import Address
from email.utils import parseaddr

import aiosmtplib
from msgspec import Struct
from yarl import URL

from service.errors import Unusable
from service.loopback import LOOPBACK
from service.mail.addresses import BadAddress, clean_address
from service.urls import url_with_host

SMTP_SECONDS = 20
SMTP_FAILURES = (aiosmtplib.SMTPException, OSError)

_STARTTLS = {"on": True, "off": False}


class Relay(Struct, frozen=True):
    smtp: URL
    sender: Address
    public_url: URL

    def link(self, path: str) -> str:
        return str(self.public_url).rstrip("/") + path

    @property
    def start_tls(self) -> bool | None:
        """None is "if it is offered". A password leaves this machine in the clear only if the URL says so."""
        if "starttls" in self.smtp.query:
            return _STARTTLS[self.smtp.query["starttls"]]
        if self.smtp.scheme == "smtps" or self.smtp.host in LOOPBACK:
            return False
        return True if self.smtp.password else None

    def client(self) -> aiosmtplib.SMTP:
        """It signs in as it connects."""
        usual_port = 465 if self.smtp.scheme == "smtps" else 587 if self.smtp.user else 25
        return aiosmtplib.SMTP(
            hostname=self.smtp.raw_host,
            port=self.smtp.explicit_port or usual_port,
            username=self.smtp.user,
            password=self.smtp.password,
            local_hostname=self.sender.domain,
            use_tls=self.smtp.scheme == "smtps",
            start_tls=self.start_tls,
            timeout=SMTP_SECONDS,
        )


def read_relay(smtp_url: str | None, mail_from: str | None, public_url: str | None) -> Relay | None:
    """None if there is to be no mail."""
    site = read_public_url(public_url) if public_url else None
    if not smtp_url:
        if mail_from:
            raise Unusable("--mail-from needs --smtp-url, the server through which to send.")
        return None
    smtp = _read_smtp_url(smtp_url)
    if not mail_from:
        raise Unusable("--smtp-url needs --mail-from, the sender of mail, such as vortejo@example.org.")
    if site is None:
        raise Unusable("--smtp-url needs --public-url, for the links in mail, such as https://example.org.")
    return Relay(smtp, _read_sender(mail_from), site)


def read_public_url(text: str) -> URL:
    url = _read_url(text, "http", "https")
    if url is None or url.user or url.query_string or url.fragment:
        raise Unusable(f"--public-url is {text!a}, and must be an address such as https://example.org.")
    return url


def _read_smtp_url(text: str) -> URL:
    """No message repeats the URL, which may hold a password."""
    url = _read_url(text, "smtp", "smtps")
    if url is None or url.path not in ("", "/") or url.fragment or bool(url.user) != bool(url.password):
        raise Unusable(
            "--smtp-url must be smtp://HOST or smtps://HOST, with USER:PASSWORD@ and :PORT if needed. "
            "In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
        )
    if url.query_string not in (("", "starttls=on", "starttls=off") if url.scheme == "smtp" else ("",)):
        raise Unusable("The only option of --smtp-url is ?starttls=on or ?starttls=off, after smtp://.")
    return url


def _read_url(text: str, *schemes: str) -> URL | None:
    url = url_with_host(text.strip(), *schemes)
    return url if url and text.strip().isprintable() and " " not in str(url) else None


def _read_sender(text: str) -> Address:
    try:
        if text.strip().isprintable() and "=?" not in text:
            return Address(parseaddr(text)[0] or "Vortejo", addr_spec=clean_address(text))
    except BadAddress:
        pass
    raise Unusable(
        f"--mail-from is {text!a}, and must be like club@example.org or 'Club <club@example.org>'."
    )
