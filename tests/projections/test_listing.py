import msgspec

from events.entry import Recorded
from events.game import TimeGiven, TurnStarted
from projections.listing import Listing, begin_listing, listed, update_listing
from tests.support.positions import NOW, opening


def test_a_listing_stored_before_there_were_banks_is_read_and_can_be_given_time():
    stored = msgspec.to_builtins(begin_listing("game", NOW, opening(format=2)[0]))
    del stored["banks"], stored["bank_seconds"]
    listing = msgspec.json.decode(msgspec.json.encode(stored), type=Listing)
    for seq, event in enumerate([TurnStarted(1, 1, NOW), TimeGiven(1, 60, "p0", "opponent", NOW)], 2):
        update_listing(listing, Recorded(seq, NOW, event, True))
    assert (listing.mover_bank, [seat.bank for seat in listed(listing, {}).seats]) == (60, [0, 60])
