"""Gets a word list that is not shipped, and accepts it only if it has the hash that a game pinned."""

from dictionaries.word_file import LARGEST_FILE
from games.ruleset import Words
from service.client.remote import API, BadAnswer, Remote
from service.client.word_list import exact_words


async def download_words(remote: Remote, root: str, sha256: str) -> Words:
    url = f"{root}{API}/word-lists/{sha256}"
    words = exact_words(await remote.get(url, LARGEST_FILE), sha256)
    if words is None:
        raise BadAnswer(url, "the server gives other words than those that have this hash")
    return words
