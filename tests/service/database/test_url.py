"""The parameters of a database URL, as `psql` takes them and as hosts hand them out."""

import asyncio
import re
import socket
from urllib.parse import parse_qs, quote, urlsplit

import asyncpg
import pytest

from service.backup.key_rotation import rotate_key
from service.backup.save import back_up
from service.database import open_untouched
from service.database.url import DatabaseUrl
from service.errors import Unusable
from tests.support.api import start_game
from tests.support.commands import run_beside

HANDED_OUT = "&channel_binding=prefer&connect_timeout=10&keepalives=1&keepalives_idle=30&gssencmode=disable"
# Each parameter of libpq 18, with a value that can be honoured or else with what the refusal advises.
HONOURED = """
    application_name=club channel_binding=disable client_encoding=auto connect_timeout=0 dbname=vortejo
    fallback_application_name=club gssdelegation=0 gssencmode=prefer gsslib=gssapi keepalives=0
    keepalives_count=3 keepalives_idle=30 keepalives_interval=5 krbsrvname=postgres load_balance_hosts=random
    max_protocol_version=latest min_protocol_version=3.0 options=-c%20work_mem%3D8MB passfile=none password=p
    port=5432 replication=false requiressl=0 service=none ssl=true ssl_max_protocol_version=TLSv1.3
    ssl_min_protocol_version=TLSv1.2 sslcert=none sslcertmode=allow sslcompression=0 sslcrl=none sslkey=none
    sslmode=disable sslnegotiation=postgres sslpassword=p sslrootcert=system sslsni=1
    target_session_attrs=read-write tcp_user_timeout=9000 user=vortejo
""".split()  # noqa: SIM905
REFUSED = {
    "channel_binding=require": "Write channel_binding=prefer, and use sslmode=verify-full",
    "connect_timeout=soon": "Write a whole number",
    "gssdelegation=1": "Write gssdelegation=0",
    "gssencmode=require": "Write gssencmode=disable",
    "host=@abstract": "Write the folder",
    "hostaddr=127.0.0.1": "Write only one",
    "keepalives_count=128": "Write at most 127",
    "load_balance_hosts=yes": "Write disable or random",
    "min_protocol_version=3.2": "Write min_protocol_version=3.0",
    "oauth_client_id=me": "log in with a password",
    "oauth_client_secret=hunter2": "log in with a password",
    "oauth_issuer=them": "log in with a password",
    "oauth_scope=all": "log in with a password",
    "replication=database": "Leave it out",
    "require_auth=scram-sha-256": "use sslmode=verify-full",
    "requirepeer=postgres": "Leave it out",
    "scram_client_key=hunter2": "log in with a password",
    "scram_server_key=hunter2": "log in with a password",
    "sslcertmode=require": "Write sslcertmode=allow",
    "sslcrldir=lists": "write sslcrl=FILE",
    "sslkeylogfile=keys": "set the variable SSLKEYLOGFILE",
    "sslmode=require&sslrootcert=system": "Write sslmode=verify-full",
    "sslsni=0": "Write sslsni=1",
}


async def ask(url, query):
    async with open_untouched(url) as connection:
        return await connection.fetchval(query)


async def refusal(url):
    with pytest.raises(Unusable) as refused:
        await ask(url, "SELECT")
    return str(refused.value)


def folder_of(url):
    return parse_qs(urlsplit(url).query)["host"][0]


@pytest.mark.parametrize("parameter", HONOURED)
async def test_a_parameter_that_asyncpg_can_live_up_to_connects(cluster_url, parameter):
    assert await ask(f"{cluster_url}&{parameter}", "SELECT 'ĉu'") == "ĉu"


@pytest.mark.parametrize(("parameter", "advice"), REFUSED.items())
async def test_any_other_is_refused_by_name_with_advice(cluster_url, parameter, advice):
    message = await refusal(f"{cluster_url}&{parameter}")
    assert re.search(f": {parameter.partition('=')[0]}.* cannot be honoured. .*{advice}", message)
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "form",
    [
        "postgres://vortejo@{escaped}/vortejo",
        "postgresql://vortejo@{escaped}:5432/vortejo?",
        "postgresql://?host={folder}&user=vortejo&dbname=vortejo",
        "postgresql:///?host={folder}&user=vortejo&dbname=vortejo&",
        "postgresql://vortejo@:5432/vortejo?host={folder}&sslmode=",
        "postgresql://vortejo@/vortejo?host={folder}/none,{folder}&port=1,5432",
        # Only asyncpg takes these.
        "postgresql://vortejo@?host={folder}/.s.PGSQL.5432&database=vortejo",
        "postgresql://vortejo@/vortejo?host={folder}&search_path=public&tcp_user_timeout=10s",
        "postgresql://vortejo@/vortejo?host={folder}&options=-c+work_mem%3D8MB",
        "postgresql://vortejo@/vortejo?host={folder}&sslmode=prefer&sslrootcert=system",
        "postgresql://vortejo@/vortejo?host={folder}&target_session_attrs=standby",
    ],
)
async def test_every_way_to_write_the_address(cluster_url, form):
    folder = folder_of(cluster_url)
    url = form.format(folder=folder, escaped=quote(folder, safe=""))
    assert await ask(url, "SELECT current_database()") == "vortejo"


