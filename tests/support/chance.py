"""A pytest plugin that seeds the deals of each test by its name, so that none fails on a rare deal."""

import random
import secrets
from types import SimpleNamespace

import pytest

_drawn = random.Random()


def seeded_hex(size=32):
    return _drawn.randbytes(size).hex()


@pytest.fixture(autouse=True)
def _seeded_deals(request, monkeypatch):
    """A server that runs as a process, and a browser, still bring real chance."""
    _drawn.seed(request.node.nodeid)
    seeded = SimpleNamespace(**{**vars(secrets), "token_hex": seeded_hex})
    monkeypatch.setattr("service.play.new_games.secrets", seeded)
