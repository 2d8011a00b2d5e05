import importlib
import inspect
import pkgutil

import pytest

import events
from events.catalogue import EVENT_TYPES
from events.event import Event
from events.game import TurnPassed
from projections import stream_kinds
from projections.stream_kinds import STREAM_KINDS, Kind, kind_begun_by
from projections.verify.kinds import KINDS


def declared_event_types():
    """Every class in `events/` that is an event, apart from those that others extend."""
    modules = [importlib.import_module(f"events.{it.name}") for it in pkgutil.iter_modules(events.__path__)]
    classes = {it for module in modules for _, it in inspect.getmembers(module, inspect.isclass)}
    found = {it for it in classes if issubclass(it, Event)}
    return found - {base for it in found for base in it.__bases__}


def test_every_declared_event_is_in_the_catalogue():
    assert set(EVENT_TYPES.values()) == declared_event_types()


def test_every_event_in_the_catalogue_belongs_to_exactly_one_kind():
    claimed = [event_type.__name__ for kind in STREAM_KINDS for event_type in kind.event_types]
    assert sorted(claimed) == sorted(EVENT_TYPES)


def test_every_declared_kind_is_in_the_list():
    assert {it for it in vars(stream_kinds).values() if isinstance(it, Kind)} == set(STREAM_KINDS)


def test_the_verifier_knows_each_kind_by_its_released_names():
    assert [(kind.stored_name, kind.name) for kind in KINDS] == [
        ("game", "game"),
        ("tournament", "tournament"),
        ("record of arbiters", "arbiters"),
        ("league", "league"),
    ]


@pytest.mark.parametrize("kind", STREAM_KINDS, ids=lambda kind: kind.name)
def test_a_kind_is_found_by_its_first_event(kind):
    assert kind.begins_with in kind.event_types
    assert kind_begun_by(kind.begins_with) is kind


def test_an_event_that_begins_no_stream_is_named():
    with pytest.raises(ValueError, match="no kind of stream begins with TurnPassed"):
        kind_begun_by(TurnPassed)
