"""What cosignatures and stamps add to a verdict. The game starts at 10:02, with a minute between appends."""

from contextlib import suppress
from functools import cache, reduce
from operator import getitem
from random import Random

import msgspec
import pytest

from events.instant import later
from events.notes import Signer
from games.commands import CallTime, ExtendDeadline, OpenDispute, Pass, Place, Swap
from games.signed_acts import exact_form
from projections.verify import UnreadableRecord
from tests.support.plays import find_play
from tests.support.records import SIGNER, TEXT, Match, codes, receipt_for, record_of, seen_by, verdict_on
from tests.support.signed_records import KEYS, NONCE, PaperWitness, SignedMatch
from tests.support.signing import to_stamp

WITNESS, STRANGER = PaperWitness(), PaperWitness("stranger.example.org", b"s" * 32)
STARTED, DEADLINE = "2026-03-01T10:02:00.000Z", "2026-03-03T10:02:00.000Z"


@cache
def _started():
    return SignedMatch(locked=(0, 1))


def started():
    return _started().copy()


def timed_out(match):
    return match.do(CallTime(), at=match.game.deadline)


def judged(entries, witnesses=(WITNESS,), **carried):
    return verdict_on(record_of(entries) | carried, witnesses=[witness.key for witness in witnesses])


def undelivered(match, act, key=None):
    form = msgspec.json.decode(msgspec.json.encode(exact_form(match.game, act, nonce=NONCE)))
    return to_stamp(form, msgspec.to_builtins(match.signed(act, key).claim.signing))


def a_play(match):
    return Place(match.game.to_move, find_play(match.game, match.words))


def require_blames_the_file(verdict, code):
    assert (verdict.fault.code, verdict.fault.against_operator) == (code, False)


def test_the_verdict_says_how_far_and_by_when_a_game_was_witnessed():
    entries = timed_out(started()).entries
    early, late = WITNESS.witnessed(entries[6], later(STARTED, 300)), WITNESS.witnessed(entries[8], DEADLINE)
    verdict = judged(entries, witnessed=[late, early])
    assert (verdict.sound, verdict.notes) == (True, ())
    assert [(each.witness, each.seq, each.at) for each in verdict.witnessed] == [
        (str(WITNESS.key), 9, DEADLINE)
    ]
    assert f"witness.example.org had seen it up to event 9 by {DEADLINE}." in verdict.checked[-1].detail
    assert [(note.code, note.seq) for note in judged(entries, witnessed=[early]).notes] == [
        ("not_witnessed", 8)
    ]


def test_a_timed_out_turn_that_was_witnessed_late_gets_a_note():
    entries = timed_out(started()).entries
    for witnessed in [WITNESS.witnessed(entries[6], later(STARTED, 301))], []:
        verdict = judged(entries, witnessed=[*witnessed, WITNESS.witnessed(entries[8], DEADLINE)])
        assert (verdict.sound, [(note.code, note.seq) for note in verdict.notes]) == (
            True,
            [("witnessed_late", 7)],
        )


def test_an_event_dated_over_five_minutes_after_it_was_witnessed_is_a_fault():
    entries = timed_out(started()).entries
    assert judged(entries, witnessed=[WITNESS.witnessed(entries[8], later(DEADLINE, -300))]).sound
    early = WITNESS.witnessed(entries[8], later(DEADLINE, -301))
    fault = judged(entries, witnessed=[early]).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("time", 8, True)
    assert judged(entries, [STRANGER], witnessed=[early]).sound


def test_neither_a_bad_item_nor_an_unknown_signer_hides_a_false_date():
    entries = timed_out(started()).entries
    early = WITNESS.witnessed(entries[8], STARTED)
    record = record_of(entries) | {"witnessed": [early | {"index": 0}, early]}
    fault = verdict_on(record, witnesses=[WITNESS.key], signers={"p0": [KEYS[2].public]}).fault
    assert (fault.code, fault.against_operator) == ("time", True)


