import pytest

from service.client.saved_files import SavedFiles


@pytest.mark.parametrize("damaged", [b"", b'{"events":', b'{"x":' + b"[" * 100_000], ids=len)
def test_a_damaged_record_counts_as_none(tmp_path, damaged):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/game1.json").write_bytes(damaged)
    assert SavedFiles(tmp_path).record("game1") is None
