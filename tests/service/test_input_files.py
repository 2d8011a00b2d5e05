import gzip
import io

import pytest

from service.errors import Unusable
from service.input_files import read_bytes, read_text


def test_a_file_at_the_limit_is_read_and_one_byte_more_is_refused(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(b"caf\xe9\r\n")
    assert read_text(path, 6) == "café\n"
    with pytest.raises(Unusable, match=r"words\.txt: it is larger than the limit of 5 bytes"):
        read_text(path, 5)


def test_an_endless_file_is_refused():
    with pytest.raises(Unusable, match="limit of 2 MB"):
        read_bytes("/dev/zero", 2_000_000)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("ĉu".encode("utf-16"))))
    assert read_text("-", 100) == "ĉu"


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such file"), (".", "directory"), ("z", "gzip")])
def test_the_cause_is_named(tmp_path, name, cause):
    (tmp_path / "z").write_bytes(gzip.compress(b"word"))
    with pytest.raises(Unusable, match=cause):
        read_text(tmp_path / name, 100)