def test_only_the_given_witnesses_count_and_format_1_gains_nothing_unchecked():
    entries = timed_out(Match()).entries
    witnessed = [STRANGER.witnessed(entries[8], DEADLINE)]
    verdict = judged(entries, witnessed=witnessed)
    assert (verdict.witnessed, verdict.unchecked) == ((), ())
    assert codes(verdict.notes) == ["not_witnessed", "witnessed_late"]
    assert codes(judged(entries, [], witnessed=witnessed).notes) == ["no_witness_given"]


def test_a_bad_cosigned_checkpoint_is_a_fault_of_the_file():
    entries = started().entries
    good = WITNESS.witnessed(entries[6], STARTED)
    other_line = WITNESS.line("another text\n", STARTED)
    for false in [
        good | {"checkpoint": good["checkpoint"] + other_line},
        good | {"checkpoint": "no note"},
        good | {"seq": 2},
        good | {"seq": 6},
        good | {"seq": 0},
        good | {"index": 0},
        WITNESS.witnessed(entries[6], STARTED, Signer(SIGNER.name, b"x" * 32)),
    ]:
        require_blames_the_file(judged(entries, witnessed=[false]), "witness")


def test_a_stamped_move_is_evidence_and_no_fault():
    match = started()
    seat, stamp = match.game.to_move, WITNESS.stamp(undelivered(match, a_play(match)), later(DEADLINE, -90))
    match.do(ExtendDeadline(later(DEADLINE, 3600), "operator", TEXT))
    verdict = judged(timed_out(match).entries, stamps=[stamp])
    [move] = verdict.stamps
    assert (verdict.sound, move.seat, move.type, move.turn, move.key) == (
        True,
        seat,
        "place",
        1,
        KEYS[seat].public,
    )
    assert (move.legal, move.seat_used_key, move.seconds_before_deadline, move.recorded) == (
        True,
        True,
        3690,
        None,
    )
    assert "1 h 1 min before the deadline" in verdict.notes[1].detail


def test_no_stamp_is_weighed_against_a_finished_game_with_a_closed_seal():
    match = started()
    stamp = WITNESS.stamp(undelivered(match, a_play(match)), later(DEADLINE, -90))
    record = record_of(timed_out(match).entries) | {"stamps": [stamp]}
    del record["events"][4]["opened"]  # the first draw
    verdict = verdict_on(record, witnesses=[WITNESS.key])
    assert (verdict.fault.code, verdict.fault.seq, verdict.stamps) == ("withheld", 5, ())


def test_a_stamped_move_that_proves_little_says_why():
    match = started()
    seat, play = match.game.to_move, a_play(match)
    absent = next(tile for tile in match.game.kinds if tile not in match.game.racks[seat])
    ofs = [
        undelivered(match, Swap(seat, (absent,))),
        undelivered(match, Pass(1 - seat)),
        undelivered(match, play, KEYS[2]),
        undelivered(match, play),
    ]
    stamps = [WITNESS.stamp(of, later(DEADLINE, 5)) for of in ofs]
    weighed = judged(match.do(play).surrender(0).entries, stamps=stamps).stamps
    assert [(each.legal, each.seat_used_key, each.recorded) for each in weighed] == [
        (False, True, None),
        (False, True, None),
        (False, False, None),
        (True, True, 8),
    ]
    assert (weighed[0].refusal, weighed[1].refusal) == (f"Your rack lacks {absent}.", "It is not your turn.")
    assert {each.seconds_before_deadline for each in weighed} == {-5}


def test_a_play_from_a_sealed_rack_is_not_called_legal():
    match = started()
    stamps = [WITNESS.stamp(undelivered(match, a_play(match)), STARTED)]
    readers = None, match.game.to_move
    assert [judged(seen_by(match.entries, seat), stamps=stamps).stamps[0].legal for seat in readers] == [
        None,
        True,
    ]


