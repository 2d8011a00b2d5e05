"""A witness's key and address, and how they are read from "KEY URL" as people paste it."""

import re
from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from yarl import URL

from dictionaries.rows import excerpt
from events.cosignatures import WitnessKey
from events.notes import PRIVATE, MalformedKey
from service.urls import url_with_host

MOST_WITNESSES = 16
FORM = 'a witness is given as "KEY URL": its key and its address, in one pair of quotes'

_WRAPPING = "\"'`\u2018\u2019\u201c\u201d<>,;\ufeff\u200b"
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f]*:[0-9a-f:.]+")
_ROUTE = re.compile(r"(/add-checkpoint|(?<=/witness)/key)?/*$")


class BadWitness(ValueError):
    """The text does not name a witness."""


class WitnessAt(Struct, frozen=True):
    key: WitnessKey
    url: str  # the prefix of its routes, with no slash at the end

    @classmethod
    def parse(cls, text: str) -> Self:
        words = _words(text)
        urls = [word for word in words if _is_url(word)]
        if any(word.startswith(PRIVATE) for word in words):
            raise BadWitness("this is a private key. Keep it secret, and give the witness's public key")
        if len(words) != 2 or len(urls) != 1:
            raise BadWitness(f"{FORM}. The address begins with https:// or http://")
        words.remove(urls[0])
        try:
            return cls(WitnessKey.parse(words[0]), _prefix(urls[0]))
        except MalformedKey as error:
            raise BadWitness(f"cannot use the key {excerpt(words[0])}: {error}") from None

    def __str__(self) -> str:
        return f"{self.key} {self.url}"


def read_witnesses(texts: Iterable[str]) -> tuple[WitnessAt, ...]:
    """Each text may hold several witnesses or half of one, since an environment variable comes in words."""
    words = [word for text in texts for word in _words(text)]
    pairs = (" ".join(words[at : at + 2]) for at in range(0, len(words), 2))
    witnesses = tuple(dict.fromkeys(map(WitnessAt.parse, pairs)))
    if len({each.key for each in witnesses}) < len(witnesses):
        raise BadWitness("one key is given with two addresses")
    if len(witnesses) > MOST_WITNESSES:
        raise BadWitness(f"at most {MOST_WITNESSES} witnesses can be given")
    return witnesses


def origin_of(url: str) -> str | None:
    """The scheme, host and port of a web address, in signs that have no meaning in a header. Or None."""
    parsed = url_with_host(url, "http", "https")
    return str(parsed.origin()) if parsed and _HOST.fullmatch(parsed.raw_host or "") else None


def _words(text: str) -> list[str]:
    """A key's name may hold a comma, so only one after an address parts two witnesses."""
    spaced = re.sub(r"(://[^\s,;]*)[,;]", r"\1 ", text)
    return [word for each in spaced.split() if (word := each.strip(_WRAPPING))]


def _is_url(word: str) -> bool:
    """A key's name may look like one, but then its id follows."""
    return "://" in word and not re.search(r"\+[0-9a-fA-F]{8}\+", word)


def _prefix(text: str) -> str:
    if (origin := origin_of(text)) is None:
        raise BadWitness(f"{excerpt(text)} is not a web address such as https://example.org/witness")
    url = URL(text)
    if url.user or url.password or url.query_string or url.fragment:
        raise BadWitness("a witness's address is public, and has no user, password, ? or #")
    return origin + _ROUTE.sub("", url.raw_path)
