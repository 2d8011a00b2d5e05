"""Gets a word list that is not shipped, and accepts it only if it has the hash that a game pinned."""

from dictionaries.word_file import LARGEST_FILE, MOST_ROWS
from events.canonical import digest
from service.client.remote import API, BadAnswer, Remote


def exact_words(data: bytes, sha256: str) -> frozenset[str] | None:
    """The words, if these are the very bytes that were hashed."""
    if digest(data) != sha256 or data.count(b"\n") > MOST_ROWS:
        return None
    return frozenset(filter(None, data.decode(errors="replace").split("\n")))


async def download_words(remote: Remote, root: str, sha256: str) -> frozenset[str]:
    url = f"{root}{API}/word-lists/{sha256}"
    words = exact_words(await remote.get(url, LARGEST_FILE), sha256)
    if words is None:
        raise BadAnswer(url, "the server gives other words than those that have this hash")
    return words
