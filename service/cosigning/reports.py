"""Tells the operator of a witness's troubles, and what to do, without flooding the log."""

import logging
import math
import time

from events.instant import HOUR
from service.witness_client.address import WitnessAt
from service.witness_client.asking import Trouble, WitnessTrouble

ADVICE: dict[Trouble, str] = {
    "away": "It catches up by itself when it is back.",
    "unknown_log": "Ask its operator to add the key at /api/v1/ledger/key, as with `vortejo witness add`.",
    "wrong": "Check its key and address in --witness, and both machines' clocks.",
    "refused": (
        "If this database was restored to an earlier state or rebuilt, the witness is right, and will never "
        "cosign this ledger again. Go back to the newest data if you have it. Otherwise tell your players "
        "what was lost, and replace the witness in --witness with one that has never seen this ledger."
    ),
}

log = logging.getLogger(__name__)


class Reports:
    """Each kind of trouble is told at most once an hour, however often it comes and goes."""

    def __init__(self, witness: WitnessAt) -> None:
        self._who = f"The witness {witness.key.name} at {witness.url}"
        self._told: dict[Trouble, float] = {}
        self._is_open = False

    def failed(self, failure: WitnessTrouble) -> None:
        trouble, now = failure.trouble, time.monotonic()
        if now >= self._told.get(trouble, -math.inf) + HOUR:
            self._told[trouble], self._is_open = now, True
            level = logging.WARNING if trouble == "away" else logging.ERROR
            what = "has refused the ledger" if trouble == "refused" else "has not cosigned"
            log.log(level, "%s %s: %s. Play goes on. %s", self._who, what, failure, ADVICE[trouble])

    def cosigned(self) -> None:
        if self._is_open:
            self._is_open = False
            log.warning("%s is cosigning now.", self._who)
