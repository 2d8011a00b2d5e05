"""What the holder of the server's key might do in a player's name, perfectly chained and signed."""

from functools import cache

import pytest
from msgspec.structs import replace

from events.chain import Head
from events.tournament import EntrantWithdrew
from games.commands import Join, Pass, Place, Surrender, Swap
from games.exact_forms import JoinForm
from games.signing import Claim, sign
from games.tournament.commands import Enter, Invite, Remove
from tests.support.plays import find_play
from tests.support.records import Match, codes, forged, hashed, nth, record_of, seen_by, verdict_on
from tests.support.signed_records import KEYS, SignedMatch
from tests.support.tournaments import ORGANISER, OnPaper

LOCKED, BAD, STALE = "locked this seat", "does not fit this action", "not made for this moment"


@cache
def _under_way(locked):
    return SignedMatch(locked=locked).play(2).swap().play(1)


def under_way(locked=()):
    return _under_way(locked).copy()


def require_caught(entries, seq, cause):
    for shown in entries, *([] if entries[-1]["event"]["type"] == "GameEnded" else [seen_by(entries, None)]):
        fault = verdict_on(forged(shown)).fault
        assert (fault.seq, fault.against_operator) == (seq, True), fault
        assert cause in fault.detail


def data(entries, kind, index=0):
    return nth(entries, kind, index)["event"]["data"]


def test_an_honest_game_is_sound_for_every_reader():
    match = under_way((0, 1))
    for seat in None, 0, 1:
        verdict = verdict_on(record_of(seen_by(match.entries, seat)))
        assert (verdict.sound, codes(verdict.checked).count("locked")) == (True, 2)


def test_an_unsigned_surrender_on_a_locked_seat():
    match = under_way((1,))
    seq = match.head.seq + 1
    require_caught(match.forge(Surrender(1)).entries, seq, LOCKED)


def test_a_move_by_another_key_on_a_locked_seat():
    match = under_way((0, 1))
    move, seq = Pass(match.game.to_move), match.head.seq + 1
    require_caught(match.forge(move, match.signature_for(move, KEYS[2])).entries, seq, LOCKED)


def test_a_lock_that_is_removed_or_added():
    entries = SignedMatch(locked=(0,)).entries
    del data(entries, "PlayerJoined")["signed"]["locked"]
    require_caught(entries, 2, BAD)
    entries = SignedMatch().entries
    data(entries, "PlayerJoined", 1)["signed"]["locked"] = True
    require_caught(entries, 3, BAD)


def test_a_lock_that_is_removed_with_its_digest_set_right():
    entries = SignedMatch(locked=(0,)).entries
    joined = data(entries, "PlayerJoined")
    del joined["signed"]["locked"]
    joined["signed"]["digest"] = hashed({"type": "join", "entropy": joined["entropy"]})
    require_caught(entries, 2, BAD)


def test_a_signed_join_with_other_entropy():
    match = SignedMatch(join=False).do(Join("p0", "11" * 32))
    signed = match.signature_for(Join("p1", "22" * 32))
    require_caught(match.forge(Join("p1", "33" * 32), signed).entries, 3, BAD)


def test_a_signed_move_that_is_changed():
    match = under_way()
    seat, seq = match.game.to_move, match.head.seq + 1
    play, rack = Place(seat, find_play(match.game, match.words)), match.game.racks[seat]
    for meant, stored in (play, Pass(seat)), (Pass(seat), play), (Pass(seat), Surrender(seat)):
        require_caught(match.copy().forge(stored, match.signature_for(meant)).entries, seq, BAD)
    swapped = match.copy().do(Swap(seat, rack[:1]))
    other = match.copy().do(Swap(seat, rack[:2]))
    other.entries[seq - 1]["event"]["data"]["signed"] = swapped.entries[seq - 1]["event"]["data"]["signed"]
    fault = verdict_on(forged(seen_by(other.entries, seat))).fault
    assert (fault.seq, fault.against_operator, BAD in fault.detail) == (seq, True, True)


def test_a_signed_move_that_is_used_twice():
    match = under_way()
    move = Pass(match.game.to_move)
    signed = match.signature_for(move)
    seq = match.do(move).play(1).head.seq + 1
    require_caught(match.copy().forge(move, signed).entries, seq, STALE)
    require_caught(match.forge(move, replace(signed, seen=seq - 1)).entries, seq, BAD)


def test_a_signed_move_from_another_game():
    match, other = SignedMatch(seed=1), SignedMatch(seed=1)
    other.head = replace(other.head, stream="game2")
    move = Surrender(0)
    require_caught(match.forge(move, other.signature_for(move)).entries, other.head.seq + 1, BAD)


def test_a_signed_act_that_is_kept_back_and_used_later():
    match = under_way()
    seat = match.game.to_move
    kept = [(act, match.signature_for(act)) for act in (Pass(seat), Surrender(seat))]
    seq = match.play(2).head.seq + 1
    for act, signed in kept:
        require_caught(match.copy().forge(act, signed).entries, seq, STALE)


