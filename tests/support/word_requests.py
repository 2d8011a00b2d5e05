"""Asks for words and answers, and finds a play that no list has."""

from itertools import permutations
from urllib.parse import quote

from dictionaries.shipped import shipped_words
from events.game import LaidTile
from games.rulesets import rules_of


def made_up_play(game, length=5):
    """A first move for the mover, across from the first star: its word and its tiles."""
    listed = shipped_words(game.terms.dictionary.hash)
    letters = [tile for tile in game.racks[game.to_move] if tile != "?"]
    word = next(it for it in map("".join, permutations(letters, length)) if it.lower() not in listed)
    rules = rules_of(game)
    squares = rules.line(game.terms.options, "across").walk(rules.profile.board.stars[0])
    return word, tuple(LaidTile(square, letter) for square, letter in zip(squares, word, strict=False))


async def ask(player, table, word):
    return await player.send("POST", f"{table.path}/words", {"word": word})


async def answer(player, table, word, verb="allow", **body):
    return await player.send("POST", f"{table.path}/words/{quote(word)}/{verb}", body or None)


async def requests_seen(player, table):
    found = (await player.get(f"{table.path}/words"))["requests"]
    return [(each["word"], each["status"], each["awaits_you"]) for each in found]
