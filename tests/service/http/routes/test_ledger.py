from base64 import b64decode

import pytest

from events.checkpoint import Checkpoint
from events.merkle import EMPTY_ROOT, Frontier
from events.notes import Note, Verifier
from events.proofs import verify_consistency
from service import ledger
from tests.support.api import start_game


async def head(server):
    await server.site.follower.settle()
    note = Note.parse(await server.get("/ledger/checkpoint"))
    note.signed_by([Verifier.parse((await server.get("/ledger/key")).strip())])
    return Checkpoint.parse(note.text)


async def test_a_new_server_has_one_key_and_an_empty_ledger(server):
    key = str(server.site.signer.verifier)
    assert await server.get("/ledger/keys") == f"{key}\n"
    assert await server.get("/ledger/endorsements") == {"keys": [{"key": key, "endorsement": None}]}
    assert await head(server) == Checkpoint(server.site.signer.name, 0, EMPTY_ROOT)
    assert await server.get("/ledger/entries") == {"entries": [], "next": None}


async def test_the_pages_of_leaves_are_the_receipts_and_give_the_checkpoint_s_root(server, monkeypatch):
    monkeypatch.setattr(ledger, "LEAVES_A_PAGE", 2)
    table = await start_game(server)
    old = await head(server)
    await table.surrender(0)
    new = await head(server)

    first, second = [await server.get(f"/ledger/entries?after={after}") for after in (0, 2)]
    assert (first["next"], second["next"]) == (2, None)
    entries, tree = first["entries"] + second["entries"], Frontier()
    assert [(it["index"], it["seq"]) for it in entries] == [(0, 1), (1, 2), (2, 7), (3, 9)]
    assert {(it["stream"], it["kind"]) for it in entries} == {(table.id, "game")}
    assert [it["leaf"] for it in entries[1:]] == [Note.parse(receipt).text for receipt in table.receipts]
    for entry in entries:
        tree.append(entry["leaf"].encode())
    assert tree.root == new.root

    answer = await server.get("/ledger/consistency?from=3&to=4")
    assert answer == await server.get("/ledger/consistency?from=3")
    verify_consistency(3, 4, [b64decode(part) for part in answer["proof"]], old.root, new.root)


@pytest.mark.parametrize(
    "queries",
    [
        ["consistency", "consistency?from=1", "consistency?from=0&to=1", "consistency?from=2&to=1"],
        [f"consistency?from=1&to={2**63}", "entries?after=1", "entries?after=-1", f"entries?after={2**70}"],
    ],
)
async def test_sizes_outside_the_ledger_are_bad_queries(server, queries):
    for query in queries:
        assert (await server.send("GET", f"/ledger/{query}")).refusal == (400, "bad_query"), query
