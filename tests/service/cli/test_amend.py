"""`vortejo words amend`, against the database of a running server."""

import hashlib
import json

import pytest

from dictionaries.shipped import shipped, shipped_hashes, shipped_words
from service import lexicon
from service.cli import amend
from service.worker_pool.words import LoadWords, dictionary_of, language_of
from tests.support.api import start_game
from tests.support.commands import run_beside

NAME = "en-triwordz"
TRIWORDZ = shipped(NAME)


@pytest.fixture
def words(database_url, tmp_path):
    """Runs a subcommand. Each keyword is an option, and its text is saved as Windows would."""

    async def run(*arguments, status=0, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
            arguments += f"--{name}", tmp_path / name
        done = await run_beside("words", *arguments, "--database-url", database_url)
        assert done.exit_code == status, done.output
        return done.output

    return run


async def look_up(server, word, table=None, name=NAME):
    found = await server.get(f"/dictionaries/{name}/words/{word}" + (f"?game={table.id}" if table else ""))
    return found["valid"], found["gloss"] or found.get("reason")


async def test_new_games_pin_the_amended_list_and_old_ones_keep_theirs(server, words):
    old = await start_game(server, "triwordz")
    changes = {"add": "ZQX - a sneeze\nlondon\ndog\n", "remove": "cat\tWe are dog people.\nrat\n"}
    said = await words("amend", NAME.upper(), "--reason", "By vote.", **changes)
    listed = await words("list", NAME)
    made = hashlib.sha256(listed.encode()).hexdigest()
    assert set(listed.split()) == {*TRIWORDZ.words, "zqx", "london"} - {"cat", "rat"}
    assert said.splitlines()[1:] == [
        "Added: 2 (zqx, london)",
        "Removed: 2 (cat, rat)",
        f"Words: {len(TRIWORDZ.words):,}",
        f"Word list: {made}",
        "Already as you want them: 1 (dog)",
    ]
    assert await words("check", NAME, "zqx", "rat", status=1) == "zqx\tyes\ta sneeze\nrat\tno\tBy vote.\n"

    new = await start_game(server, "triwordz")
    assert [(await it.view())["dictionary"]["hash"] for it in (old, new)] == [TRIWORDZ.hash, made]
    assert await server.get(f"/word-lists/{made}") == listed
    for table in None, new:
        assert [await look_up(server, word, table) for word in ("zqx", "cat", "dog", "paris")] == [
            (True, "a sneeze"),
            (False, "We are dog people."),
            (True, TRIWORDZ.gloss("dog")),
            (False, "It is a name, written with a capital letter."),
        ]
    assert await look_up(server, "cat", old) == (True, TRIWORDZ.gloss("cat"))
    assert "this game keeps the list that it was created with" in (await look_up(server, "zqx", old))[1]
    assert (await server.send("GET", f"/dictionaries/eo/words/domo?game={old.id}")).refusal[
        1
    ] == "other_dictionary"
    assert (await server.send("GET", "/dictionaries/eo/words/domo?game=nothing")).status == 404

    await new.play(4)
    await new.surrender(0)
    verdict = json.loads((await run_beside("verify", f"{server.url}{new.path}", "--json")).output)
    assert (verdict["sound"], "words" in [remark["code"] for remark in verdict["checked"]]) == (True, True)


async def test_amendments_are_public_and_a_repeat_or_an_undoing_is_harmless(server, words):
    await words("amend", NAME, add="zqx\nzqy\n")
    assert (await words("amend", NAME, add="zqx\n")).startswith(f"{NAME} is as it was.")
    assert TRIWORDZ.hash in await words("amend", NAME, remove="zqx: A slip.\nzqy: Another.\n")
    first = await server.get(f"/dictionaries/{NAME}/amendments?limit=3")
    rest = await server.get(f"/dictionaries/{NAME}/amendments?after={first['next']}")
    assert [
        (it["amendment"], it["word"], it["added"], it["reason"]) for it in first["words"] + rest["words"]
    ] == [
        (2, "zqy", False, "Another."),
        (2, "zqx", False, "A slip."),
        (1, "zqy", True, None),
        (1, "zqx", True, None),
    ]
    assert [it["amendments"] for it in (await server.get("/rulesets"))["dictionaries"]] == [0, 2, 0]


async def test_an_amendment_holds_for_the_list_that_an_upgrade_brings(start_server, words, monkeypatch):
    [earlier] = map(shipped_words, shipped_hashes(NAME) - {TRIWORDZ.hash})
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr(lexicon, "shipped", lambda name: shipped(name).with_words(earlier))
        await words("amend", NAME, add="zqx\n", remove="cat\n")
        assert set((await words("list", NAME)).split()) == {*earlier, "zqx"} - {"cat"}
    server = await start_server()
    pinned = (await (await start_game(server, "triwordz")).view())["dictionary"]["hash"]
    assert set((await server.get(f"/word-lists/{pinned}")).split()) == {*TRIWORDZ.words, "zqx"} - {"cat"}


async def test_an_own_dictionary_keeps_its_amendments_when_it_is_replaced(words):
    tiles = "A 10 1\nB 10 1\n"
    await words("add", "club", words="aa\nab\n", tiles=tiles)
    await words("amend", "club", add="bb\n", remove="aa\n")
    assert "amendments still apply" in await words("add", "club", words="aa\nba\n", tiles=tiles)
    assert await words("list", "club") == "ba\nbb\n"
    assert "no word would be left" in await words("amend", "club", remove="ba\nbb\n", status=2)
    assert await words("list", "club") == "ba\nbb\n"


async def test_an_esperanto_word_is_inflected_and_bots_take_it_as_attested(server, words):
    said = await words("amend", "eo", "--inflect", add="zzcxo\ta buzz\nzzen\n")
    assert "Added: 5 (zzĉo, zzĉoj, zzĉon, zzĉojn, zzen)" in said
    assert "Not inflected, as they are no nouns, adjectives or infinitives: 1 (zzen)" in said
    assert await look_up(server, "zzchojn", name="eo") == (True, "a buzz")
    assert await look_up(server, "hundojn", name="eo") == (True, shipped("eo").gloss("hundo"))

    terms = (await server.site.games.current((await start_game(server)).id)).state.terms
    LoadWords(
        terms.dictionary.hash, (await server.site.lexicon.words(terms.dictionary.hash)).to_bytes()
    ).run()
    for_bots = dictionary_of(language_of(terms))
    assert [for_bots.is_attested(word) for word in ("zzĉoj", "domo", "residaĉe")] == [True, True, False]


async def test_a_refused_amendment_stores_nothing(server, words, monkeypatch):
    for arguments, files, cause in [
        ([NAME], {}, "Give --add, --remove or both"),
        (["nothing"], {"add": "zqx\n"}, "There is no dictionary called nothing"),
        ([NAME], {"add": "# none yet\n"}, "there are no words to add or remove"),
        ([NAME], {"add": "zqx\nzqy\nzq-z\n"}, "line 3"),
        ([NAME], {"add": "zqx\n", "remove": "ZQX\n"}, "zqx is both to be added and to be removed"),
        ([NAME, "--inflect"], {"add": "zqo\n"}, "--inflect knows only Esperanto"),
        ([NAME, "--reason", "a\x1bb"], {"add": "zqx\n"}, "A reason is plain text"),
        ([NAME, "--add", "missing.txt"], {}, "Cannot read missing.txt"),
    ]:
        assert cause in await words("amend", *arguments, status=2, **files)
    monkeypatch.setattr(amend, "MOST_ROWS", len(TRIWORDZ.words))
    assert "no verifier would download it" in await words("amend", NAME, add="zqx\n", status=2)
    for table in "amended_words", "amended_lists", "word_lists":
        assert await server.site.pool.fetchval(f"SELECT count(*) FROM {table}") == 0


async def test_a_shipped_dictionary_still_answers_when_the_database_is_away(unused_tcp_port):
    url = f"postgresql://nobody@127.0.0.1:{unused_tcp_port}/none"
    done = await run_beside("words", "check", NAME, "cat", "--database-url", url)
    assert (done.exit_code, done.stdout[:7], "as it is shipped" in done.stderr) == (0, "cat\tyes", True)
