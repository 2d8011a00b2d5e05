import asyncio
import hashlib

import pytest
from click.testing import CliRunner

from dictionaries.shipped import shipped
from service.cli.main import vortejo
from tests.support.api import start_game

# Every rack has a word, whichever tiles are drawn.
WORDS = "Club word list\r\nAA lava\r\nAÉ a cry\r\nÉÉ a squeak\r\nx-ray a picture\r\n"
LISTED = "aa\naé\néé\n"
TILES = "letter;value;count\r\nA;1;10\r\nÉ;1;10\r\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(vortejo, ["words", *map(str, arguments)], stdin, catch_exceptions=False)


@pytest.fixture
def files(tmp_path):
    def write(words=WORDS, tiles=TILES):
        (tmp_path / "words.txt").write_bytes(words.encode("utf-16"))
        (tmp_path / "tiles.csv").write_bytes(tiles.encode("latin-1"))
        return "--words", tmp_path / "words.txt", "--tiles", tmp_path / "tiles.csv"

    return write


@pytest.fixture
def words(database_url):
    """Runs the command on this test's database, in a thread because it has an event loop of its own."""
    return lambda *arguments: asyncio.to_thread(run, *arguments, "--database-url", database_url)


def test_a_shipped_list_is_printed_as_it_is_hashed_and_needs_no_database(tmp_path):
    listed = run("list", "en-triwordz", "--data", tmp_path / "data")
    assert hashlib.sha256(listed.stdout_bytes).hexdigest() == shipped("en-triwordz").hash
    assert run("check", "en", "cat", "--data", tmp_path / "data").exit_code == 0
    assert not (tmp_path / "data").exists()


def test_check_gives_one_line_a_word():
    checked = run("check", "en-triwordz", "The", "us", "zzzq", "a\x1bb")
    assert checked.exit_code == 1
    assert checked.stdout.splitlines() == [
        "the\tyes\tIt is a word.",
        "us\tno\tIt is a personal pronoun.",
        "zzzq\tno\tIt is not in the list.",
        "a\\x1bb\tno\tU+001B is not a letter of this alphabet.",
    ]


def test_check_reads_standard_input():
    checked = run("check", "eo", stdin="CXEVALO\r\n\r\ndomo\r\n".encode("utf-16"))
    assert checked.exit_code == 0
    assert [line.split("\t")[:2] for line in checked.stdout.splitlines()] == [
        ["ĉevalo", "yes"],
        ["domo", "yes"],
    ]
    assert run("check", "eo", stdin="\n").exit_code == 2


async def test_a_running_server_plays_with_an_added_dictionary(server, words, files):
    added = await words("add", "club", *files())
    assert added.stdout.startswith("Added club.\nPlays: vortludo, classic\nWords: 3\nAlphabet: A É\n")
    assert "line 5, “x-ray a picture”" in added.stdout
    assert (await words("list", "club")).stdout == LISTED
    assert (await words("check", "club", "AÉ")).exit_code == 0

    table = await start_game(server, "classic", dictionary="club")
    seat, _ = await table.movers()
    laid = sorted(tile["letter"] for tile in (await table.view(seat))["seats"][seat]["rack"])[:2]
    tiles = [{"square": square, "letter": letter} for square, letter in zip(("H8", "I8"), laid, strict=True)]
    played = await table.act(type="place", tiles=tiles)
    assert played["game"]["seats"][seat]["score"] == (1 + 1) * 2

    replaced = await words("add", "club", *files(words="aaa\n"))
    assert replaced.stdout.startswith("Replaced club.")
    assert (await words("list", "club")).stdout == "aaa\n"
    assert await server.get(f"/word-lists/{hashlib.sha256(LISTED.encode()).hexdigest()}") == LISTED


async def test_tiles_with_facings_play_triwordz(server, words, files):
    added = await words("add", "club", *files(tiles="A 4 1 up\nA 4 1 down\nÉ 4 1 either\n"))
    assert "Plays: triwordz\n" in added.stdout
    table = await start_game(server, "triwordz", dictionary="club")
    assert (await table.view())["status"] == "playing"


async def test_an_unknown_name_gets_the_choices(words):
    listed = await words("list", "club")
    assert listed.exit_code == 2
    assert "no dictionary called club. Choose from: en, en-triwordz, eo" in listed.stderr


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("EN", {}, "cannot be replaced"),
        ("my/club", {}, "cannot be a dictionary's name"),
        ("club", {"words": "aa\nab\nba\n"}, "words.txt: the tile set cannot spell 2 of its 3 words"),
        ("club", {"tiles": "A 9 1\nÉ nine 1\n"}, "tiles.csv: line 2"),
        ("club", {"tiles": "A 91 1 up\nÉ 1 1 down\n"}, "triwordz: more than 90 can face up"),
    ],
)
def test_a_refused_dictionary_touches_no_database(tmp_path, files, name, changes, cause):
    refused = run("add", name, *files(**changes), "--data", tmp_path / "data")
    assert refused.exit_code == 2
    assert cause in refused.stderr
    assert not (tmp_path / "data").exists()
