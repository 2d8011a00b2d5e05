import pytest
from msgspec.structs import replace

from benchmarks.strength import bot_game
from dictionaries.shipped import shipped
from events.entry import Recorded
from events.game import GameStarted, Hand, Layout, TilesDrawn, TilesPlaced, TurnStarted
from games.commands import Pass, Surrender, Swap
from games.decide import decide
from games.evolve import fold
from games.rulesets import RULESETS
from projections.analysis import analyse
from projections.fair_play.counting import count_game
from projections.fair_play.tally import Tally
from tests.support.languages import language
from tests.support.positions import NOW, opening, typed


def recorded(events):
    return [Recorded(seq, NOW, event, False) for seq, event in enumerate(events, 1)]


def history(dictionary, *moves):
    """Seat 0 starts, holding Z, O and O. The one bonus is a hidden flame on F8."""
    created, *joins = opening("vortludo", dictionary="en")[:3]
    deal = [TilesDrawn(0, 7, Hand(tuple("ZOOTEEE"))), TilesDrawn(1, 7, Hand(tuple("IIIIIII")))]
    events = [created, *joins, GameStarted(0, {}, Layout({"F8": "flame"})), *deal]
    events.append(TurnStarted(1, 0, created.expires))
    for move in moves:
        game = fold(events)
        events += decide(game, typed(game, move) if isinstance(move, str) else move, NOW, dictionary.words)
    return recorded(events)


def test_a_turn_is_set_beside_the_true_best_and_the_best_that_could_be_seen():
    dictionary = language("zoo too")
    analysis = analyse(history(dictionary, Pass(0), Swap(1, ("I",)), "8F too", Surrender(1)), dictionary)
    passed, swap, played = analysis.turns
    # TOO is 3 and ZOO 12, and the flame triples each.
    assert (played.score, played.missed, played.visible_score, played.visible_missed) == (9, 27, 3, 9)
    best = played.best[0]
    assert (best.at, best.word, best.score, best.visible_score) == ("8F", "ZOO", 36, 12)
    assert [tile.square for tile in best.tiles] == ["F8", "G8", "H8"]
    assert (best.workings, best.bonuses, best.full_rack) == (("(10 + 1 + 1) × 3",), {"F8": "flame"}, 0)
    assert [play.score for play in played.best] == [36, 12, 12, 12, 12]
    assert [play.visible_score for play in played.best_visible] == [12] * 5
    assert (swap.type, swap.score, swap.best, swap.missed) == ("swap", 0, [], 0)
    assert (passed.seq, passed.type, passed.seat, passed.score, passed.missed) == (8, "pass", 0, 0, 36)
    assert (analysis.seats[0].share, analysis.seats[0].visible_share) == (9 / 72, 3 / 24)
    assert (analysis.seats[1].share, analysis.seats[1].top_plays) == (1, 1)


def test_a_slur_is_not_offered_and_whoever_played_it_missed_nothing():
    dictionary = language("zoo too", slurs="zoo")
    analysis = analyse(history(dictionary, "8F zoo", Surrender(1)), dictionary)
    [turn] = analysis.turns
    assert {play.word for play in turn.best + turn.best_visible} == {"TOO"}
    assert (turn.score, turn.missed, analysis.seats[0].share) == (36, 0, 1)


def counted(dictionary, *moves):
    return count_game([each.event for each in history(dictionary, *moves)], dictionary)


def test_fair_play_counts_the_turns_with_a_play_the_rare_words_and_the_hidden_bonuses():
    dictionary = language("zoo too", common="too")
    played, stuck = counted(dictionary, Pass(0), Swap(1, ("I",)), "8F too", Surrender(1))
    assert (played.turns, played.best, played.words, played.rare, played.hits) == (2, 0, 1, 0, 1)
    # Each square has its cluster's bonus in one case of 4. If not, F8 and G8 may be a flame.
    assert played.expected == pytest.approx(3 / 4 + 2 * 3 / 4 * 2 / 189, abs=0.0001)
    # The cluster of F8 gives a variance of 3/16, and that of G8 and H8 gives 1/4. Flames add a little.
    assert played.variance == pytest.approx(3 / 16 + 1 / 4, abs=0.01)
    assert stuck == Tally()


def test_fair_play_takes_the_best_play_to_be_the_best_that_could_be_seen():
    played, _ = counted(language("zoo too", common="too"), "8H zoo", Surrender(1))
    assert (played.turns, played.best, played.words, played.rare, played.hits) == (1, 1, 1, 1, 0)
    played, _ = counted(language("zoo too", slurs="zoo"), "8H too", Surrender(1))
    assert (played.best, played.words) == (1, 0)
    with pytest.raises(ValueError, match="Only a finished game"):
        counted(language("zoo"), "8F zoo")


def test_a_game_in_progress_or_still_sealed_is_refused():
    dictionary = language("zoo")
    created, *rest = history(dictionary, Surrender(1))
    sealed = [replace(created, event=replace(created.event, opened=None)), *rest]
    for unfit in (history(dictionary, "8F zoo"), sealed):
        with pytest.raises(ValueError, match="Only a finished game"):
            analyse(unfit, dictionary)


@pytest.mark.parametrize("name", RULESETS)
def test_no_play_of_a_whole_game_beats_the_best_and_the_stronger_bot_has_the_greater_share(name):
    dictionary = shipped(RULESETS[name].profile.dictionary)
    events = [event for _, decided in bot_game(name, dictionary, (1, 4), 0) for event in decided]
    analysis = analyse(recorded(events), dictionary)
    placed = [turn for turn in analysis.turns if turn.type == "place"]
    assert [events[turn.seq - 1] for turn in placed] == [e for e in events if isinstance(e, TilesPlaced)]
    for turn in placed:
        scores = [play.score for play in turn.best]
        assert scores == sorted(scores, reverse=True)
        assert scores[0] == turn.score + turn.missed >= turn.best_visible[0].score
    assert analysis.seats[0].share < analysis.seats[1].share <= 1
