"""What the writer stores is what the reader finds, and a source is only used if it is the pinned one."""

import hashlib
import zipfile

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from dictionaries.build.__main__ import build, recipes
from dictionaries.build.sources import Source, SourceUnavailable
from dictionaries.build.writer import Contents, write
from dictionaries.graph import WordGraph
from dictionaries.shipped import read_dictionary, shipped_names
from dictionaries.tiles import TileKind

CONTENTS = Contents(
    title="Small",
    language="en",
    alphabet=tuple("ACEGNOSTW"),
    tiles=(TileKind("A", "A", 1, 9),),
    words={"cat", "cats", "go", "went", "scat", "no"},
    credits={"CREDITS.md": "Ours.\n"},
    glosses={"cat": "a small\n\tbeast", "go": "move"},
    bases={"went": "go", "scat": "cat"},
    endings=(("s", ""),),
    barred={"sos": "It is a signal."},
    common={"cat", "dog"},
    offensive={"scat"},
    attested={"cat", "go", "dog"},
)


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_all_that_is_written_is_read_back(tmp_path):
    write(CONTENTS, tmp_path / "small")
    small = read_dictionary(tmp_path / "small")
    assert (small.name, small.title, small.tiles) == ("small", "Small", CONTENTS.tiles)
    assert {word: small.gloss(word) for word in [*small.words, "gos"]} == {
        "cat": "a small beast",
        "cats": "a small beast",
        "go": "move",
        "gos": None,
        "no": None,
        "scat": "from cat: a small beast",
        "went": "from go: move",
    }
    assert small.look_up("SOS").reason == "It is a signal."
    assert [word for word in small.words if small.is_common(word)] == ["cat"]
    assert [word for word in small.words if small.is_offensive(word)] == ["scat"]
    assert [word for word in small.words if small.is_attested(word)] == ["cat", "go"]


def test_a_word_of_an_earlier_list_stays_marked_as_offensive(tmp_path):
    write(replace(CONTENTS, offensive={"scat", "sot", "sow"}, retired={"sot"}), tmp_path)
    assert list(read_dictionary(tmp_path).notes.offensive) == ["scat", "sot"]


def test_the_bytes_do_not_depend_on_the_order_of_the_input(tmp_path):
    write(CONTENTS, tmp_path / "one")
    backwards = replace(
        CONTENTS, words=sorted(CONTENTS.words, reverse=True), glosses=dict(reversed(CONTENTS.glosses.items()))
    )
    write(backwards, tmp_path / "two")
    assert files(tmp_path / "one") == files(tmp_path / "two")


def test_a_rebuild_keeps_the_earlier_list_and_drops_stale_notes(tmp_path):
    earlier = write(CONTENTS, tmp_path)
    write(replace(CONTENTS, words={"cat", "sos"}, barred={}), tmp_path)
    assert list(read_dictionary(tmp_path).words) == ["cat", "sos"]
    assert read_dictionary(tmp_path).barred("sos") is None
    assert set(WordGraph.from_file(tmp_path / "lists" / f"{earlier.hash}.graph")) == CONTENTS.words


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"words": {"Cat"}}, "Letters outside the alphabet: C"),
        ({"tiles": (TileKind("Z", "Z", 1, 1),)}, "Tiles outside the alphabet: Z"),
        ({"barred": {"cat": "No."}}, "both listed and barred: cat"),
        ({"bases": {"cats": "no"}}, "no gloss: no"),
    ],
)
def test_contradictory_contents_write_nothing(tmp_path, change, fault):
    with pytest.raises(ValueError, match=fault):
        write(replace(CONTENTS, **change), tmp_path)
    assert files(tmp_path) == {}


def test_a_source_must_match_its_pin(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    path = tmp_path / "vortejo" / "sources" / "roots_1.0.whl"
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("roots.txt", "dom")
    assert Source("pip", "roots", "1.0", hashlib.sha256(path.read_bytes()).hexdigest()).files() == {
        "roots.txt": b"dom"
    }
    with pytest.raises(SourceUnavailable, match="not the pinned"):
        Source("pip", "roots", "1.0", "0" * 64).files()


def test_every_shipped_dictionary_has_a_recipe():
    assert sorted(recipes()) == list(shipped_names())
    refused = CliRunner().invoke(build, ["tlh"])
    assert refused.exit_code == 2
    assert "There is no recipe for tlh" in refused.output
