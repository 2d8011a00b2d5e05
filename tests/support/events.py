"""Events of any type, for tests in which only the type matters."""

from events.entry import Recorded
from tests.support.positions import NOW


def hollow(event_type, **fields):
    """Every field that is not given is None."""
    return event_type(**dict.fromkeys(event_type.__struct_fields__) | fields)


def recorded(*events):
    """As one append that begins a stream."""
    return [Recorded(seq, NOW, event, seq == len(events)) for seq, event in enumerate(events, 1)]
