"""Where a push may go. Addresses off this machine are only ever judged, and never connected to."""

import asyncio
import socket

import pytest

from service.push.courier import Answer, Courier, Outcome
from service.push.endpoints import BadPushAddress, is_public_address, read_push_service, service_of
from tests.support.servers import START


@pytest.mark.parametrize(
    ("endpoint", "origin"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B_c-d", "https://fcm.googleapis.com"),
        (
            "https://updates.push.services.mozilla.com/wpush/v2/gA==",
            "https://updates.push.services.mozilla.com",
        ),
        ("https://Web.Push.Apple.com:443/QA", "https://web.push.apple.com"),
        ("https://wns2-par02p.notify.windows.com/w/?token=B%2b%3d", "https://wns2-par02p.notify.windows.com"),
    ],
)
def test_the_browsers_own_services_are_admitted(endpoint, origin):
    assert service_of(endpoint, ()) == origin


def test_no_other_form_of_address_is_admitted():
    endpoints = """
        http://example.org/ ftp://example.org/ //example.org/ https:example.org https:///a https://
        https://example.org:8443/ https://example.org:0/ https://example.org:x/ https://example.org/#a
        https://a@example.org/ https://a:b@example.org/ https://example.org\\@localhost/ https://ĉ.org/
        https://localhost/ https://localhost./ https://a.localhost/ https://db/ https://db.internal/
        https://127.0.0.1/ https://127.1/ https://0x7f.0x1/ https://2130706433/ https://[::1]/ https://[::1/
        https://10.0.0.1/ https://example.org%00.org/ https://a..org/ https://[]@
    """
    for endpoint in (*endpoints.split(), "", "https://example.org/a\r\nB: c", "https://example.org/ a"):
        with pytest.raises(BadPushAddress):
            service_of(endpoint, ())


def test_trust_in_a_service_reaches_no_other_port_or_scheme():
    trusted = [read_push_service(" http://127.0.0.1:9000/")]
    assert service_of("http://127.0.0.1:9000/a", trusted) == "http://127.0.0.1:9000"
    for endpoint in "http://127.0.0.1:9001/a", "https://127.0.0.1:9000/a", "http://a@127.0.0.1:9000/a":
        with pytest.raises(BadPushAddress):
            service_of(endpoint, trusted)
    with pytest.raises(ValueError, match="give only a scheme"):
        read_push_service("https://push.lan/path")


def test_only_addresses_of_the_public_internet_count_as_public():
    public = "17.188.143.1 142.250.1.1 2a00:1450:4009::200a 64:ff9b::8efa:101"
    others = """
        0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.0.0.100 192.168.1.1 198.18.0.1
        224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
        2002:7f00:1:: 2001::1 fc00::1 fe80::1%eth0 fec0::1 ff0e::1
    """
    assert [*filter(is_public_address, f"{public} {others}".split())] == public.split()


async def test_a_public_name_that_leads_to_this_machine_is_not_connected_to():
    def look_up(host, port, family, kind):
        return [(socket.AF_INET, kind, 0, "", ("127.0.0.1", port))]

    connections = []

    def note(reader, writer):
        connections.append(writer)
        writer.close()

    async with await asyncio.start_server(note, "127.0.0.1") as listener:
        origin = f"https://push.example.org:{listener.sockets[0].getsockname()[1]}"
        wary, trusting = Courier((), look_up), Courier([origin], look_up)
        assert await wary.post(origin, {}, b"", START) == Answer(Outcome.PASSING, "NotPublic")
        assert connections == []
        await trusting.post(origin, {}, b"", START)
        assert len(connections) == 1
        await asyncio.gather(wary.close(), trusting.close())
