"""Sorts the parameters of a database URL: those that libpq knows and asyncpg does not.

asyncpg sends whatever it does not know to Postgres as a setting, and Postgres then refuses to connect.
"""

import re
from urllib.parse import parse_qsl

from asyncpg import ClientConfigurationError

_VERIFY = "use sslmode=verify-full with sslrootcert, which proves who the server is"
_PASSWORD = "Leave it out, and log in with a password or with sslcert."

# Each with the values that ask for nothing that asyncpg lacks, and what to write for any other.
_LIMITED: dict[str, tuple[tuple[str, ...], str]] = {
    "channel_binding": (("prefer", "disable"), f"Write channel_binding=prefer, and {_VERIFY}."),
    "gssdelegation": (("0",), "Write gssdelegation=0."),
    "gssencmode": (("prefer", "disable"), "Write gssencmode=disable, and encrypt with sslmode=verify-full."),
    "max_protocol_version": (("3.0", "3.2", "latest"), "Write max_protocol_version=3.0."),
    "min_protocol_version": (("3.0",), "Write min_protocol_version=3.0."),
    "oauth_client_id": ((), _PASSWORD),
    "oauth_client_secret": ((), _PASSWORD),
    "oauth_issuer": ((), _PASSWORD),
    "oauth_scope": ((), _PASSWORD),
    "replication": (("0", "off", "false", "no"), "Leave it out: Vortejo needs an ordinary connection."),
    "require_auth": ((), f"Leave it out, and {_VERIFY}."),
    "requirepeer": ((), "Leave it out, and keep the socket in a folder that only Postgres can write to."),
    "scram_client_key": ((), _PASSWORD),
    "scram_server_key": ((), _PASSWORD),
    "sslcertmode": (("allow",), "Write sslcertmode=allow, with sslcert if the server wants a certificate."),
    "sslcrldir": ((), "Join the folder's lists into one file, and write sslcrl=FILE."),
    "sslkeylogfile": ((), "Leave it out, and set the variable SSLKEYLOGFILE."),
    "sslsni": (("1",), "Write sslsni=1, or give the host as an address, which is never sent."),
}
# Vortejo speaks UTF-8 and always has a name, and no Postgres that it runs on compresses TLS.
_WITHOUT_EFFECT = ("client_encoding", "fallback_application_name", "sslcompression")
_REQUIRING_TLS = (("ssl", "true"), ("requiressl", "1"))  # older spellings of sslmode=require


def read_parameters(query: str) -> dict[str, str]:
    """All that have an effect. One that cannot have it is refused."""
    given: dict[str, str] = {}
    for name, value in parse_qsl(query.removesuffix("&"), strict_parsing=True):
        if name in _LIMITED:
            harmless, remedy = _LIMITED[name]
            if value.lower() not in harmless:
                raise refusal(f"{name}={value}" if harmless else name, remedy)
        elif (name, value) in _REQUIRING_TLS:
            given.setdefault("sslmode", "require")
        elif name not in (*_WITHOUT_EFFECT, "requiressl"):
            given[name] = value
    return given


def take_number(given: dict[str, str], name: str, default: int = 0) -> int:
    value = given.pop(name, str(default))
    if not re.fullmatch(r"\s*-?[0-9]{1,10}\s*", value) or int(value) >= 2**31:
        raise refusal(name, "Write a whole number below 2147483648.")
    return int(value)


def refusal(parameter: str, remedy: str) -> ClientConfigurationError:
    return ClientConfigurationError(f"{parameter} cannot be honoured. {remedy}")
