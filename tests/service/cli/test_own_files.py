"""`words add` on small files of each published kind."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli.main import vortejo
from service.cli.own_files import WordChoices, read_own_files
from service.errors import Unusable

INPUTS = Path(__file__).parents[4] / "shared/data/inputs"
TILES = "".join(f"{letter} 3 1\n" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZĈ")

needs_inputs = pytest.mark.skipif(not INPUTS.exists(), reason="the shared inputs are not beside the checkout")


def read(words, tiles, **choices):
    return read_own_files("club", str(words), str(tiles), WordChoices(**choices))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiles").write_text(TILES)


@needs_inputs
@pytest.mark.parametrize(
    ("tiles", "blanks"),
    [
        ("small.quackle_alphabet", 2),
        ("macondo-style.csv", 2),
        ("magpie-style.csv", 2),
        ("xanado-style.json", 0),
    ],
)
def test_published_tiles(tiles, blanks):
    dictionary, report = read(INPUTS / "cat.txt", INPUTS / tiles)
    kinds = {kind.letter: (kind.count, kind.value) for kind in dictionary.tiles}
    assert kinds.pop("?", (0, 0)) == (blanks, 0)
    assert kinds == {"A": (9, 1), "C": (2, 3), "S": (4, 1), "T": (6, 1)}
    assert report[-1].startswith("Tiles read as a ")


@needs_inputs
@pytest.mark.parametrize(
    ("words", "tiles", "cause"),
    [
        ("small.dic", "az.tiles", "Hunspell dictionary(?s:.*)unmunch /.*/small.dic /.*/small.aff"),
        ("eszett.txt", "de.tiles", "--fold"),
        ("accents.txt", "az.tiles", "--fold"),
        ("digraph.txt", "digraph.tiles", "tiles of two letters are not supported"),
    ],
)
def test_refusals(words, tiles, cause):
    with pytest.raises(Unusable, match=cause):
        read(INPUTS / words, INPUTS / tiles)


@pytest.mark.usefixtures("folder")
def test_folding_is_offered_when_no_word_can_be_spelled():
    Path("words").write_text("été\n")
    with pytest.raises(Unusable, match=r"--fold.*as ETE"):
        read("words", "tiles")


@pytest.mark.usefixtures("folder")
def test_a_list_in_capitals_is_kept_whole_and_says_why():
    Path("words").write_text("BERLIN\nCAT\n")
    dictionary, report = read("words", "tiles", no_names=True)
    assert list(dictionary.words) == ["berlin", "cat"]
    assert "do not show which of its words are names" in report[-1]


@pytest.mark.usefixtures("folder")
def test_the_options(database_url):
    def words(*arguments):
        command = ["words", *arguments, "--database-url", database_url]
        return CliRunner().invoke(vortejo, command, catch_exceptions=False).stdout

    Path("words").write_text("aber\nFuß\nNATO\nweiß\n")
    add = ("add", "club", "--words", "words", "--tiles", "tiles", "--fold")
    assert "names or acronyms: 2\n  With a capital first: 1 (Fuß)\n" in words(*add)
    words(*add, "--no-acronyms")
    assert words("list", "club") == "aber\nfuss\nweiss\n"
    assert "Left out as a name: 1\n" in words(*add, "--no-names")
    assert words("list", "club") == "aber\nweiss\n"


@pytest.mark.skipif(not all(map(shutil.which, ("unmunch", "hunspell"))), reason="Hunspell is not installed")
@pytest.mark.usefixtures("folder")
def test_the_command_in_the_refusal_expands_a_hunspell_dictionary():
    affixes = "SET ISO8859-3\nONLYINCOMPOUND c\nSFX J Y 1\nSFX J 0 j .\n"
    Path("my eo.aff").write_text(affixes)
    Path("my eo.dic").write_text("3\nĉevalo/J\nkaj\nfuŝ/c\n", "ISO-8859-3")
    with pytest.raises(Unusable) as refusal:
        read("my eo.dic", "tiles")
    subprocess.run(["sh", "-c", re.findall(r"unmunch .*", str(refusal.value))[0]], check=True)
    assert list(read("my eo-words.txt", "tiles")[0].words) == ["kaj", "ĉevalo", "ĉevaloj"]
