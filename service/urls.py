"""Reads a URL that someone has typed or sent."""

from yarl import URL


def url_with_host(text: str, *schemes: str) -> URL | None:
    """None unless it has one of these schemes and a host, and its port is not 0."""
    try:
        url = URL(text)
        is_whole = url.scheme in schemes and url.host and url.explicit_port != 0
        # yarl drops the brackets around a host that is no IPv6 address, and then reads it otherwise.
        return url if is_whole and url.origin().raw_host == url.raw_host else None
    except (ValueError, IndexError):  # yarl raises the second for some empty hosts.
        return None
