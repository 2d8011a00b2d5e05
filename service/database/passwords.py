"""Keeps the secrets of a URL out of messages."""

import re

_NAME = r"(?:password|oauth_client_secret|scram_client_key|scram_server_key)"


def without_password(text: str) -> str:
    """Any text, in which a well-formed URL may stand."""
    return re.sub(r"(://[^:/@]*:).*@", r"\1***@", re.sub(rf"({_NAME}=)[^&\s]*", r"\1***", text))


def shown(url: str) -> str:
    """What was given as a URL, however malformed. Nothing is shown after a secret that may hold any sign."""
    start, *secret = re.split(rf"(?i)((?:^|[?&;\s])(?:ssl)?{_NAME}\s*=)", url, maxsplit=1)
    start = re.sub(r"(?s)^((?:[\w+]+://)?+[^:]*:).*@", r"\1***@", start)
    return f"{start}{secret[0]}***" if secret else start
