"""Gets a word list that is not shipped, and accepts it only if it has the hash that a game pinned."""

from dictionaries.word_file import LARGEST_FILE
from games.ruleset import Words
from service.client.remote import API, BadAnswer, Remote
from service.client.word_list import ListedWords, exact_words


async def download_words(remote: Remote, root: str, sha256: str) -> Words:
    return ListedWords(await download_lines(remote, root, sha256))


async def download_lines(remote: Remote, root: str, sha256: str) -> bytes:
    url = f"{root}{API}/word-lists/{sha256}"
    lines = await remote.get(url, LARGEST_FILE)
    if exact_words(lines, sha256) is None:
        raise BadAnswer(url, "the server gives other words than those that have this hash")
    return lines
