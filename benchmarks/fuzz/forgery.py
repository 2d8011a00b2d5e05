"""Seals, chains and signs a record afresh, so that an edit gets past those checks and reaches the rules."""

import json
from contextlib import suppress

from events.canonical import canonical, digest
from events.checkpoint import Checkpoint
from events.merkle import leaf_hash
from events.notes import Signer
from events.receipt import receipt_text

SIGNER = Signer("example.org/words", bytes(32))


def signed_again(data: bytes) -> bytes:
    """What is too broken to sign is given back as it is."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        record, head = json.loads(data), "0" * 64
        for seq, entry in enumerate(record["events"], 1):
            entry["event"] |= {"seq": seq, "prev": head}
            if "opened" in entry:
                entry["event"]["seal"] = digest(canonical(entry["opened"]))
            head = digest(canonical(entry["event"]))
        leaf = receipt_text(SIGNER.name, record["events"][-1]["event"]["stream"], len(record["events"]), head)
        checkpoint = SIGNER.sign(str(Checkpoint(SIGNER.name, 1, leaf_hash(leaf.encode()))))
        ledger = {"index": 0, "proof": [], "checkpoint": checkpoint}
        signed = {"key": str(SIGNER.verifier), "receipt": SIGNER.sign(leaf), "ledger": ledger}
        return json.dumps(record | signed).encode()
    return data