def test_a_stamped_receipt_shows_a_timeout_that_was_called_early():
    entries = timed_out(Match()).entries
    receipt = receipt_for(entries[-1])
    assert judged(entries, stamps=[WITNESS.stamp(receipt, later(DEADLINE, -300))]).sound
    early = [WITNESS.stamp(receipt, later(DEADLINE, -301))]
    fault = judged(entries, stamps=early).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("time", 8, True)
    assert codes(judged(entries, [], stamps=early).notes) == ["stamp_not_counted"]


def test_a_stamped_guess_accuses_nobody():
    entries, own = timed_out(Match()).entries, Signer(SIGNER.name, b"x" * 32)
    guess = receipt_for(entries[-1], own)
    verdict = judged(entries, stamps=[WITNESS.stamp(guess, STARTED)], earlier_keys=[str(own.verifier)])
    assert (verdict.sound, verdict.stamps, verdict.notes[0].code) == (True, (), "stamp_not_counted")
    borrowed = guess.rpartition("\n\n")[0] + "\n\n" + receipt_for(entries[0]).rpartition("\n\n")[2]
    assert not judged(entries, stamps=[WITNESS.stamp(borrowed, STARTED)]).fault.against_operator


def test_a_bad_stamp_is_a_fault_of_the_file():
    match = started()
    of = undelivered(match, Pass(match.game.to_move))
    good, other = WITNESS.stamp(of, STARTED), WITNESS.stamp("something else", STARTED)
    false_ofs = [
        of | {"action": {"type": "surrender"}},
        of | {"signed": of["signed"] | {"seen": 2}},
        of | {"signed": of["signed"] | {"seen": 99}},
        of | {"signed": of["signed"] | {"key": KEYS[2].public}},
        of | {"more": 1},
        {},
    ]
    for false in [
        good | {"stamp": other["stamp"]},
        good | {"stamp": good["stamp"] + other["stamp"].rpartition("\n\n")[2]},
        good | {"stamp": ""},
        *(WITNESS.stamp(each, STARTED) for each in false_ofs),
    ]:
        require_blames_the_file(judged(match.entries, stamps=[false]), "stamp")


def leaves(value, path=()):
    """The path to each value that holds no other."""
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def altered(value, chance):
    if isinstance(value, bool | list | dict):
        return not value
    if isinstance(value, int):
        return value + chance.choice([-1, 1])
    at = chance.randrange(len(value.partition("—")[0]))  # A line of an unknown key is ignored, by the spec.
    return value[:at] + ("1" if value[at] != "1" else "2") + value[at + 1 :]


def test_no_change_to_any_one_value_of_a_record_that_uses_everything_is_sound():
    match, chance = started().play(1).swap(), Random(14)
    match.do(Pass(match.game.to_move))
    moved = WITNESS.stamp(undelivered(match, a_play(match)), STARTED)
    entries = match.surrender(0).do(OpenDispute(0, "signature", None, TEXT)).entries
    record = record_of(entries) | {
        "witnessed": [WITNESS.witnessed(entries[-1], DEADLINE)],
        "stamps": [moved, WITNESS.stamp(receipt_for(entries[6]), STARTED)],
    }
    assert verdict_on(record, witnesses=[WITNESS.key]).sound
    tile_set = ("events", 0, "event", "data", "tiles")
    paths = [path for path in leaves(record) if path[:5] != tile_set and "bonuses" not in path[:-1]]
    assert len(paths) > 250
    for *way, last in paths:
        holder = reduce(getitem, way, record)
        true, holder[last] = holder[last], altered(holder[last], chance)
        with suppress(UnreadableRecord):
            assert not verdict_on(record, witnesses=[WITNESS.key]).sound, (way, last)
        holder[last] = true


@pytest.mark.parametrize(
    ("carried", "cause"),
    [
        ({"stamps": [{"of": "x", "stamp": "y", "more": 1}]}, "does not know"),
        ({"stamps": [{"of": "x", "stamp": "y"}] * 1001}, "more than 1,000"),
        ({"witnessed": [{"seq": 1, "index": 0, "proof": [], "checkpoint": "", "more": 1}]}, "does not know"),
    ],
)
def test_a_file_with_malformed_attestations_is_unreadable(carried, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        judged(started().entries, **carried)
