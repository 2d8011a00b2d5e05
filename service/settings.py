"""What an operator can choose about a server."""

from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Literal

from msgspec import Struct

from service.witness_client.address import WitnessAt

FORGIVEN_SECONDS = 60  # the `forgive_outages` of our commands, unless `serve` is told otherwise


class Settings(Struct, frozen=True, kw_only=True):
    database_url: str
    key_file: Path
    replica_url: str | None = None
    origin: str | None = None  # the key's name, for a new database
    limits: bool = True
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    public_url: str | None = None
    smtp_url: str | None = None
    mail_from: str | None = None
    sign_up: Literal["open", "invited"] = "open"
    # The seconds of the shortest outage whose time is given back. A program that passes `open_site` a
    # clock of its own must ask for this, since every jump of that clock looks like an outage.
    forgive_outages: int | None = None
    witnesses: tuple[WitnessAt, ...] = ()
    trusted_push_services: tuple[str, ...] = ()  # origins that need not be public or HTTPS

    @property
    def sends_mail(self) -> bool:
        return bool(self.smtp_url)
