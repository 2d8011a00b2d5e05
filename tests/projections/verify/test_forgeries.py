"""Records forged by the key's holder, perfectly chained and signed, are caught at the right event."""

import pytest
from msgspec.structs import replace

from events.game import (
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    LaidTile,
    PlayerSurrendered,
    StatementAdded,
    TurnPassed,
)
from events.instant import DAY, later
from games.commands import CallTime, OpenDispute, Pass, Place, Surrender
from tests.support.positions import laying
from tests.support.records import TEXT, Match, forged, nth, record_of, seen_by, under_way, verdict_on

RULESETS = ["vortludo", "classic", "triwordz"]


class AnyWord:
    def __contains__(self, word):
        return True


def finished(name="vortludo"):
    return under_way(name).do(Surrender(0)).entries


def caught(entries, at):
    """The fault, which must be a broken rule at this entry or seq."""
    verdict = verdict_on(forged(entries))
    seq = at if isinstance(at, int) else at["event"]["seq"]
    assert not verdict.sound
    assert (verdict.fault.code, verdict.fault.seq, verdict.fault.against_operator) == ("rule", seq, True)
    return verdict.fault


def cheat(match, command, **how):
    """The seq at which the dishonest append begins."""
    seq = match.head.seq + 1
    match.do(command, **how)
    return seq


def test_the_forger_s_own_tools_leave_an_honest_record_sound():
    assert verdict_on(forged(finished())).sound


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("is_over", [True, False])
def test_a_changed_score(name, is_over):
    entries = finished(name) if is_over else seen_by(under_way(name).entries, None)
    placed = nth(entries, "TilesPlaced", 1)
    true = placed["event"]["data"]["score"]
    placed["event"]["data"]["score"] += 10
    fault = caught(entries, placed)
    assert (fault.recorded, fault.right) == (f"score: {true + 10}", f"score: {true}")


@pytest.mark.parametrize("name", RULESETS)
def test_a_changed_draw(name):
    entries = finished(name)
    drawn, other = nth(entries, "TilesDrawn", 0), nth(entries, "TilesDrawn", 1)
    true = drawn["opened"]["data"]["tiles"]
    drawn["opened"]["data"] = other["opened"]["data"]
    assert caught(entries, drawn).right == f"tiles: {' '.join(true)}"


def test_a_changed_layout():
    started = nth(entries := finished(), "GameStarted")
    bonuses = started["opened"]["data"]["bonuses"]
    square = next(square for square, bonus in bonuses.items() if bonus == "flame")
    del bonuses[square]
    fault = caught(entries, started)
    assert (fault.recorded, fault.right) == (f"bonuses.{square}: none", f"bonuses.{square}: flame")


def test_changed_entropy_shows_where_the_deal_begins():
    nth(entries := finished(), "PlayerJoined")["event"]["data"]["entropy"] = "1" * 64
    assert "the players' entropy" in caught(entries, nth(entries, "GameStarted")).detail


def test_a_changed_winner():
    ended = nth(entries := finished(), "GameEnded")
    ended["event"]["data"] |= {"winners": [0], "ranks": [1, 2]}
    fault = caught(entries, ended)
    assert (fault.recorded, fault.right) == ("winners: 0; ranks: 1 2", "winners: 1; ranks: 2 1")


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("is_kept", [False, True])
def test_a_dropped_or_reordered_turn(name, is_kept):
    entries = finished(name)
    one, two, end = (nth(entries, "TurnStarted", turn)["event"]["seq"] for turn in (0, 1, 2))
    moved = entries[one:two] if is_kept else []
    fault = caught([*entries[:one], *entries[two:end], *moved, *entries[end:]], one + 1)
    assert fault.right == "refused: It is not your turn."


def test_a_word_not_in_the_dictionary():
    match = Match()
    rack = [tile for tile in match.game.racks[match.game.to_move] if tile != "?"]
    word = "".join(sorted(rack))
    tiles = tuple(LaidTile(f"{column}8", letter) for column, letter in zip("HIJKLMN", word, strict=False))
    seq = cheat(match, Place(match.game.to_move, tiles), words=AnyWord())
    for entries in (seen_by(match.entries, None), match.do(Surrender(0)).entries):
        assert caught(entries, seq).right == f"refused: {word} is not in the dictionary."


def test_a_tile_not_on_the_rack_shows_to_its_owner_at_once_and_to_all_at_the_end():
    match = Match()
    seat = match.game.to_move
    assert "Ĉ" not in match.game.racks[seat]
    match.game = replace(match.game, racks=(tuple("ĈUAAAAA"),) * 2)
    seq = cheat(match, Place(seat, laying(H8="Ĉ", I8="U")))
    assert verdict_on(record_of(seen_by(match.entries, None))).sound
    for entries in (seen_by(match.entries, seat), match.do(Surrender(0)).entries):
        assert caught(entries, seq).right == "refused: Your rack lacks Ĉ."


