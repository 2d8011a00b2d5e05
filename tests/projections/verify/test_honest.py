"""Honest records are sound, at every moment and for every reader, and say what they leave open."""

import pytest
from msgspec.structs import replace

from dictionaries.graph import list_hash
from dictionaries.shipped import shipped
from events.arbiters import ArbiterGranted, ArbiterRevoked
from events.game import Table, WordListPin
from events.instant import DAY, later
from games.commands import AddStatement, CallTime, Cancel, ExtendDeadline, Join, OpenDispute, Rule, Surrender
from tests.support.records import (
    TEXT,
    Match,
    appointments,
    codes,
    forged,
    nth,
    record_of,
    seen_by,
    under_way,
    verdict_on,
)

RULESETS = ["vortludo", "classic", "triwordz"]


def sound(entries, **given):
    verdict = verdict_on(record_of(entries), **given)
    assert verdict.fault is None
    assert verdict.sound
    return verdict


@pytest.mark.parametrize("name", RULESETS)
def test_a_whole_game_is_sound_with_nothing_left_open(name):
    verdict = sound(under_way(name).play().entries)
    assert codes(verdict.checked) == ["signature", "ledger", "words", "rules"]
    assert (verdict.kind, verdict.stream, verdict.players) == ("game", "game1", ("p0", "p1"))
    assert verdict.unchecked == verdict.notes == ()


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_game_in_progress_is_sound_after_every_append(name, seat):
    entries = seen_by(under_way(name).entries, seat)
    for end, entry in enumerate(entries, 1):
        if entry["event"].get("last"):
            verdict = sound(entries[:end])
            assert codes(verdict.unchecked) == ["in_progress"]
    assert ("racks" in codes(verdict.checked)) == (seat is not None)


@pytest.mark.parametrize("options", [{}, {"bonuses": "shown"}, {"across": "right-to-left"}])
@pytest.mark.parametrize("seed", [1, 2])
def test_hidden_bonuses_found_in_a_long_game_raise_no_false_alarm(options, seed):
    match = Match(options=options, seed=seed).play(24)
    assert not match.game.is_over
    sound(seen_by(match.entries, 0))


def test_players_who_leave_a_game_of_four_return_their_tiles():
    match = Match("triwordz", seats=4).play(5)
    match.do(Surrender((match.game.to_move + 1) % 4)).do(CallTime(), at=match.game.deadline).play(3)
    for seat in (None, 0, 1, 2, 3):
        sound(seen_by(match.entries, seat))
    sound(match.play().entries)


def test_cancelled_games_are_sound():
    withdrawn, expired = Match(join=False).do(Cancel("p0")), Match(join=False)
    expired.do(CallTime(), at=expired.game.deadline)
    for match in (withdrawn, expired):
        assert sound(match.entries).summary == "Vortludo. The game was cancelled."


def test_seats_with_no_entropy_are_named():
    match = Match(join=False, bots=(3,)).do(Join("p1", "ab" * 32)).do(Surrender(1))
    [remark] = sound(match.entries).unchecked
    assert remark.detail == "No entropy came from seat 0, so the deal rests on the others'."
    [_, remark] = sound(seen_by(Match(bots=(1, 2)).entries, None)).unchecked
    assert remark.detail == "No entropy came from seats 0 and 1, so the operator could have chosen the deal."


def test_a_game_of_a_tournament_starts_in_one_append():
    match = Match(tournament=Table("cup", 1, 1), invited=("p0", "p1"))
    assert codes(sound(seen_by(match.entries, 0)).unchecked) == ["in_progress", "tournament"]


def test_extensions_and_rulings_are_listed():
    match = under_way()
    overdue = later(match.game.deadline, 60)
    match.do(ExtendDeadline(later(overdue, DAY), "operator", TEXT), at=overdue).play(1).do(Surrender(0))
    match.do(OpenDispute(0, "timeout", None, TEXT)).do(AddStatement(1, 1, TEXT))
    match.do(Rule(1, "ana", "void", TEXT)).do(Rule(1, "ben", "changed", TEXT, winners=(0,)))
    verdict = sound(match.entries)
    assert codes(verdict.notes) == ["deadline_extended", "ruling", "ruling"]
    assert verdict.notes[0].seq == nth(match.entries, "DeadlineExtended")["event"]["seq"]
    assert verdict.summary.endswith("arbiter ben rules in dispute 1 that the result changes: seat 0 wins.")
    assert codes(verdict.unchecked) == ["arbiter"]


def test_a_missing_ledger_proof_and_a_key_from_the_file_are_no_fault():
    record = record_of(under_way().do(Surrender(0)).entries)
    del record["ledger"]
    verdict = verdict_on(record, keys=[])
    assert (verdict.sound, codes(verdict.unchecked)) == (True, ["no_ledger_proof", "key_from_record"])


@pytest.mark.parametrize("name", ["classic", "triwordz"])
def test_a_list_that_is_not_shipped_is_used_if_it_can_be_had(name):
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = {first + second for first in letters for second in letters}
    match = Match(name, words=words, pin=WordListPin("club", list_hash(words))).play(6).do(Surrender(0))
    assert codes(sound(match.entries).unchecked) == ["no_word_list"]
    assert codes(sound(match.entries, word_lists={list_hash(words): words}.get).unchecked) == [
        "own_word_list"
    ]
    assert not verdict_on(record_of(match.entries), word_lists=lambda pinned: {"zzz"}).sound
    nth(match.entries, "TilesPlaced")["event"]["data"]["score"] += 1
    assert verdict_on(forged(match.entries)).fault.detail == "This is not the score that the rules give."


def test_a_dictionary_that_only_has_a_shipped_name_is_pointed_out():
    first, *others = shipped("eo").tiles
    match = Match(tiles=(replace(first, value=9), *others)).do(Surrender(0))
    assert codes(sound(match.entries).unchecked) == ["other_tiles"]
    match = Match(pin=WordListPin("eo", shipped("en").hash)).do(Surrender(0))
    assert codes(sound(match.entries).unchecked) == ["other_words"]


def test_the_stream_of_arbiters_follows_its_own_rules():
    verdict = sound(appointments(ArbiterGranted("ana"), ArbiterGranted("ben"), ArbiterRevoked("ana")))
    assert (verdict.kind, verdict.summary) == ("arbiters", "The list of arbiters. In office: ben.")
    for second in (ArbiterGranted("ana"), ArbiterRevoked("ben")):
        assert verdict_on(record_of(appointments(ArbiterGranted("ana"), second))).fault.seq == 2
    assert verdict_on(record_of(appointments(ArbiterGranted("ana"), stream="game1"))).fault.seq == 1
