"""What a verdict says of allowed words, and what the holder of the server's key might forge about one."""

from copy import deepcopy
from functools import cache

import pytest

from events.game import Table, WordAllowed
from events.instant import later
from games.commands import AllowWord, Place
from projections.verify.tape import AnyWord
from tests.support.records import Match, codes, forged, nth, record_of, seen_by, verdict_on
from tests.support.signed_records import KEYS, SignedMatch, with_allowed_words
from tests.support.word_requests import made_up_play

honest = cache(with_allowed_words)


def fault_in(entries):
    fault = verdict_on(forged(entries)).fault
    assert fault.against_operator, fault
    return fault


def stored(match, word, by, role="opponent"):
    return match.store([WordAllowed(word, by, role)], later(match.head.at, 60))


def test_a_verdict_lists_each_word_and_says_what_it_cannot_show():
    match = honest()
    played = nth(match.entries, "TilesPlaced")["event"]["data"]["words"][0]["word"]
    for entries in seen_by(match.entries, None), match.copy().surrender(0).entries:
        verdict = verdict_on(record_of(entries))
        assert (verdict.sound, verdict.allowed_words) == (True, (played, "ĤĤA"))
        assert codes(verdict.notes) == ["word_allowed"] * 2
        assert verdict.notes[1].detail.endswith("arbiter ana allows the word ĤĤA.")
        assert codes(verdict.unchecked)[-2:] == ["word_requests", "arbiter"]


def test_an_allowance_on_a_locked_seat_needs_that_seats_key():
    act = AllowWord("ZZZ", "p1")
    for key in None, KEYS[2]:
        match = SignedMatch(locked=(1,))
        match.forge(act, key and match.signature_for(act, key))
        fault = fault_in(match.entries)
        assert (fault.seq, "locked this seat" in fault.detail) == (len(match.entries), True)


def test_an_unsigned_allowance_on_an_open_seat_is_sound_but_not_quiet():
    match = SignedMatch().forge(AllowWord("ZZZ", "p1"))
    verdict = verdict_on(record_of(match.entries))
    assert (verdict.sound, [(use.key, use.seqs) for use in verdict.signers[1]][-1]) == (True, (None, (8,)))


@pytest.mark.parametrize(
    ("index", "change"),
    [
        pytest.param(0, {"word": "ZZZ"}, id="not the word that was signed"),
        pytest.param(0, {"role": "arbiter"}, id="a player as arbiter"),
        pytest.param(0, {"by": "ana", "role": "arbiter"}, id="an arbiter's signature"),
        pytest.param(1, {"role": "opponent"}, id="a stranger as opponent"),
        pytest.param(1, {"by": "bot-5-0"}, id="a bot as arbiter"),
        pytest.param(1, {"word": "ĥĥa"}, id="in small letters"),
        pytest.param(1, {"word": "CALL ME"}, id="free text"),
        pytest.param(1, {"word": "Z"}, id="one letter"),
        pytest.param(1, {"word": "Z" * 17}, id="longer than the board"),
        pytest.param(1, {"word": "DOMO"}, id="in the list"),
    ],
)
def test_a_changed_value(index, change):
    entries = deepcopy(honest().entries)
    event = nth(entries, "WordAllowed", index)["event"]
    event["data"] |= change
    assert fault_in(entries).seq == event["seq"]


def test_a_word_counts_only_once_it_is_allowed():
    match = Match(format=2)
    word, tiles = made_up_play(match.game)
    stored(match.do(Place(match.game.to_move, tiles), words=AnyWord()), word, "p0")
    fault = fault_in(match.entries)
    assert (fault.seq, f"{word} is not in the dictionary" in fault.right) == (8, True)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({}, "needs format 2"),
        ({"name": "triwordz", "format": 2}, "only in a crossword game"),
        ({"format": 2, "tournament": Table("cup", 1, 1), "invited": ("p0", "p1")}, "only an arbiter"),
    ],
)
def test_an_opponent_allows_nothing_in_these_games(terms, cause):
    assert cause in fault_in(stored(Match(**terms), "ZZZ", "p1").entries).right


def test_a_word_is_allowed_once_and_a_game_has_twenty_at_most():
    match = Match(format=2)
    for letter in "ABCDEFGHIJKLMNOPRSTU":
        match.do(AllowWord(f"ZZ{letter}", "ana", "arbiter"))
    assert verdict_on(record_of(match.entries)).sound
    assert "10 words at most" in fault_in(stored(match.copy(), "ZZZ", "p0").entries).right
    assert "already been allowed" in fault_in(stored(match, "ZZA", "p0").entries).right
