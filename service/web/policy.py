"""The Content-Security-Policy of the client's pages."""

from collections.abc import Iterable

from service.witness_client.address import origin_of


def page_policy(reachable: Iterable[str]) -> str:
    """Scripts may also send to the origins of these URLs, such as witnesses'. Any other text is left out."""
    origins = dict.fromkeys(filter(None, map(origin_of, reachable)))
    return "; ".join(
        (
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "manifest-src 'self'",
            " ".join(("connect-src 'self'", *origins)),
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
        )
    )