def test_a_move_accepted_at_the_deadline():
    match = under_way()
    deadline = match.game.deadline
    assert verdict_on(
        forged(match.copy().do(Pass(match.game.to_move), at=later(deadline, -0.001)).entries)
    ).sound
    seq = cheat(match, Pass(match.game.to_move), at=deadline, game=replace(match.game, deadline=None))
    assert caught(match.entries, seq).right == f"refused: The time ran out at {deadline}."


def test_a_timeout_a_millisecond_early():
    match = under_way()
    deadline, early = match.game.deadline, later(match.game.deadline, -0.001)
    seq = cheat(match, CallTime(), at=early, game=replace(match.game, deadline=early))
    assert caught(match.entries, seq).right == f"not before {deadline}"


def test_a_ruling_by_one_of_the_players():
    match = under_way().do(Surrender(0)).do(OpenDispute(0, "score", None, TEXT))
    match.store([DisputeRuled(1, "p0", "changed", (1, 2), (0,), TEXT)], match.head.at)
    assert "cannot rule on a game in which they played" in caught(match.entries, match.head.seq).right


def test_a_statement_beyond_the_twentieth():
    match = under_way().do(Surrender(0)).do(OpenDispute(0, "score", None, TEXT))
    match.store([StatementAdded(1, 1, TEXT)], match.head.at)
    for _ in range(20):
        match.store([StatementAdded(1, 0, TEXT)], match.head.at)
    assert "at most 20 statements" in caught(match.entries, match.head.seq).right


def test_a_dispute_at_the_end_of_its_fourteen_days():
    match = under_way().do(Surrender(0))
    match.store([DisputeOpened(1, 0, "score", 1), StatementAdded(1, 0, TEXT)], later(match.head.at, 14 * DAY))
    assert "The time for disputes ran out" in caught(match.entries, match.head.seq - 1).right


@pytest.mark.parametrize(
    "rulings",
    [
        [DisputeRuled(1, "a", "stands", (1, 2), (0,), TEXT)],
        [DisputeRuled(1, "a", "void", (1, 2), (0,), TEXT)],
        [DisputeRuled(1, "a", "changed", (2, 1), (0,), TEXT)],
        [DisputeRuled(2, "a", "void", (), (), TEXT)],
        [DisputeRuled(1, "a", "void", (), (), TEXT)] * 2,
    ],
)
def test_a_ruling_that_belies_its_outcome_answers_no_dispute_or_hears_its_own_appeal(rulings):
    match = under_way().do(Surrender(0)).do(OpenDispute(0, "score", None, TEXT))
    for ruling in rulings:
        match.store([ruling], match.head.at)
    caught(match.entries, match.head.seq)


def case(number=1, arbiter="a", reason=TEXT):
    return DisputeOpened(number, 0, "conduct", 1, arbiter, reason)


@pytest.mark.parametrize(
    "appends",
    [
        [[case(arbiter="p1")]],
        [[case(reason=None)]],
        [[case(reason="A cheat.")]],
        [[case(arbiter=None), StatementAdded(1, 0, TEXT)]],
        [[case(), StatementAdded(1, 0, TEXT)]],
        [[case(), DisputeRuled(1, "b", "void", (), (), TEXT)]],
        [[case(), DisputeRuled(1, "a", "stands", (1, 2), (0,), TEXT)]],
        [[case()], [case(2)]],
        [[case(number), DisputeRuled(number, "a", "void", (), (), TEXT)] for number in (1, 2, 3, 4)],
        [[case()], [StatementAdded(1, 0, TEXT, "withdrawal")]],  # in format 1
    ],
)
def test_a_case_or_a_purpose_that_no_honest_server_stores(appends):
    match = under_way().do(Surrender(0))
    for events in appends:
        before = match.head.seq
        match.store(events, match.head.at)
    fault = verdict_on(record_of(match.entries)).fault
    assert fault.against_operator
    assert before < fault.seq <= match.head.seq


def test_a_bot_s_entropy_chosen_by_the_operator():
    joined = nth(entries := Match(bots=(1,), join=False).entries, "PlayerJoined")
    joined["event"]["data"]["entropy"] = "1" * 64
    caught(seen_by(entries, None), joined)


def test_a_turn_given_less_time_than_the_terms():
    started = nth(entries := finished(), "TurnStarted", 1)
    started["event"]["data"]["deadline"] = later(started["event"]["at"], 61)
    caught(entries, started)


