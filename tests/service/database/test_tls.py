"""TLS and TCP, against a Postgres that listens on a port."""

import asyncio
import socket

import pytest
import uvloop

from service.database import open_untouched
from service.errors import Unusable
from tests.support.api import start_game
from tests.support.hosted import hosted_postgres

SYSTEM = "sslrootcert=system"
OWN_ROOT = "sslmode=verify-full&sslrootcert=FILES/localhost.root"


@pytest.fixture(scope="module")
def hosted():
    with hosted_postgres() as hosted:
        yield hosted


@pytest.fixture
def _trusted(hosted, monkeypatch):
    """OpenSSL takes the system's authorities from here."""
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.folder / "localhost.root"))


async def tls_of(url):
    async with open_untouched(url) as connection:
        return await connection.fetchval("SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


@pytest.mark.usefixtures("_trusted")
@pytest.mark.parametrize("root", [SYSTEM, f"{SYSTEM}&sslmode=verify-full", OWN_ROOT])
class TestVerifying:
    async def test_the_server_that_the_certificate_names_is_used(self, hosted, root):
        assert await tls_of(hosted.url(root)) == "TLSv1.3"
        assert await tls_of(hosted.url(f"{root}&ssl_max_protocol_version=TLSv1.2")) == "TLSv1.2"

    async def test_another_name_is_refused(self, hosted, root):
        with pytest.raises(Unusable, match=r"certificate is not valid for '127\.0\.0\.1'"):
            await tls_of(hosted.url(root, host="127.0.0.1"))

    async def test_a_revoked_certificate_is_refused(self, hosted, root):
        with pytest.raises(Unusable, match="certificate revoked"):
            await tls_of(hosted.url(f"{root}&sslcrl=FILES/localhost.crl"))

    async def test_a_role_logs_in_with_a_certificate(self, hosted, root):
        ours = "sslcert=FILES/holder.crt&sslkey=FILES/holder.key&sslpassword=sesame"
        assert await tls_of(hosted.url(f"{root}&{ours}", account="holder")) == "TLSv1.3"
        with pytest.raises(Unusable, match="requires a valid client certificate"):
            await tls_of(hosted.url(root, account="holder"))

    async def test_a_missing_file_is_named(self, hosted, root):
        with pytest.raises(Unusable, match=r"sslcert=\S+/lost.crt cannot be honoured"):
            await tls_of(hosted.url(f"{root}&sslcert=FILES/lost.crt"))

    @pytest.mark.parametrize(
        "files", ["sslcert=FILES/holder.crt&sslkey=FILES/holder.key&sslpassword=wrong", "sslcrl=FILES/access"]
    )
    async def test_so_is_one_that_cannot_be_understood(self, hosted, root, files):
        with pytest.raises(Unusable, match=f"{files.partition('=')[0]}.* Name files in PEM form"):
            await tls_of(hosted.url(f"{root}&{files}"))


async def test_a_certificate_that_the_system_does_not_trust_is_refused(hosted):
    with pytest.raises(Unusable, match="certificate verify failed") as refused:
        await tls_of(hosted.url(f"sslmode=verify-full&{SYSTEM}"))
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("parameters", "version"),
    [("", "TLSv1.3"), ("sslmode=disable", None), ("sslmode=require&channel_binding=prefer", "TLSv1.3")],
)
async def test_modes_that_verify_nothing(hosted, parameters, version):
    assert await tls_of(hosted.url(parameters)) == version


@pytest.mark.parametrize("place", ["localhost/vortejo?port={}", "/vortejo?hostaddr=127.0.0.1&port={}"])
async def test_the_address_among_the_parameters(hosted, place):
    assert await tls_of(f"postgresql://vortejo:hunter2@{place.format(hosted.port)}")


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="These options are Linux's")
@pytest.mark.parametrize("mode", ["disable", "require"])
def test_keepalives_reach_the_socket(hosted, mode):
    async def options(parameters):
        async with open_untouched(hosted.url(f"sslmode={mode}&{parameters}")) as connection:
            read = connection.raw_socket.getsockopt
            names = socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT, socket.TCP_USER_TIMEOUT
            return read(socket.SOL_SOCKET, socket.SO_KEEPALIVE), *(read(socket.IPPROTO_TCP, n) for n in names)

    asked = "keepalives_idle=31&keepalives_interval=7&keepalives_count=4&tcp_user_timeout=9000"
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:  # as every command has it
        assert runner.run(options(asked)) == (1, 31, 7, 4, 9000)
        assert runner.run(options("keepalives=0"))[0] == 0


@pytest.mark.usefixtures("_trusted")
async def test_a_game_is_played_and_read_from_a_replica_over_verified_tls(hosted, start_server):
    url = hosted.url(f"{SYSTEM}&channel_binding=prefer&connect_timeout=10&keepalives=1")
    server = await start_server(database_url=url, replica_url=url)
    table = await start_game(server)
    await table.surrender(0)
    assert (await server.site.replica.copy_of(table.id)).confirmed
