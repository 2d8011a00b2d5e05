"""What an operator or an auditor gives as options. Each line of the input is tried, and nothing connects."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from benchmarks.fuzz.inputs import argument
from projections.record import Record
from projections.verify import parse_record
from service.cli.known_keys import read_signers, read_witness_keys
from service.database.connecting import explained
from service.database.url import DatabaseUrl
from service.errors import Unusable
from service.mail.relay import read_relay
from service.push.endpoints import public_origin, read_push_service

SMTP_URL, SENDER, PUBLIC_URL = "smtp://mail.example.org", "club@example.org", "https://example.org"


def database_url(data: bytes) -> None:
    for line in _lines(data):
        with suppress(Unusable), explained(line):
            assert DatabaseUrl(line).hosts_in_turn()


def addresses(data: bytes) -> None:
    for line in _lines(data):
        for given in (line, SENDER, PUBLIC_URL), (SMTP_URL, line, PUBLIC_URL), (SMTP_URL, SENDER, line):
            with suppress(Unusable):
                read_relay(*given)
        with suppress(ValueError):
            origin = read_push_service(line)
            assert read_push_service(origin) == origin
        public_origin(line)


def known_keys(data: bytes) -> None:
    for line in _lines(data):
        with suppress(Unusable):
            read_witness_keys([line])
        with suppress(Unusable):
            read_signers([line], _signed_record())


def _lines(data: bytes) -> list[str]:
    """No argument can hold a NUL."""
    return argument(data).replace("\0", "").split("\n")


@cache
def _signed_record() -> Record:
    return parse_record(Path(__file__).with_name("samples").joinpath("record-signed.json").read_text("utf-8"))
