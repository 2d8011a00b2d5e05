"""A file changed by someone with no key is never sound, and never accuses the operator."""

import json
from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.notes import Signer
from games.commands import AddStatement, OpenCase, OpenDispute, Rule, Surrender
from projections.verify import parse_record, verify
from tests.support.records import SIGNER, TEXT, Match, forged, nth, record_of, seen_by, under_way, verdict_on
from tests.support.signed_records import with_allowed_words, with_banks

OTHER_VALUES = st.one_of(
    st.sampled_from(
        [None, True, False, [], {}, 0, 1, 2, -1, 1.0, 10**15, 2**70, "", "?", "*", "A", "H8", TEXT]
    ),
    st.sampled_from(["0001-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z", "GameEnded", "TilesDrawn"]),
    st.text(max_size=3),
)


@cache
def honest(name):
    if name in ("spectator", "player"):
        return record_of(seen_by(under_way().entries, 0 if name == "player" else None))
    if name == "banks":
        return record_of(with_banks().surrender(0).entries)
    if name == "words":
        return record_of(with_allowed_words().surrender(0).entries)
    if name == "cases":
        match = Match(format=2).do(Surrender(0)).do(OpenCase("ana", 1, "conduct", None, TEXT, "void"))
        for purpose in ("remark", None, "withdrawal"):
            match.do(AddStatement(1, 1, TEXT, purpose))
        return record_of(match.do(OpenCase("ben", 0, "score", 3, TEXT)).entries)
    match = under_way(name).do(Surrender(0)).do(OpenDispute(0, "score", None, TEXT))
    return record_of(match.do(Rule(1, "ana", "stands", TEXT)).entries)


@st.composite
def one_change(draw):
    names = "vortludo", "triwordz", "spectator", "player", "cases", "banks", "words"
    record = deepcopy(honest(draw(st.sampled_from(names))))
    holder, key = record["events"], draw(st.integers(0, len(record["events"]) - 1))
    seq, depth = key + 1, 0
    while isinstance(holder[key], dict | list) and holder[key] and (depth < 2 or draw(st.integers(0, 9))):
        holder, depth = holder[key], depth + 1
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = "data" if "data" in keys and draw(st.booleans()) else draw(st.sampled_from(keys))
    old = holder[key]
    nearby = [old + 1] if type(old) is int else [old[:-1] + "1"] if isinstance(old, str) else [None]
    holder[key] = draw((st.sampled_from(nearby) | OTHER_VALUES).filter(lambda new: repr(new) != repr(old)))
    return record, seq


@settings(derandomize=True, max_examples=360, deadline=None, database=None)
@given(one_change())
def test_no_change_to_one_value_is_sound(change):
    record, seq = change
    verdict = verdict_on(record)
    assert not verdict.sound
    assert (verdict.fault.seq, verdict.fault.against_operator) == (seq, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"count": 7', '"count": 7.0'),
        ('"count": 7', '"count": 7e0'),
        ('"count": 7', '"count": "7"'),
        ('"count": 7', '"count": 1, "count": 7'),
        ('"count": 7', '"count": 7, "count": 7'),
        ('"count": 7', '"count": 7, "extra": 0'),
        ('"count": 7', '"count": 7' + "0" * 5000),
        ('"seat": 1', '"seat": true'),
        ('"seat": 0', '"seat": -0'),
        ('"last": true', '"last": 1'),
        ('{"event": ', '{"note": "trust me", "event": '),
    ],
)
def test_another_spelling_of_the_same_value_is_not_sound(old, new):
    text = json.dumps(honest("vortludo"))
    assert old in text
    assert verify(parse_record(text.replace(old, new, 1))).fault.code == "unreadable"


@pytest.mark.parametrize(
    ("kind", "part", "added"),
    [
        ("TurnStarted", "event", {"type": "TurnSkipped"}),
        ("TurnStarted", "event", {"seal": TEXT}),
        ("TurnStarted", "event", {"seal": None}),
        ("TurnStarted", "event", {"stream": "game2"}),
        ("TurnStarted", "event", {"last": False}),
        ("TurnStarted", "event", {"at": "2026-03-01T10:02:00.001Z"}),
        ("TilesDrawn", "event", {"last": False}),
        ("TilesDrawn", "event", {"last": True}),
        ("TilesDrawn", "event", {"by": "me"}),
        ("TilesDrawn", "data", {"opened": {"tiles": ["A"] * 7}}),
        ("PlayerJoined", "data", {"bot": None}),
        ("PlayerJoined", "data", {"player": "bot-5-0"}),
        ("GameCreated", "data", {"rules": 2}),
        ("GameCreated", "data", {"opened": {"secret": TEXT}}),
    ],
)
@pytest.mark.parametrize("name", ["vortludo", "spectator"])
def test_even_the_key_s_holder_cannot_add_to_the_format(name, kind, part, added):
    entries = deepcopy(honest(name)["events"])
    event = nth(entries, kind)["event"]
    (event if part == "event" else event["data"]).update(added)
    assert verdict_on(forged(entries)).fault.seq == event["seq"]


@pytest.mark.parametrize("kind", ["GameCreated", "GameStarted", "TilesDrawn", "TilesSwapped"])
def test_a_finished_game_must_open_every_seal(kind):
    record = deepcopy(honest("vortludo"))
    entry = nth(record["events"], kind)
    del entry["opened"]
    fault = verdict_on(record).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("withheld", entry["event"]["seq"], False)


@pytest.mark.parametrize("name", ["vortludo", "spectator", "player"])
def test_dropping_an_entry_shows_at_its_place(name):
    for index in range(len(honest(name)["events"])):
        record = {**honest(name), "events": list(honest(name)["events"])}
        del record["events"][index]
        fault = verdict_on(record).fault
        assert (fault.seq, fault.against_operator) == (index + 1, False)


def test_closing_some_seals_of_an_honest_game_in_progress_accuses_nobody():
    for entries in (under_way().entries, seen_by(under_way().entries, 0), seen_by(under_way().entries, 1)):
        for index in (index for index, entry in enumerate(entries) if "opened" in entry):
            closed = [*entries[:index], {"event": entries[index]["event"]}, *entries[index + 1 :]]
            fault = verdict_on(record_of(closed)).fault
            assert (fault.code, fault.seq, fault.against_operator) == ("withheld", index + 1, False)


def test_a_record_signed_again_with_another_key_of_the_same_name():
    impostor = Signer(SIGNER.name, b"i" * 32)
    record = record_of(honest("vortludo")["events"], impostor)
    assert verdict_on(record).fault.code == "signature"
    assert verdict_on({**record, "key": str(SIGNER.verifier)}, keys=[]).fault.code == "signature"
    assert verdict_on(record, keys=[SIGNER.verifier, impostor.verifier]).sound


@pytest.mark.parametrize("change", [{"index": 0}, {"index": -1}, {"proof": []}, {"checkpoint": "x"}])
def test_a_broken_ledger_proof(change):
    record = honest("vortludo")
    assert verdict_on({**record, "ledger": record["ledger"] | change}).fault.code == "ledger"


def test_another_game_than_was_asked_for():
    fault = verdict_on(honest("vortludo"), stream="game2").fault
    assert (fault.recorded, fault.right) == ("game1", "game2")
