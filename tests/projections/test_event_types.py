"""What each fold does with the types of event that are not its business."""

import pytest

from events.arbiters import ArbiterGranted
from events.catalogue import EVENT_TYPES
from events.game import GameCreated, GameEnded, StatementAdded, TimeGiven, TurnPassed
from games.evolve import fold
from games.seats import create
from projections.deeds import as_deed, as_move
from projections.disputes import text_hashes
from projections.finished import OUTLINE, finished
from projections.listing import begin_listing, update_listing
from projections.stream_kinds import ARBITERS, GAME, TOURNAMENT
from projections.tournament.season import TELLING, Progress, progress_after
from projections.verify.wording import describe
from tests.support.events import hollow, recorded
from tests.support.positions import NOW, creation
from tests.support.tournaments import OnPaper

FOREIGN = [hollow(event_type) for event_type in TOURNAMENT.event_types + ARBITERS.event_types]


def test_the_types_read_for_a_tournament_are_those_that_change_progress():
    withdrawn = Progress(withdrawn=(hollow(StatementAdded).dispute,))
    events = [*map(hollow, EVENT_TYPES.values()), hollow(TimeGiven, grant=5)]
    changing = {type(it) for it in events if progress_after(recorded(it), withdrawn) != withdrawn}
    assert changing == set(TELLING)


def test_the_types_read_for_a_result_are_the_outline_and_the_moves():
    game = hollow(GameCreated, seats=2), hollow(GameEnded)
    plain = finished("g", recorded(*game))
    changing = {it for it in EVENT_TYPES.values() if finished("g", recorded(*game, hollow(it))) != plain}
    assert changing == {*OUTLINE, *(it for it in EVENT_TYPES.values() if as_move(hollow(it)))}


def test_a_stream_refuses_a_second_beginning_and_the_events_of_other_kinds():
    states = {
        GAME: fold(create(creation("vortludo"), NOW)),
        TOURNAMENT: OnPaper("swiss", "ab").state,
        ARBITERS: frozenset(),
    }
    for kind, state in states.items():
        wrong = {*EVENT_TYPES.values()} - {*kind.event_types} | {kind.begins_with} - {ArbiterGranted}
        for event_type in wrong:
            with pytest.raises(ValueError, match=event_type.__name__):
                kind.evolve(state, hollow(event_type))


def test_accounts_of_a_game_pass_over_the_events_of_other_kinds():
    terms = fold(create(creation("vortludo"), NOW)).terms
    listing = begin_listing("g", NOW, terms)
    for event in FOREIGN:
        update_listing(listing, *recorded(event))
        assert as_deed(event) is None
    assert listing == begin_listing("g", NOW, terms)
    assert text_hashes(recorded(*FOREIGN)) == set()
    assert describe(hollow(ArbiterGranted)) == "arbiter granted"


def test_a_subclass_of_an_event_counts_as_that_event():
    class Skipped(TurnPassed, frozen=True):
        pass

    assert as_move(Skipped(1)) == Skipped(1)
