"""STARTTLS, TLS from the start and passwords, against a real SMTP server."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from service.mail.failures import Failure, failure_of, summary_of
from service.mail.relay import SMTP_FAILURES, read_relay
from tests.support.api import PASSWORD
from tests.support.mail import post_office, subjects

HOST = "127.0.0.2"  # Unlike 127.0.0.1, it is treated as another machine.
USER, SECRET = "club@example.org", "ĉ /?#%41@:+&<$'\"\\[]"

either_way = pytest.mark.parametrize("scheme", ["smtp", "smtps"])


class Gate:
    """Takes one password, encrypted or not, and notes how each one came."""

    def __init__(self):
        self.encrypted = []

    def __call__(self, server, session, envelope, mechanism, given):
        self.encrypted.append(server.transport.get_extra_info("ssl_object") is not None)
        is_right = (given.login.decode(), given.password.decode()) == (USER, SECRET)
        return AuthResult(success=is_right, handled=False)


@pytest.fixture
def gate():
    return Gate()


@pytest.fixture
async def office():
    async with post_office(HOST) as office:
        yield office


@pytest.fixture
def open_office(office, gate, tmp_path, monkeypatch):
    async def open_with(scheme, certified=HOST, trusted=True, days_left=1, **options):
        pem = tmp_path / "relay.pem"
        pem.write_bytes(self_signed(certified, days_left))
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(pem)
        tls = {"ssl" if scheme == "smtps" else "tls_context": context}
        await office.open(**tls, authenticator=gate, auth_require_tls=False, **options)

    return open_with


def self_signed(host, days_left):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Relay")
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(days=2), now + timedelta(days=days_left)
    ).add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(host))]), critical=False)
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return draft.sign(key, SHA256()).public_bytes(Encoding.PEM) + private


def settings(office, scheme, password=SECRET, query=""):
    signed_in = f"{scheme}://{quote(USER, safe='')}:{quote(password, safe='')}@"
    return office.settings | {"smtp_url": office.url.replace("smtp://", signed_in) + query}


async def send(chosen):
    async with read_relay(**chosen).client() as smtp:
        await smtp.sendmail(USER, ["ana@example.org"], b"Hello")
        return smtp.get_transport_info("ssl_object")


async def error_from(chosen):
    with pytest.raises(SMTP_FAILURES) as raised:
        await send(chosen)
    return failure_of(raised.value), summary_of(raised.value)


@either_way
@pytest.mark.parametrize("not_offered", ["PLAIN", "LOGIN"])
async def test_any_password_signs_in_and_only_after_encryption(
    office, open_office, gate, scheme, not_offered
):
    await open_office(scheme, auth_exclude_mechanism=[not_offered])
    await send(settings(office, scheme))
    assert (gate.encrypted, len(office.received)) == ([True], 1)


@either_way
async def test_mail_outlasts_a_wrong_password(office, open_office, start_server, clock, caplog, scheme):
    await open_office(scheme)
    server = await start_server(**settings(office, scheme, "a-wrong-guess"))
    ana = await server.sign_up("Ana")
    await ana.post("/me/mail", {"address": "ana@example.org", "password": PASSWORD})
    assert await office.collect(server) == []
    await server.stop()
    [told] = [record for record in caplog.records if record.name == "service.mail.sender"]
    assert (told.levelname, "535 5.7.8" in told.message, "guess" in told.message) == ("ERROR", True, False)
    clock.advance(5)
    mended = await start_server(**settings(office, scheme))
    assert subjects(await office.collect(mended)) == [("ana@example.org", "Confirm your address")]


@either_way
@pytest.mark.parametrize("flaw", [{"trusted": False}, {"certified": "127.0.0.3"}, {"days_left": -1}], ids=str)
async def test_a_server_with_a_bad_certificate_gets_no_password(office, open_office, gate, scheme, flaw):
    await open_office(scheme, **flaw)
    assert await error_from(settings(office, scheme)) == (Failure.RELAY, "SSLCertVerificationError")
    assert (gate.encrypted, office.received) == ([], [])


async def test_a_server_without_tls_gets_a_password_only_on_request(office, gate):
    await office.open(authenticator=gate, auth_require_tls=False)
    assert await error_from(settings(office, "smtp")) == (Failure.RELAY, "SMTPException")
    assert await error_from(settings(office, "smtps")) == (Failure.RELAY, "SSLError")
    assert gate.encrypted == []
    await send(settings(office, "smtp", query="?starttls=off"))
    assert gate.encrypted == [False]


async def test_with_no_password_starttls_is_used_if_it_is_offered(office, open_office):
    await open_office("smtp")
    assert await send(office.settings) is not None