def test_a_signature_over_an_event_that_ends_no_earlier_append():
    match = under_way()
    move, seq = Surrender(match.game.to_move), match.head.seq + 1
    inside = Head(match.head.stream, seq - 2, hashed(match.entries[-2]["event"]))
    signed = match.signature_for(move)
    over_inside = replace(
        signed, seen=inside.seq, signature=match.signed(move, seen=inside).claim.signing.signature
    )
    for false in over_inside, replace(signed, seen=seq + 1), replace(signed, seen=-1):
        require_caught(match.copy().forge(move, false).entries, seq, STALE)


def test_format_1_has_no_signatures_and_a_game_outside_a_tournament_no_key():
    entries = SignedMatch().entries
    del data(entries, "GameCreated")["format"]
    require_caught(entries, 2, "The rules forbid this")
    entries = Match(format=2).entries
    data(entries, "PlayerJoined")["key"] = KEYS[0].public
    require_caught(entries, 2, "not what the rules give")


def test_only_a_signed_swap_has_a_nonce():
    match = Match(format=2).swap()
    for kind in "TilesSwapped", "TilesDrawn":
        entries = seen_by(match.entries, data(match.entries, kind)["seat"])
        nth(entries, kind)["opened"]["data"]["nonce"] = "00" * 32
        assert verdict_on(forged(entries)).fault.seq == nth(entries, kind)["event"]["seq"]


def locked_entry():
    paper = OnPaper("swiss", [])
    paper.appends[0] = [replace(paper.appends[0][0], format=2)]
    paper.state = replace(paper.state, terms=paper.appends[0][0])
    seen = Head("season", 1, hashed(paper.entries()[0]["event"]))
    paper.do(Enter("ana", "22" * 32, Claim(sign(KEYS[0], "ana", seen, JoinForm("22" * 32, True)), seen)))
    return paper


def test_an_unsigned_withdrawal_of_a_locked_entrant():
    paper = locked_entry()
    assert "locked" in codes(verdict_on(record_of(paper.entries())).checked)
    paper.appends.append([EntrantWithdrew("ana")])
    paper.times.append(paper.times[-1])
    fault = verdict_on(record_of(paper.entries())).fault
    assert (fault.seq, fault.against_operator, LOCKED in fault.detail) == (3, True, True)


def test_a_lock_that_is_dropped_by_a_removal_and_a_new_entry_is_pointed_out():
    paper = locked_entry()
    for command in Remove(ORGANISER, "ana"), Invite(ORGANISER, ("ana",)), Enter("ana"):
        paper.do(command)
    verdict = verdict_on(record_of(paper.entries()))
    assert (verdict.sound, verdict.unchecked[-1].code, verdict.unchecked[-1].seq) == (True, "lock_dropped", 5)


def test_the_actions_of_a_later_key_are_named_however_many_they_are():
    match, seqs = SignedMatch(), []
    for _ in range(2):
        seqs.append(match.head.seq + 1)
        match.do(match.signed(Pass(1), KEYS[2])).swap()
    named = [remark.detail for remark in verdict_on(record_of(match.entries)).unchecked if remark.seq]
    assert [f"on events {seqs[0]}, {seqs[1]}." in detail for detail in named] == [True]


def test_an_unsigned_action_among_signed_ones_is_named_and_blames_nobody():
    match = under_way()
    seq = match.head.seq + 1
    record = record_of(match.forge(Surrender(0)).entries)
    verdict = verdict_on(record)
    [remark] = verdict.unchecked
    assert (verdict.sound, remark.code, remark.seq) == (True, "unsigned_action", seq)
    assert f"no signature on event {seq}." in remark.detail
    fault = verdict_on(record, signers={"p0": [KEYS[0].public]}).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("signer", seq, False)
    assert verdict_on(record, signers={"p1": [KEYS[0].public, KEYS[1].public]}).sound


def test_a_seat_that_never_signed_is_unproved_and_format_1_gains_no_remark():
    assert (
        codes(verdict_on(record_of(Match(format=2).do(Surrender(0)).entries)).unchecked) == ["unsigned"] * 2
    )
    verdict = verdict_on(record_of(Match().do(Surrender(0)).entries))
    assert (verdict.unchecked, verdict.notes) == ((), ())
    assert [[(use.key, use.seqs) for use in uses] for uses in verdict.signers] == [
        [(None, (2, 8))],
        [(None, (3,))],
    ]


@pytest.mark.parametrize("stated", [1, 2])
def test_a_later_format_is_too_new_and_accuses_nobody(stated):
    entries = Match(format=2).entries
    data(entries, "GameCreated")["format"] = 3
    fault = verdict_on({**forged(entries), "format": stated}).fault
    assert (fault.code, fault.against_operator, "too new: upgrade" in fault.detail) == (
        "unreadable",
        False,
        True,
    )


def test_the_files_format_must_be_its_first_events():
    fault = verdict_on({**record_of(under_way().entries), "format": 1}).fault
    assert (fault.code, fault.against_operator) == ("unreadable", False)
