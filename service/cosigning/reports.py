"""Tells the operator of a witness's troubles, and what to do, without flooding the log."""

import logging
import math
import time

from events.instant import HOUR, MINUTE, Instant, seconds_between
from service.witness_client.address import WitnessAt
from service.witness_client.asking import Trouble, WitnessTrouble

WARNING_SECONDS = MINUTE

ADVICE: dict[Trouble, str] = {
    "away": "It catches up by itself when it is back.",
    "unknown_log": "Ask its operator to add the key at /api/v1/ledger/key, as with `vortejo witness add`.",
    "wrong": "Check its key and address in --witness.",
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
        self._told: dict[str, float] = {}
        self._is_open = False

    def failed(self, failure: WitnessTrouble) -> None:
        if self._is_due(trouble := failure.trouble):
            self._is_open = True
            level = logging.WARNING if trouble == "away" else logging.ERROR
            what = "has refused the ledger" if trouble == "refused" else "has not cosigned"
            log.log(level, "%s %s: %s. Play goes on. %s", self._who, what, failure, ADVICE[trouble])

    def cosigned(self) -> None:
        if self._is_open:
            self._is_open = False
            log.warning("%s is cosigning now.", self._who)

    def compare_clocks(self, cosigned: Instant, now: Instant) -> None:
        """The cosignature is kept all the same, since it may be our own clock that is wrong."""
        if abs(seconds_between(cosigned, now)) > WARNING_SECONDS and self._is_due("clocks"):
            log.error(
                "%s has dated a cosignature %s, and our clock says %s. Set both right: an event that is "
                "dated over five minutes after its cosignature is a fault in its record.",
                self._who,
                cosigned,
                now,
            )

    def _is_due(self, topic: str) -> bool:
        if (now := time.monotonic()) < self._told.get(topic, -math.inf) + HOUR:
            return False
        self._told[topic] = now
        return True
