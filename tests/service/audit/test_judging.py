"""A record is judged with no server, and nothing in it is taken on trust."""

import json

from service.audit.judging import Case, Judge, Logged, WordsNeeded
from tests.support.records import NOW, SIGNER, STREAM, Match, forged


def judged(pinned, folder):
    """With a stamp, for which the verifier asks for the word list a second time."""
    entries = Match(join=False).entries
    entries[0]["event"]["data"]["dictionary"]["hash"] = pinned
    record = json.dumps(forged(entries) | {"stamps": [{"of": {}, "stamp": ""}]}).encode()
    [outcome] = Judge([Case(STREAM, record, Logged("game", 0, b""))], SIGNER.verifier, folder, NOW).run()
    return outcome


def test_only_a_hash_is_looked_for_on_the_auditors_disk_or_asked_of_the_server(tmp_path):
    assert judged("0" * 64, tmp_path) == WordsNeeded("0" * 64)
    for path in str(tmp_path), "../absent", "x" * 300:
        assert "its word list is not named by a hash" in judged(path, tmp_path).detail
