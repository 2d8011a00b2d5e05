"""Counts what happened during a run, to show that the checks had something to judge."""

from collections import Counter

from benchmarks.faults.checks.history import read_log
from benchmarks.faults.checks.outages import read_turns, stakes
from benchmarks.faults.rig import Rig
from events.entry import read_event
from events.event import Event
from events.game import BankUsed, DeadlineExtended, GameCreated, PlayerTimedOut, TilesPlaced, TimeGiven
from events.league import SeasonStarted
from events.store.database import Connection

NAMES: dict[type[Event], str] = {
    GameCreated: "games",
    PlayerTimedOut: "timeouts",
    DeadlineExtended: "deadlines moved for an outage",
    BankUsed: "draws on a bank",
    TimeGiven: "gifts of time",
    SeasonStarted: "league seasons",
}


async def count(rig: Rig, db: Connection) -> Counter[str]:
    evidence, counts = rig.evidence, rig.evidence.counts.copy()
    counts["receipts"] = sum(len(request.receipts) for request in evidence.requests)
    counts["requests refused"] = sum(not request.receipts for request in evidence.requests)
    counts["locked seats"] = len(evidence.locks)
    counts["cosignatures kept"] = await db.fetchval("SELECT count(*) FROM cosignatures")
    counts.update(stakes(await read_turns(evidence, db), evidence))
    for entries in (await read_log(db)).values():
        events = list(map(read_event, entries))
        counts["events"] += len(events)
        counts["signed actions"] += sum(bool(getattr(event, "signed", None)) for event in events)
        counts.update(NAMES[type(event)] for event in events if type(event) in NAMES)
        if isinstance(terms := events[0], GameCreated):
            counts[f"games of format {terms.format}"] += 1
            counts["games in leagues"] += bool(terms.tournament)
            counts[f"plays in {terms.ruleset}"] += sum(isinstance(each, TilesPlaced) for each in events)
    return counts
