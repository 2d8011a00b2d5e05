"""A Postgres as a hosting company runs one, with TCP, TLS and passwords, and a PgBouncer to put before it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from service.postgres.accounts import hand_over, unprivileged_account
from service.postgres.layout import Layout
from tests.support.debian import unpack
from tests.support.postgres import place_cluster

PASSWORD = "hunter2"
ACCESS = """
    local   all all                 trust
    hostssl all holder 127.0.0.1/32 cert
    host    all all    127.0.0.1/32 scram-sha-256
"""
ROLES = f"ALTER ROLE vortejo PASSWORD '{PASSWORD}'; CREATE ROLE holder LOGIN"
# With the libraries that a small system lacks. They were renamed in Debian 13.
PGBOUNCER_PACKAGES = (
    ("pgbouncer", "libevent-2.1-7t64", "libcares2"),
    ("pgbouncer", "libevent-2.1-7", "libc-ares2"),
)


def certify(folder, name, key_password=None):
    """Writes NAME.crt, its key NAME.key, its authority's NAME.root, and NAME.crl, which revokes it."""
    key, signer = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    subject, issuer = (x509.Name.from_rfc4514_string(f"CN={it}") for it in (name, f"authority of {name}"))
    start, end = (datetime.now(UTC) + timedelta(days) for days in (-1, 1))
    signs_certificates = x509.KeyUsage(*[False] * 5, True, True, False, False)
    root = (
        x509.CertificateBuilder(issuer, issuer, signer.public_key(), 2, start, end)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(signs_certificates, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(signer.public_key()), critical=False)
    )
    draft = (
        x509.CertificateBuilder(issuer, subject, key.public_key(), 1, start, end)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False
        )
    )
    revoked = x509.RevokedCertificateBuilder(1, start).build()
    revoking = x509.CertificateRevocationListBuilder(issuer, start, end).add_revoked_certificate(revoked)
    pem = serialization.Encoding.PEM
    lock = (
        serialization.BestAvailableEncryption(key_password) if key_password else serialization.NoEncryption()
    )
    for suffix, unsigned in ("root", root), ("crt", draft), ("crl", revoking):
        (folder / f"{name}.{suffix}").write_bytes(unsigned.sign(signer, hashes.SHA256()).public_bytes(pem))
    (folder / f"{name}.key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))
    (folder / f"{name}.key").chmod(0o600)


class Hosted:
    """Its certificate is for `localhost`. The role `holder` logs in with one, whose key has a password."""

    def __init__(self, folder, port):
        self.folder = folder
        self.port = port

    def url(self, parameters="", *, host="localhost", account=f"vortejo:{PASSWORD}"):
        """In the parameters, FILES stands for the folder of the certificates."""
        query = parameters.replace("FILES", str(self.folder))
        return f"postgresql://{account}@{host}:{self.port}/vortejo?{query}"


@contextmanager
def hosted_postgres():
    with tempfile.TemporaryDirectory(prefix="vortejo-tests-") as name:
        folder, port = Path(name), _free_port()
        certify(folder, "localhost")
        certify(folder, "holder", b"sesame")
        (folder / "access").write_text(ACCESS)
        place_cluster(
            folder,
            fsync="off",
            listen_addresses="127.0.0.1",
            port=port,
            unix_socket_directories=folder,
            hba_file=folder / "access",
            ssl="on",
            ssl_cert_file=folder / "localhost.crt",
            ssl_key_file=folder / "localhost.key",
            ssl_ca_file=folder / "holder.root",
        )
        layout = Layout.of(folder)
        programs = layout.binaries()
        ready = [programs / "psql", "-X", "-h", folder, "-p", str(port), "-U", "vortejo", "-c", ROLES]
        with _serving(folder, [programs / "postgres", "-D", layout.cluster]) as process:
            _wait(process, lambda: subprocess.run(ready, capture_output=True).returncode == 0)
            yield Hosted(folder, port)


@contextmanager
def pgbouncer(hosted, **settings):
    """Yields its address, as a `Hosted` without TLS."""
    with tempfile.TemporaryDirectory(prefix="vortejo-tests-") as name:
        folder, port = Path(name), _free_port()
        (folder / "users").write_text(f'"vortejo" "{PASSWORD}"\n')
        lines = [
            f"[databases]\n* = host=127.0.0.1 port={hosted.port}",
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =",
            f"auth_type = scram-sha-256\nauth_file = {folder}/users",
            *(f"{setting} = {value}" for setting, value in settings.items()),
        ]
        (folder / "pgbouncer.ini").write_text("\n".join(lines))
        program = shutil.which("pgbouncer") or _copy_of_pgbouncer(folder)
        libraries = ":".join(map(str, folder.glob("usr/lib/*")))
        with _serving(folder, [program, "pgbouncer.ini"], LD_LIBRARY_PATH=libraries) as process:
            _wait(process, lambda: _listens(port))
            yield Hosted(folder, port)


def _copy_of_pgbouncer(folder):
    """PgBouncer refuses to run as root, and another account may be unable to reach our own copy."""
    kept = Path(sys.prefix) / "pgbouncer"
    if not (kept / "usr/sbin/pgbouncer").exists() and not any(unpack(kept, *it) for it in PGBOUNCER_PACKAGES):
        pytest.fail("Could not get PgBouncer with apt-get. Put it on PATH.")
    for part in ("usr/sbin", "usr/lib"):
        shutil.copytree(kept / part, folder / part)
    return folder / "usr/sbin/pgbouncer"


@contextmanager
def _serving(folder, command, **variables):
    account = unprivileged_account()
    hand_over(folder, account)
    who = {} if account.is_ours else {"user": account.uid, "group": account.gid}
    # A background job inherits 'ignore', and PgBouncer would keep it.
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=folder, env=os.environ | variables, **who) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGQUIT)  # Any gentler signal lets it wait for its clients.


def _wait(process, is_ready):
    while not is_ready():
        assert process.poll() is None
        time.sleep(0.05)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]
