"""Lists the hosts of a database URL, whether they stand before the path or among the parameters."""

import re
from itertools import cycle
from urllib.parse import quote

from service.database.parameters import refusal


def take_hosts(before_path: str, given: dict[str, str]) -> list[str]:
    """Each as HOST or HOST:PORT. An empty one leaves the choice to a service file or the environment."""
    named, address, ports = given.pop("host", ""), given.pop("hostaddr", ""), given.pop("port", "")
    places = [_split(place) for place in before_path.split(",")]
    first_host, first_port = places[0]
    if address and (named or first_host):
        raise refusal("hostaddr beside a host", "Write only one: the name, if sslmode is verify-full.")
    if len(places) == 1 and not first_host:
        ports = first_port or ports
        if not (named or address):
            given["port"] = ports
            return [""]
        places = [_split(_spelled(host)) for host in (named or address).split(",")]
    if any(host.startswith("%40") for host, _ in places):
        raise refusal("host=@NAME, an abstract socket,", "Write the folder of an ordinary socket.")
    return [
        f"{host}:{own or port}".removesuffix(":")
        for (host, own), port in zip(places, cycle(ports.split(",")))
    ]


def without_brackets(host: str) -> str:
    """An IPv6 address with its colons escaped instead, so that it can stand in a list for `urlsplit`."""
    return re.sub(r"^\[(.*)\]", lambda found: found[1].replace(":", "%3A"), host)


def _split(place: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.*):([0-9]*)", place)
    return (found[1], found[2]) if found else (place, "")


def _spelled(host: str) -> str:
    """As it would be written before the path."""
    if host.startswith("/"):
        return quote(host, safe="")
    bare_ipv6 = host.count(":") > 1 and not host.startswith("[")
    return quote(f"[{host}]" if bare_ipv6 else host, safe="[]:")
