"""The Content-Security-Policies of the client's pages."""

from collections.abc import Iterable

from service.witness_client.address import origin_of

_OF_EVERY_PAGE = (
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
)


def page_policy(reachable: Iterable[str]) -> str:
    """Scripts may also send to the origins of these URLs, such as witnesses'. Any other text is left out."""
    own = (f"{kind}-src 'self'" for kind in ("script", "style", "img", "manifest"))
    connections = " ".join(("connect-src 'self'", *_origins(reachable)))
    return "; ".join((*_OF_EVERY_PAGE, *own, connections, "frame-ancestors 'none'"))


def embed_policy(addresses: Iterable[str]) -> str:
    """Any site may frame this page. Its sandbox keeps it from the visitor's token, keys and worker.

    In a sandbox, WebKit takes `'self'` to mean nobody. So the server's own `addresses` are named too.
    """
    origins = _origins(addresses)
    sources = " ".join(("'self'", *origins))
    own = (f"{kind}-src {sources}" for kind in ("script", "style", "img"))
    connections = " ".join(("connect-src", sources, *(it.replace("http", "ws", 1) for it in origins)))
    sandbox = "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox"
    return "; ".join((*_OF_EVERY_PAGE, *own, connections, sandbox))


def _origins(urls: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(origin_of, urls))))
