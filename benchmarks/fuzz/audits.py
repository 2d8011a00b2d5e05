"""What only an audit reads: its notebook, and records by the quick way that a server's own bytes allow."""

from contextlib import suppress
from pathlib import Path

from msgspec import Raw

from games.rulesets import RULESETS
from projections.verify import UnreadableRecord, parse_record
from projections.verify.links import read_links
from projections.verify.verdict import Faulty
from service.audit.derived_ratings import DerivedRatings
from service.audit.notebook import open_notebook
from service.errors import Unusable


def read_notebook(path: Path) -> None:
    with suppress(Unusable), open_notebook(path) as notebook:
        size, ratings = notebook.bookmark.tree.size, DerivedRatings(notebook)
        notebook.wake_followers(0)
        notebook.draw_sample(100)
        for stream in notebook.due():
            notebook.last_judged(stream)
            list(logged.leaves() if (logged := notebook.logged(stream)) else ())
        for rated_size in size // 2, size:
            ratings.move_to(rated_size)
            for ruleset in RULESETS:
                for player in sorted(ratings.players(ruleset)):
                    ratings.history(ruleset, player, 10)


def read_both_ways(data: bytes) -> None:
    """A space, which no server writes, sends a text the strict way."""
    text = data.decode(errors="replace")
    assert _read(text, "") == _read(text, " "), "the quick reading and the strict one agree"


def _read(text: str, space: str) -> object:
    try:
        record = parse_record(text + space)
        return record, list(read_links([Raw(bytes(entry) + space.encode()) for entry in record.events]))
    except UnreadableRecord:
        return None
    except Faulty as faulty:
        return faulty.fault