async def test_what_the_url_leaves_out_comes_from_a_service_file_or_the_environment(
    cluster_url, tmp_path, monkeypatch
):
    (tmp_path / "services").write_text(f"[club]\nhost={folder_of(cluster_url)}\ndbname=template1\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    monkeypatch.setenv("PGUSER", "vortejo")
    monkeypatch.setenv("PGHOST", str(tmp_path))
    assert await ask("postgresql://?service=club", "SELECT current_database()") == "template1"
    monkeypatch.setenv("PGHOST", folder_of(cluster_url))
    assert await ask("postgresql:///?dbname=postgres", "SELECT current_database()") == "postgres"


async def test_a_url_that_names_two_databases_stays_with_the_one_that_the_release_chose(cluster_url, caplog):
    assert await ask(f"{cluster_url}&dbname=postgres", "SELECT current_database()") == "vortejo"
    assert "has its dbname twice" in caplog.text


@pytest.mark.parametrize(
    ("url", "hosts"),
    [
        ("postgresql://u:a,b@one/db", ["one"]),
        ("postgresql://u:p@one:1,[::1]:2/db?sslmode=require", ["one:1", "[::1]:2"]),
        ("postgresql://one,two:2/db?port=1", ["one:1", "two:2"]),
        ("postgresql:///db?host=one,two&port=1,2", ["one:1", "two:2"]),
        ("postgresql:///db?host=one:1,/run/two", ["one:1", "%2Frun%2Ftwo"]),
        ("postgresql:///db?hostaddr=::1,127.0.0.1&port=1", ["[::1]:1", "127.0.0.1:1"]),
    ],
)
def test_the_hosts(url, hosts):
    assert DatabaseUrl(url).hosts == hosts


def test_hosts_are_shuffled_only_on_request():
    def orders(url):
        return {tuple(DatabaseUrl(url).hosts_in_turn()) for _ in range(60)}

    assert orders("postgresql://a,b/db") == {("a", "b")}
    assert orders("postgresql://a,b/db?load_balance_hosts=random") == {("a", "b"), ("b", "a")}


@pytest.mark.parametrize(
    "url",
    [
        "host=db user=me password=hunter2",
        "postgresql://me:hunter2@x@localhost/db",
        "postgresql://me:x/hunter2@localhost/db",
        "postgresql://me:x#hunter2@localhost/db",
        "postgresql:///db?password=x&hunter2",
        "me:hunter2@localhost/db",
    ],
)
async def test_what_is_no_url_is_refused_without_its_password(url):
    message = await refusal(url)
    assert "write it as postgresql://USER:PASSWORD@HOST:PORT/NAME" in message
    assert "hunter2" not in message


async def test_connect_timeout_replaces_our_own(tmp_path, cluster_url, monkeypatch):
    monkeypatch.setattr("service.database.url.CONNECT_SECONDS", 0)
    assert "did not answer in time" in await refusal(cluster_url)
    assert await ask(f"{cluster_url}&connect_timeout=60", "SELECT 1") == 1
    monkeypatch.setattr("service.database.url.CONNECT_SECONDS", 3600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=1"
        assert "did not answer in time" in await refusal(url)


async def test_a_server_with_a_name_of_its_own_still_holds_off_a_change_of_key(
    start_server, database_url, key_file
):
    named = f"{database_url}&application_name=club"
    server = await start_server(database_url=named)
    assert await server.site.pool.fetchval("SHOW application_name") == "club"
    with pytest.raises(Unusable, match="is using this database"):
        await rotate_key(database_url, key_file)
    await server.stop()
    assert await rotate_key(named, key_file)


async def test_a_server_and_its_replica_take_the_same_parameters(start_server, database_url):
    url = database_url + HANDED_OUT
    server = await start_server(database_url=url, replica_url=url)
    table = await start_game(server)
    await table.surrender(0)
    assert (await server.site.replica.copy_of(table.id)).confirmed
    with pytest.raises(Unusable, match="Write channel_binding=prefer"):
        await start_server(replica_url=f"{database_url}&channel_binding=require")


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("backup HERE/another", "another"),
        ("clocks extend --by 1h --reason storm", "Deadlines moved"),
        ("key rotate", "The new key"),
        ("players invite", "/sign-up#"),
        ("rebuild", "0 repaired"),
        ("restore HERE/backup", "empty database"),
        ("words list ours", "no dictionary"),
    ],
)
async def test_so_do_commands(server, database_url, key_file, tmp_path, command, outcome):
    def run(parameters):
        words = command.replace("HERE", str(tmp_path)).split()
        return run_beside(*words, "--key-file", key_file, "--database-url", database_url + parameters)

    await server.stop()
    await back_up(database_url, key_file, tmp_path / "backup")
    refused = await run("&channel_binding=require")
    assert refused.exit_code == 2
    assert "Write channel_binding=prefer" in refused.output
    assert outcome in (await run(HANDED_OUT)).output


async def test_an_ipv6_address_in_a_list_of_hosts_is_reached():
    reached = asyncio.Event()

    def hang_up(reader, writer):
        reached.set()
        writer.close()

    try:
        listener = await asyncio.start_server(hang_up, "::1", 0)
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    async with listener:
        port = listener.sockets[0].getsockname()[1]
        url = DatabaseUrl(f"postgresql://u:p@%2Fnowhere:1,[::1]:{port}/db?sslmode=disable")
        with pytest.raises((OSError, asyncpg.PostgresError)):
            await url.connect(url.hosts)
    assert reached.is_set()
