import pytest

from events.game import GameCancelled, Table
from events.instant import DAY, HOUR, later
from games.commands import AddStatement, CallTime, Cancel, ExtendDeadline, Join, OpenDispute, Pass, Surrender
from games.evolve import fold
from games.refusals import (
    BadEntropy,
    BadOption,
    DeadlineNotLater,
    NotCreator,
    NotDue,
    NotInvited,
    NotOpen,
    NotSeated,
    NotStarted,
    NotYourTurn,
    OutOfRange,
    TooLate,
    UnknownRulesVersion,
    UnsuitableDictionary,
)
from games.seats import create
from tests.support.positions import NOW, after, creation, decided, position, started


def opened(name="vortludo", **terms):
    return fold(create(creation(name, **terms), NOW))


def test_a_game_is_created_empty_with_its_defaults_written_out():
    game = opened()
    assert (game.status, game.players, game.deadline) == ("open", (), "2026-03-08T10:00:00.000Z")
    assert game.terms.options == {"bonuses": "hidden", "across": "left-to-right"}
    assert (game.terms.move_seconds, game.terms.rated, game.terms.rules) == (172_800, True, 1)


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"move_seconds": 0}, OutOfRange),
        ({"move_seconds": 14 * DAY + 1}, OutOfRange),
        ({"seats": 3}, OutOfRange),
        ({"bots": (6,)}, OutOfRange),
        ({"bots": (1, 1, 1)}, OutOfRange),
        ({"options": {"bonuses": "some"}}, BadOption),
        ({"options": {"colour": "red"}}, BadOption),
        ({"dictionary": "en-triwordz"}, UnsuitableDictionary),
        ({"rules": 2}, UnknownRulesVersion),
    ],
)
def test_impossible_terms_are_refused(terms, refusal):
    with pytest.raises(refusal):
        opened(**terms)


def test_it_starts_when_the_seats_are_full_and_takes_nobody_more():
    game = after(opened(), Join("a"))
    assert game.status == "open"
    with pytest.raises(NotStarted):
        decided(game, Surrender(0))
    game = after(game, Join("b"))
    assert game.status == "playing"
    with pytest.raises(NotOpen):
        decided(game, Join("c"))


@pytest.mark.parametrize("entropy", ["", "ab", "g" * 64, "a" * 64 + "\n"])
def test_entropy_is_64_hex_digits(entropy):
    with pytest.raises(BadEntropy):
        decided(opened(), Join("a", entropy))


def test_every_players_entropy_changes_the_deal():
    entropies = [("0", "0"), ("1", "0"), ("0", "1")]
    games = [after(opened(), Join("a", first * 64), Join("b", second * 64)) for first, second in entropies]
    assert len({game.racks for game in games}) == 3


def test_an_invitation_keeps_seats_for_the_guests_and_the_creator_only():
    game = after(opened("triwordz", seats=3, invited=("guest",)), Join("stranger"))
    with pytest.raises(NotInvited):
        decided(game, Join("another"))
    assert after(game, Join("guest"), Join("p0")).status == "playing"


def test_bots_and_paired_players_are_seated_at_once():
    game = opened("triwordz", seats=3, bots=(5, 1))
    assert ([player.bot for player in game.players], game.terms.rated) == ([5, 1], False)
    assert opened(bots=(2, 2)).status == "playing"
    paired = opened(invited=("a", "b"), tournament=Table("t", 1, 1))
    assert (paired.status, paired.seat_of("b")) == ("playing", 1)


def test_only_its_creator_cancels_a_game_and_only_while_it_is_open():
    assert after(opened(), Cancel("p0")).status == "cancelled"
    with pytest.raises(NotCreator):
        decided(opened(), Cancel("p1"))
    with pytest.raises(NotOpen):
        decided(started(), Cancel("p0"))


def test_an_open_game_expires_after_seven_days():
    week = later(NOW, 7 * DAY)
    with pytest.raises(NotDue):
        decided(opened(), CallTime(), later(week, -0.001))
    with pytest.raises(TooLate):
        decided(opened(), Join("a"), week)
    assert decided(opened(), CallTime(), week) == [GameCancelled("expired", None)]


def test_only_the_mover_moves():
    with pytest.raises(NotYourTurn):
        decided(position(rack="A"), Pass(1))


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_does_not_exist_can_do_nothing(seat):
    disputed = after(started(), Surrender(0), OpenDispute(0, "score", None, "0" * 64))
    for game, command in [
        (started(), Surrender(seat)),
        (disputed, OpenDispute(seat, "score", None, "0" * 64)),
        (disputed, AddStatement(1, seat, "0" * 64)),
    ]:
        with pytest.raises(NotSeated):
            decided(game, command)


def test_a_deadline_can_be_moved_later_even_once_it_has_passed():
    game, late = position(rack="A"), later(NOW, 49 * HOUR)
    extended = after(game, ExtendDeadline(later(NOW, 50 * HOUR), "operator", "0" * 64), now=late)
    assert after(extended, Pass(0), now=late).turn == 2
    with pytest.raises(DeadlineNotLater):
        decided(game, ExtendDeadline(game.deadline, "operator", "0" * 64))


def test_a_range_of_one_number_is_said_as_that_number():
    assert str(OutOfRange(what="Seats", value=3, least=2, most=2)) == "Seats must be 2, not 3."
