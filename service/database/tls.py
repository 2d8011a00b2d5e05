"""Adds to asyncpg's TLS what it lacks: `sslrootcert=system`, and the name of a file that will not do."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from service.database.parameters import refusal

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


def system_trust(given: dict[str, str]) -> ssl.SSLContext | None:
    """None where asyncpg can make the context. Given ours, it disregards every parameter of TLS."""
    mode = given.get("sslmode", "verify-full")
    if given.get("sslrootcert") != "system" or mode in ("disable", "allow", "prefer"):  # These check nothing.
        return None
    if mode != "verify-full":
        # Anyone can get a certificate that the system trusts, so only the name in it proves something.
        raise refusal(f"sslmode={mode} with sslrootcert=system", "Write sslmode=verify-full.")
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in given:
        context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
    if "sslcrl" in given:
        context.load_verify_locations(given["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if least := _version(given, "ssl_min_protocol_version"):
        context.minimum_version = least
    if most := _version(given, "ssl_max_protocol_version"):
        context.maximum_version = most
    return context


@contextmanager
def naming_bad_files(given: dict[str, str]) -> Iterator[None]:
    """OpenSSL's errors do not say which file they are about."""
    files = {name: given[name] for name in _FILES if given.get(name, "system") != "system"}
    try:
        yield
    except (FileNotFoundError, PermissionError):
        for name, file in files.items():
            if not os.access(file, os.R_OK):
                raise refusal(f"{name}={file}", "Name a file that this account can read.") from None
        raise
    except ssl.SSLError as error:
        if files and ("PEM lib" in str(error) or error.library == "X509"):
            remedy = "Name files in PEM form, with the certificate's own key and its sslpassword."
            raise refusal(" or ".join(files), remedy) from error
        raise


def _version(given: dict[str, str], parameter: str) -> ssl.TLSVersion | None:
    if parameter not in given:
        return None
    try:
        return ssl.TLSVersion[given[parameter].replace(".", "_")]
    except KeyError:
        raise refusal(parameter, "Write TLSv1.2 or TLSv1.3.") from None
