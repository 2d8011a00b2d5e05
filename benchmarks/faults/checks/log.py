"""Holds the log, the ledger and the read models against what the clients were told."""

import re
from collections import Counter

from benchmarks.faults.checks.history import histories, is_ours, read_log, read_receipt
from benchmarks.faults.rig import Rig
from benchmarks.faults.servers import command
from events.canonical import digest
from events.chain import receipt_for
from events.entry import entry_json, read_event
from events.event import Event
from events.game import DeadlineExtended, GameCancelled, GameCreated, GameEnded, PlayerJoined, PlayerTimedOut
from events.league import SeasonRescheduled, SeasonStarted
from events.notes import Note
from events.store import ledger
from events.store.database import Connection
from events.tournament import TournamentCreated
from projections.follow import read_models, rebuild
from service.log.rebuild import repair_heads


async def receipts_are_kept(rig: Rig, db: Connection) -> list[str]:
    log, losses = await read_log(db), []
    leaves = {(leaf.stream, leaf.seq, leaf.hash) for leaf in await ledger.leaves(db, 0, ledger.LARGEST)}
    for note in (note for request in rig.evidence.requests for note in request.receipts):
        said = read_receipt(note)
        ends = [entry for entry in log[said.stream] if entry.seq == said.seq and entry.signature]
        if not ends or receipt_for(said.origin, said.stream, ends[0]) != note:
            losses.append(f"the log lacks the receipt for event {said.seq} of {said.stream}")
        if (said.stream, said.seq, said.hash) not in leaves:
            losses.append(f"the ledger lacks the receipt for event {said.seq} of {said.stream}")
    return losses


async def checkpoints_are_kept(rig: Rig, db: Connection) -> list[str]:
    served = {Note.parse(note).text for note in rig.evidence.checkpoints}
    return [f"the ledger does not extend {text!r}" for text in served if not await is_ours(db, text)]


async def there_is_one_history(rig: Rig, db: Connection) -> list[str]:
    """Whichever server showed it, and whether to a player or to a witness."""
    log = await read_log(db)
    heads = {(stream, entry.seq): digest(entry.body) for stream in log for entry in log[stream]}
    losses = [
        f"a view of {seen.game} had another event {seen.seq}"
        for seen in rig.evidence.sightings
        if heads.get((seen.game, seen.seq)) != seen.head
    ]
    for witness in rig.witnesses:
        name = witness.key.name
        losses += [f"{name} was shown {text!r}" for text in witness.shown if not await is_ours(db, text)]
        losses += (f"{name} refused a checkpoint: {why}" for why in witness.refusals)
    return losses


async def nothing_happened_twice(rig: Rig, db: Connection) -> list[str]:
    """Each request was sent until it was answered, so requests and players' appends pair off exactly."""
    losses, claims = [], Counter[tuple[str, int]]()
    for request in rig.evidence.requests:
        claims.update((said.stream, said.seq) for said in map(read_receipt, request.receipts))
        if len(request.receipts) + bool(request.refusals) > 1:
            losses.append(f"{request.what} got {len(request.receipts)} receipts and {request.refusals}")
    for stream, entries in (await read_log(db)).items():
        begun, first = read_event(entries[0]), None
        for entry in entries:
            first = first or read_event(entry)
            if entry.signature:
                if (askers := claims[stream, entry.seq]) not in _askers(begun, first):
                    name = type(first).__name__
                    losses.append(f"{askers} requests account for the {name} up to {entry.seq} of {stream}")
                first = None
    return losses


async def games_end_once(rig: Rig, db: Connection) -> list[str]:
    """The players finish every game, so none may lack its ending either."""
    endings = {
        stream: sum(isinstance(recorded.event, GameEnded | GameCancelled) for recorded in history)
        for stream, history in (await histories(db, GameCreated)).items()
    }
    return [f"{stream} has {count} endings" for stream, count in endings.items() if count != 1]


async def watchers_saw_the_log(rig: Rig, db: Connection) -> list[str]:
    log = await read_log(db)
    return [
        f"the {len(frames)} frames of {game} are not its {len(log[game])} entries"
        for game, frames in rig.evidence.frames.items()
        if [frame.text for frame in frames] != [entry_json(entry, opened=False) for entry in log[game]]
    ]


async def read_models_equal_a_rebuild(rig: Rig, db: Connection) -> list[str]:
    """Every table is compared, so that a new read model needs no line here."""
    before = await _fingerprints(db)
    findings = await repair_heads(db, lambda *_: None)
    for model in read_models():
        await rebuild(db, model, lambda *_: None)
    after = await _fingerprints(db)
    changed = [f"a rebuild changes the table {name}" for name in before if before[name] != after[name]]
    return changed + [f"{stream} cannot be folded: {why}" for stream, why in findings.unreadable.items()]


async def audit_passes(rig: Rig, db: Connection) -> list[str]:
    state, url, [real, _] = rig.folder / "audit.json", rig.servers[0].url, rig.witnesses
    if url is None or real.server is None:
        return ["there is no server to audit"]
    state.unlink(missing_ok=True)
    witness = f"{real.key} {real.server.url}/witness"
    status, output = await command("audit", url, "--state", state, "--witness", witness)
    return [f"status {status}: {output[-1000:]}"] if status else []


async def no_wrong_answers(rig: Rig, db: Connection) -> list[str]:
    return list(rig.evidence.wrong_answers)


async def no_errors_logged(rig: Rig, db: Connection) -> list[str]:
    """This also finds the 500 that nobody stayed to hear. A lie or a false clock is rightly an error."""
    expected = [
        f"The witness {witness.key.name} at {witness.url} has {what}"
        for witness in rig.witnesses
        for what, has_cause in {
            "not cosigned": witness.has_lied,
            "refused the ledger": witness.has_lied,
            "dated a cosignature": bool(rig.evidence.steps),
        }.items()
        if has_cause
    ]
    return [
        f"server {server.name}: {line}"
        for server in (*rig.servers, *(witness.server for witness in rig.witnesses if witness.server))
        for line in server.log.read_text().splitlines()
        if re.match(r"\S+ (ERROR|CRITICAL) |Traceback", line) and not any(each in line for each in expected)
    ]


async def play_went_on(rig: Rig, db: Connection) -> list[str]:
    return list(rig.evidence.stalls)


def _askers(begun: Event, first: Event) -> tuple[int, ...]:
    """How many requests may hold the receipt for an append, by its first event and its stream's."""
    match begun, first:
        case _, SeasonStarted(by=None):  # An organiser who is just too late gets its receipt.
            return 0, 1
        case (
            (_, PlayerTimedOut() | DeadlineExtended() | GameCancelled(reason="expired"))
            | (_, SeasonRescheduled())  # Its receipt is not kept, since a repeat may be too late.
            | (TournamentCreated(), _)
        ):
            return (0,)
        case GameCreated(tournament=table), GameCreated() | PlayerJoined() if table:
            return (0,)
        case _:
            return (1,)


async def _fingerprints(db: Connection) -> dict[str, str]:
    tables = await db.fetch("SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'")
    return {
        table: await db.fetchval(
            f"SELECT md5(string_agg(md5(whole::text), '' ORDER BY md5(whole::text))) FROM {table} AS whole"
        )
        for (table,) in tables
    }
