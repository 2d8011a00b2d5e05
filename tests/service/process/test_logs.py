"""What reaches the log when a fault happens with secrets close by."""

import json
import logging
import secrets

import pytest

from events.notes import Signer
from service.process.logs import start_logging


@pytest.fixture
def log(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    yield logging.getLogger("service.example")
    logging.captureWarnings(False)
    logging.getLogger("service").setLevel(logging.NOTSET)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_fault_is_logged_with_its_place_and_no_secret(log, log_format, capsys):
    token, key, password = secrets.token_urlsafe(32), Signer.generate("a").private_text(), "open sesame"
    start_logging(log_format)
    try:
        try:
            int(password)
        except ValueError:
            {}[password]
    except KeyError:
        log.exception("Game k3v9q2m7x1: %s %s smtps://me:%s@mail \x1b[2J\nforged", token, key, password)
    written = capsys.readouterr().err
    assert not any(secret in written for secret in (token, key[-20:], "sesame", "\x1b", "\nforged"))
    assert all(kept in written for kept in ("k3v9q2m7x1", "ValueError", "KeyError", "int(password)"))
    if log_format == "json":
        assert set(json.loads(written)) == {"time", "level", "logger", "pid", "message", "error"}
