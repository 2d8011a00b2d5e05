from hashlib import sha256

from tests.support.api import start_game


async def test_each_ruleset_lists_the_dictionaries_that_suit_it(server):
    catalogue = await server.get("/rulesets")
    assert {rules["name"]: rules["dictionaries"] for rules in catalogue["rulesets"]} == {
        "vortludo": ["en", "eo"],
        "triwordz": ["en-triwordz"],
        "classic": ["en", "eo"],
    }
    tiles = {each["name"]: sum(kind["count"] for kind in each["tiles"]) for each in catalogue["dictionaries"]}
    assert tiles == {"eo": 100, "en": 100, "en-triwordz": 88}


async def test_a_look_up_takes_any_typed_spelling(server):
    for typed in ("ĉevalo", "CXEVALO", "c%5Eevalo", "chevalo"):
        found = await server.get(f"/dictionaries/eo/words/{typed}")
        assert (found["word"], found["valid"]) == ("ĉevalo", True)
        assert "horse" in found["gloss"]
    assert (await server.get("/dictionaries/eo/words/domx"))["valid"] is False
    assert "pronoun" in (await server.get("/dictionaries/en-triwordz/words/me"))["reason"]
    assert "Hyphenated" in (await server.get("/dictionaries/en-triwordz/words/x-ray"))["reason"]


async def test_a_games_word_list_is_served_and_stored_by_its_hash(server):
    pinned = (await (await start_game(server, "triwordz")).view())["dictionary"]["hash"]
    assert sha256((await server.send("GET", f"/word-lists/{pinned}")).body).hexdigest() == pinned
    assert await server.site.pool.fetchval("SELECT array_agg(hash) FROM word_lists") == [pinned]
