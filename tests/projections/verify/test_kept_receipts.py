"""A kept receipt catches a history that breaks no rule but is not the one that was played."""

from events.notes import Signer
from games.commands import Surrender
from tests.support.records import SIGNER, codes, forged, receipt_for, record_of, under_way, verdict_on

OLD_KEY = Signer(SIGNER.name, b"o" * 32)


def two_endings():
    """Seat 0 surrendered, and the server now says that seat 1 did."""
    return under_way().do(Surrender(0)).entries, under_way().do(Surrender(1)).entries


def test_receipts_that_agree_are_counted():
    true, _ = two_endings()
    receipts = [receipt_for(entry) for entry in true if entry["event"].get("last")]
    verdict = verdict_on(record_of(true), receipts=receipts)
    assert verdict.sound
    # Creation, two joins, five turns and the surrender.
    assert "Kept receipts that agree with it: 9." in [remark.detail for remark in verdict.checked]


def test_an_ending_cut_off():
    true, _ = two_endings()
    cut, kept = forged(true[:-2]), receipt_for(true[-1])
    assert verdict_on(cut).sound
    for verdict in (verdict_on(cut, receipts=[kept]), verdict_on({**cut, "receipts": [kept]})):
        fault = verdict.fault
        assert (fault.code, fault.seq, fault.against_operator) == ("cut_off", len(true) - 1, True)
        assert verdict.contradicted == (kept,)


def test_an_ending_replaced():
    true, false = two_endings()
    fault = verdict_on(record_of(false), receipts=[receipt_for(true[-1])]).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("receipt", len(true), True)


def test_a_receipt_from_before_a_rotation_accuses_only_if_its_key_is_trusted():
    true, false = two_endings()
    kept, earlier = [receipt_for(true[-1], OLD_KEY)], {"earlier_keys": [str(OLD_KEY.verifier)]}
    assert "receipts" in codes(verdict_on(record_of(true) | earlier, receipts=kept).checked)
    assert codes(verdict_on(record_of(true), receipts=kept).unchecked) == ["receipt_key"]
    assert not verdict_on(record_of(false) | earlier, receipts=kept).fault.against_operator
    both = [SIGNER.verifier, OLD_KEY.verifier]
    assert verdict_on(record_of(false), receipts=kept, keys=both).fault.against_operator


def test_a_receipt_that_the_player_altered_accuses_nobody():
    true, _ = two_endings()
    altered = receipt_for(true[-1]).replace(f"\n{len(true)}\n", "\n99\n")
    verdict = verdict_on(record_of(true), receipts=[altered])
    assert (verdict.fault.against_operator, verdict.contradicted) == (False, ())
    assert "damaged" in verdict.fault.detail


def test_a_receipt_for_another_game_is_set_aside():
    true, _ = two_endings()
    other = receipt_for({"event": true[-1]["event"] | {"stream": "game2"}})
    verdict = verdict_on(record_of(true), receipts=[other])
    assert (verdict.sound, codes(verdict.unchecked)) == (True, ["other_receipts"])
