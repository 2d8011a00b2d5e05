"""A league's record, honest and as its server could forge it."""

from contextlib import suppress
from functools import reduce
from operator import getitem
from random import Random

import pytest

from events.chain import Head
from events.instant import DAY, later
from events.signed import PlayerKey
from games.exact_forms import JoinForm, WithdrawForm
from games.league.commands import OrderNewcomers, Reschedule, StartSeason
from games.signing import Claim, sign
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from projections.verify import UnreadableRecord
from tests.projections.verify.test_outside import altered, leaves
from tests.support.leagues import PaperLeague
from tests.support.records import TEXT, codes, forged, hashed, nth, record_of, verdict_on
from tests.support.tournaments import ORGANISER

KEY = PlayerKey(bytes(32))


def claim(league, form):
    last = league.entries()[-1]["event"]
    seen = Head("league", last["seq"], hashed(last), last["at"])
    return Claim(sign(KEY, "k", seen, form), seen)


@pytest.fixture
def entries():
    """It has every type of event."""
    league = PaperLeague(division_size=2, description=TEXT, co_organisers=("co",))
    league.now = league.state.coming.starts
    league.do(StartSeason(None))
    league.do(Reschedule("co", later(league.now, DAY), later(league.now, 30 * DAY)))
    league.do(Enter("k", "33" * 32, claim(league, JoinForm("33" * 32, locked=True))))
    league.do(Withdraw("k", claim(league, WithdrawForm())))
    league.sign_up("abcdx")
    league.do(Invite("co", ("g",)))
    league.do(Remove("co", "x"))
    league.do(OrderNewcomers(ORGANISER, ("b",)))
    league.start()
    league.sign_up("abcd")
    assert league.start("ab", "dc") == ["ad", "bc"]
    league.do(Describe("co", None))
    league.do(Appoint(ORGANISER, "co", ()))
    league.do(CallOff("co"))
    return league.entries()


def test_an_honest_league_is_sound_and_says_what_only_an_audit_can_show(entries):
    verdict = verdict_on(record_of(entries))
    assert (verdict.sound, verdict.kind) == (True, "league")
    assert verdict.summary == "A league of vortludo, closed (seasons: 2)."
    assert codes(verdict.unchecked) == ["cited_tables"]


@pytest.mark.parametrize(
    ("kind", "index", "change"),
    [
        ("SeasonStarted", 1, lambda data: data["divisions"][0].update(players=["a", "b"])),
        ("SeasonStarted", 1, lambda data: data["tables"][1].update(order=["c", "d"])),
        ("SeasonStarted", 1, lambda data: data.update(tables=[])),
        ("SeasonStarted", 1, lambda data: data["divisions"][0].update(stream="s1d1")),
        ("SeasonStarted", 0, lambda data: data.update(ends="2026-12-01T00:00:00.000Z")),
        ("SignUpOpened", 1, lambda data: data.update(starts="2026-12-01T00:00:00.000Z")),
        ("SignUpOpened", 1, lambda data: data.update(season=5)),
        ("NewcomersOrdered", 0, lambda data: data.update(by="b")),
        ("MemberWithdrew", 0, lambda data: data.pop("signed")),
        ("MemberSignedUp", 0, lambda data: data.update(entropy="44" * 32)),
        ("LeagueReorganised", 0, lambda data: data.update(by="co")),
        ("LeagueDescribed", 0, lambda data: data.update(description="Free text")),
        ("LeagueClosed", 0, lambda data: data.update(by=ORGANISER)),
    ],
)
def test_a_forgery_that_the_server_has_signed_is_proof_against_it(entries, kind, index, change):
    entry = nth(entries, kind, index)
    change(entry["event"]["data"])
    fault = verdict_on(forged(entries)).fault
    assert (fault.code, fault.seq, fault.against_operator) == ("rule", entry["event"]["seq"], True)


def test_a_season_opens_with_a_commitment_for_every_division_that_it_could_have(entries):
    nth(entries, "SignUpOpened")["event"]["data"]["commitments"].pop()
    assert "number of commitments must be 20, not 19" in verdict_on(forged(entries)).fault.right


def test_no_change_to_any_one_value_of_a_league_is_sound(entries):
    record, chance = record_of(entries), Random(16)
    paths = [path for path in leaves(record) if not {"tiles", "alphabet"} & {*path}]
    assert len(paths) > 300
    for *way, last in paths:
        holder = reduce(getitem, way, record)
        true, holder[last] = holder[last], "x" if holder[last] is None else altered(holder[last], chance)
        with suppress(UnreadableRecord):
            assert not verdict_on(record).sound, (way, last)
        holder[last] = true
