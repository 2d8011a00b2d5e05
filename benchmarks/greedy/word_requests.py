"""The attacks on the routes for asking for words, and on a dictionary's amendments."""

from collections.abc import Mapping, Sequence
from itertools import islice, product

from benchmarks.greedy.flood import Line
from benchmarks.greedy.gifts import games_in_play
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack, Prepare, ask, spread
from dictionaries.amendments import Change
from dictionaries.inflection import forms_of
from dictionaries.shipped import shipped
from games.allowed_words import MOST_ASKED
from games.commands import AllowWord
from service.lexicon import store_amendment
from service.site import Site
from service.word_requests.rows import store_request

GAMES = 300
WORDS = ["ZZ" + "".join(letters) for letters in islice(product("BCDFGHJKLM", repeat=4), GAMES * MOST_ASKED)]


async def _asked(site: Site, scene: Scene, count: int, *, is_long: bool = False) -> list[tuple[str, str]]:
    """Games and words, all different. The first player has asked for as many as they may."""
    games = await games_in_play(site, scene, count, is_long=is_long)
    terms, asked = (
        (await site.games.current(games[0])).state.terms,
        [*zip(games * MOST_ASKED, WORDS, strict=False)],
    )
    async with site.pool.acquire() as db, db.transaction():
        for game, word in asked:
            await store_request(db, game, terms, word, scene.own[0].id, site.clock())
    return asked


async def _long_game(site: Site, scene: Scene) -> tuple[str, str]:
    """Each word that was asked for in it has been allowed."""
    asked = await _asked(site, scene, 1, is_long=True)
    for game, word in asked:
        await site.referee.allow_word(game, AllowWord(word, scene.own[1].id), None)
    return asked[-1]


async def _asking(site: Site, scene: Scene) -> list[Line]:
    games = await games_in_play(site, scene, GAMES)
    return spread(
        ask(f"POST /games/{game}/words", who, {"word": WORDS[0]}) for game in games for who in scene.own[:2]
    )


def _answering(verb: str, by: int) -> Prepare:
    async def prepare(site: Site, scene: Scene) -> list[Line]:
        asked = await _asked(site, scene, GAMES)
        return spread(ask(f"POST /games/{game}/words/{word}/{verb}", scene.own[by]) for game, word in asked)

    return prepare


async def _repeats(site: Site, scene: Scene) -> list[Line]:
    game, word = await _long_game(site, scene)
    return spread([ask(f"POST /games/{game}/words/{word}/allow", scene.own[1])])


async def _listings(site: Site, scene: Scene) -> list[Line]:
    game, _ = await _long_game(site, scene)
    return spread(ask(f"GET /games/{game}/words", who) for who in scene.own)


async def look_ups_in_a_game(site: Site, scene: Scene) -> list[Line]:
    """Each joins the allowed words to the game's list."""
    game, word = await _long_game(site, scene)
    return spread(ask(f"GET /dictionaries/eo/words/{word}?game={game}", who) for who in scene.own)


async def _desk(site: Site, scene: Scene) -> list[Line]:
    await _asked(site, scene, GAMES)
    return spread([ask("GET /word-requests", scene.own[-1])])


async def _amendments(site: Site, scene: Scene) -> list[Line]:
    verbs = [f"{word.lower()}i" for word in WORDS[:500]]
    changes = [Change(word=verb, added=True, forms=forms_of(verb), gloss="to buzz " * 30) for verb in verbs]
    await store_amendment(site.pool, shipped("eo"), changes, site.clock())
    return spread(ask("GET /dictionaries/eo/amendments?limit=500", who) for who in scene.own)


ATTACKS: Mapping[str, Sequence[Attack]] = {
    "ask_for_word": [Attack(_asking)],
    "allow_word": [
        Attack(_answering("allow", 1)),
        Attack(_answering("allow", -1), variant="arbiter"),
        Attack(_repeats, variant="repeats"),
    ],
    "decline_word": [Attack(_answering("decline", 1))],
    "game_words": [Attack(_listings)],
    "word_requests": [Attack(_desk)],
    "amendments": [Attack(_amendments)],
}