def test_a_deadline_extended_backwards():
    match = under_way()
    match.store([DeadlineExtended(later(match.head.at, 1), "operator", TEXT)], match.head.at)
    caught(match.entries, match.head.seq)


def test_time_that_runs_backwards():
    match = under_way()
    seq = cheat(match, Pass(match.game.to_move), at=later(match.head.at, -1))
    assert caught(match.entries, seq).detail == "Time runs backwards."


def test_a_record_that_stops_within_a_decision():
    entries = finished()[:-1]
    assert caught(entries, len(entries) + 1).right.startswith("the game ends")


@pytest.mark.parametrize(
    "event",
    [
        PlayerSurrendered(2),
        PlayerSurrendered(-1),
        DeadlineExtended("2027-01-01T00:00:00.000Z", "p0", TEXT),
        DeadlineExtended("never", "operator", TEXT),
        DeadlineExtended("2027-01-01T00:00:00.000Z", "operator", "free text"),
    ],
)
def test_what_no_route_would_have_passed_to_the_rules(event):
    match = under_way()
    caught(match.store([event], match.head.at).entries, match.head.seq)


def test_a_move_after_the_end():
    match = under_way().do(Surrender(0))
    match.store([TurnPassed(1)], later(match.head.at, DAY))
    assert caught(match.entries, match.head.seq).right == "refused: This game is over."


def test_a_salt_that_does_not_come_from_the_secret():
    drawn = nth(entries := finished(), "TilesDrawn")
    drawn["opened"]["salt"] = "0" * 64
    assert "salt" in caught(entries, drawn).detail


@pytest.mark.parametrize(
    "change",
    [
        {"seats": 10**15},
        {"move_seconds": 10**15},
        {"tiles": [{"id": "A", "letter": "A", "value": 1, "count": 10**15}]},
        {"tiles": [{"id": "*", "letter": "A", "value": 1, "count": 99}]},
        {"tiles": [{"id": "A", "letter": "A", "value": 1, "count": 20}] * 2},
        {"alphabet": ["A", "BC"]},
        {"options": {}},
        {"dictionary": {"name": "eo", "hash": "../x"}},
    ],
)
def test_terms_that_no_server_offers(change):
    (entries := finished())[0]["event"]["data"] |= change
    caught(entries, 1)


def test_a_swap_of_countless_tiles():
    swapped = nth(entries := seen_by(under_way().entries, None), "TilesSwapped")
    swapped["event"]["data"]["count"] = 10**15
    caught(entries, swapped)


def test_a_game_created_at_the_end_of_time():
    (entries := finished()[:1])[0]["event"]["at"] = "9999-12-31T00:00:00.000Z"
    caught(entries, 1)


@pytest.mark.parametrize("tiles", [["A"], ["*"] * 7, ["Q"] * 7, ["Ĉ"] * 7])
def test_an_impossible_hand_in_a_player_s_own_record(tiles):
    entries = seen_by(Match().entries, 0)
    drawn = next(entry for entry in entries if "opened" in entry)
    drawn["opened"]["data"]["tiles"] = tiles
    caught(entries, drawn)


@pytest.mark.parametrize(
    ("terms", "bonuses", "why"),
    [
        ({}, {"H8": "word2"}, "H8 cannot hold the bonus word2"),
        ({}, {"H8": "flame"}, "H8 cannot hold the bonus flame"),
        ({}, {"I8": "word2", "J8": "word2"}, "I8 and J8 are in one cluster"),
        ({}, {"H8": "word3"}, "more bonuses of a kind than a board has"),
        ({}, {"J8": "flame", "K8": "flame", "L8": "flame"}, "more bonuses of a kind than a board has"),
        ({"options": {"bonuses": "shown"}}, dict.fromkeys(["I8", "J8"], "word2"), "would have been in sight"),
        ({"name": "classic", "dictionary": "eo"}, {"I8": "word3"}, "would have been in sight"),
    ],
)
def test_an_impossible_bonus_shows_before_the_game_is_over(terms, bonuses, why):
    match = Match(**terms)
    match.game = replace(match.game, racks=(tuple("AMIKOOO"),) * 2, layout=bonuses | match.game.visible)
    seq = cheat(match, Place(match.game.to_move, laying(H8="A", I8="M", J8="I", K8="K", L8="O")))
    assert why in caught(seen_by(match.entries, None), seq).detail


def test_a_fixed_board_with_a_bonus_moved_shows_before_the_game_is_over():
    started = nth(entries := seen_by(Match("classic").entries, None), "GameStarted")
    started["event"]["data"]["bonuses"] |= {"A1": "word2", "B2": "word3"}
    caught(entries, started)
