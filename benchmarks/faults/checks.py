"""What must hold after a run. Each check gives a line for every loss that it finds."""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from subprocess import STDOUT

from benchmarks.faults.rig import Rig
from benchmarks.faults.servers import python
from events.chain import receipt_for
from events.entry import Entry, entry_json, read_event
from events.event import Event
from events.game import DeadlineExtended, GameCancelled, GameEnded, PlayerTimedOut
from events.proofs import OutOfRange
from events.receipt import Receipt
from events.store import ledger
from events.store.database import Connection
from projections.follow import read_models, rebuild
from service.log.rebuild import repair_heads


async def receipts_are_kept(rig: Rig, db: Connection) -> list[str]:
    log, losses = await read_log(db), []
    leaves = {(leaf.stream, leaf.seq, leaf.hash) for leaf in await ledger.leaves(db, 0, ledger.LARGEST)}
    for note in (note for request in rig.evidence.requests for note in request.receipts):
        said = _receipt(note)
        ends = [entry for entry in log[said.stream] if entry.seq == said.seq and entry.signature]
        if not ends or receipt_for(said.origin, said.stream, ends[0]) != note:
            losses.append(f"the log lacks the receipt for event {said.seq} of {said.stream}")
        if (said.stream, said.seq, said.hash) not in leaves:
            losses.append(f"the ledger lacks the receipt for event {said.seq} of {said.stream}")
    return losses


async def checkpoints_are_kept(rig: Rig, db: Connection) -> list[str]:
    losses = []
    for _, size, root, *_ in map(str.splitlines, rig.evidence.checkpoints):
        try:
            if b64encode(await ledger.root(db, int(size))).decode() != root:
                losses.append(f"the ledger had another root at {size} leaves")
        except OutOfRange as error:
            losses.append(str(error))
    return losses


async def nothing_happened_twice(rig: Rig, db: Connection) -> list[str]:
    """Each request was sent until it was answered, so requests and players' appends pair off exactly."""
    losses, claims = [], Counter[tuple[str, int]]()
    for request in rig.evidence.requests:
        claims.update((said.stream, said.seq) for said in map(_receipt, request.receipts))
        if len(request.receipts) + bool(request.refusals) > 1:
            losses.append(f"{request.what} got {len(request.receipts)} receipts and {request.refusals}")
    for stream, entries in (await read_log(db)).items():
        first = None
        for entry in entries:
            first = first or read_event(entry)
            if entry.signature:
                if (askers := claims[stream, entry.seq]) != _is_a_players(first):
                    name = type(first).__name__
                    losses.append(f"{askers} requests account for the {name} up to {entry.seq} of {stream}")
                first = None
    return losses


async def games_end_once(rig: Rig, db: Connection) -> list[str]:
    """The players finish every game, so none may lack its ending either."""
    endings = {
        stream: sum(isinstance(read_event(entry), GameEnded | GameCancelled) for entry in entries)
        for stream, entries in (await read_log(db)).items()
    }
    return [f"{stream} has {count} endings" for stream, count in endings.items() if count != 1]


async def watchers_saw_the_log(rig: Rig, db: Connection) -> list[str]:
    log = await read_log(db)
    return [
        f"the {len(frames)} frames of {game} are not its {len(log[game])} entries"
        for game, frames in rig.evidence.frames.items()
        if frames != [entry_json(entry, opened=False) for entry in log[game]]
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
    state, url = rig.folder / "audit.json", rig.servers[0].url
    if url is None:
        return ["there is no server to audit"]
    state.unlink(missing_ok=True)
    audit = await python("service", "audit", url, "--state", state, errors=STDOUT)
    try:
        output, _ = await audit.communicate()
    finally:
        if audit.returncode is None:
            audit.kill()
            await audit.wait()
    return [f"status {audit.returncode}: {output.decode()[-1000:]}"] if audit.returncode else []


async def no_wrong_answers(rig: Rig, db: Connection) -> list[str]:
    return list(rig.evidence.wrong_answers)


async def no_errors_logged(rig: Rig, db: Connection) -> list[str]:
    """This also finds the 500 that nobody stayed to hear."""
    return [
        f"server {server.name}: {line}"
        for server in rig.servers
        for line in server.log.read_text().splitlines()
        if re.match(r"\S+ (ERROR|CRITICAL) |Traceback", line)
    ]


async def play_went_on(rig: Rig, db: Connection) -> list[str]:
    return list(rig.evidence.stalls)


async def read_log(db: Connection) -> defaultdict[str, list[Entry]]:
    log = defaultdict(list)
    for stream, *entry in await db.fetch(
        "SELECT stream, seq, body, opened, signature FROM events ORDER BY stream, seq"
    ):
        log[stream].append(Entry(*entry))
    return log


def _receipt(note: str) -> Receipt:
    return Receipt.parse(note.partition("\n\n")[0] + "\n")


def _is_a_players(event: Event) -> bool:
    expired = isinstance(event, GameCancelled) and event.reason == "expired"
    return not (expired or isinstance(event, PlayerTimedOut | DeadlineExtended))


async def _fingerprints(db: Connection) -> dict[str, str]:
    tables = await db.fetch("SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'")
    return {
        table: await db.fetchval(
            f"SELECT md5(string_agg(md5(whole::text), '' ORDER BY md5(whole::text))) FROM {table} AS whole"
        )
        for (table,) in tables
    }
