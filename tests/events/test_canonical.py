import tomllib
from pathlib import Path

import msgspec
from packaging.requirements import Requirement
from packaging.version import Version

from events.canonical import canonical


def test_text_is_escaped_as_rfc_8785_says():
    assert canonical("€$\x0f\nA'B\"\\/") == '"€$\\u000f\\nA\'B\\"\\\\/"'.encode()
    assert canonical("\b\t\f\r\x00\x7f\u2028<😀") == '"\\b\\t\\f\\r\\u0000\x7f\u2028<😀"'.encode()


def test_keys_are_sorted_at_every_depth_and_a_tag_among_them():
    class Event(msgspec.Struct, tag=True):
        word: dict
        at: tuple

    event = Event({"b": None, "B": True, "a": -(2**53) + 1}, (2, 1))
    assert canonical(event) == b'{"at":[2,1],"type":"Event","word":{"B":true,"a":-9007199254740991,"b":null}}'


def test_an_auditor_cannot_get_a_later_series_of_the_encoder_than_the_tested_one():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    [allowed] = [it.specifier for it in map(Requirement, project["dependencies"]) if it.name == "msgspec"]
    tested = Version(msgspec.__version__)
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}" not in allowed
