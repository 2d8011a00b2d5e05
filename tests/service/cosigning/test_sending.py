"""A real server sends its ledger to witnesses that are honest, slow, wrong or away."""

import asyncio

import pytest
from aiohttp import web

from events.cosignatures import Cosigner
from events.instant import later
from events.notes import Note
from service.cosigning import kept, leases
from service.keys.signing import rotate
from service.witness_client import asking
from service.witness_client.address import WitnessAt
from tests.support.api import eventually, start_game
from tests.support.cosigning import small_witness, state_of, until_cosigned, until_state
from tests.support.metrics import figures
from tests.support.records import verdict_on
from tests.support.servers import START


def told(caplog):
    return [record.getMessage() for record in caplog.records if record.name.startswith("service.cosigning")]


async def test_each_growth_is_cosigned_from_the_last_size(server, witness, clock, caplog):
    nothing = {"key": str(witness.at.key), "url": witness.at.url, "size": 0, "at": None, "trouble": None}
    assert await server.get("/ledger/witnesses") == {"witnesses": [nothing]}
    table = await start_game(server)
    assert await until_cosigned(server) == 3
    clock.advance(60)
    await table.act(type="pass")
    await until_cosigned(server)
    assert await state_of(server) == nothing | {"size": 4, "at": "2026-03-01T10:01:00.000Z"}
    assert witness.requests[-1] == (3, 4)
    assert witness.note.startswith(await server.get("/ledger/checkpoint"))
    assert told(caplog) == []


async def test_a_clock_that_runs_ahead_is_told_once_and_shows_in_the_record(server, witness, clock, caplog):
    table = await start_game(server)
    await until_cosigned(server)
    witness.clock = lambda: START
    clock.advance(301)
    for _ in range(2):
        await table.act(type="pass")
        await until_cosigned(server)
    [said] = told(caplog)
    assert f"has dated a cosignature {START}, and our clock says {later(START, 301)}" in said
    record = await server.get(f"{table.path}/record?witnessed=true")
    fault = verdict_on(record, keys=[], witnesses=[witness.at.key]).fault
    assert (fault.code, fault.seq) == ("time", 8)


async def test_a_lost_answer_and_a_witness_that_has_forgotten(server, witness):
    table = await start_game(server)
    await until_cosigned(server)

    async def lose_the_answer(request):
        answer, witness.instead = await witness.honestly(request), None
        request.transport.abort()
        return answer

    witness.instead, witness.requests = lose_the_answer, []
    await table.act(type="pass")
    await until_cosigned(server)
    assert witness.requests == [(3, 4), (3, 4), (4, 4)]

    witness.head, witness.requests = None, []
    await table.act(type="pass")
    await until_cosigned(server)
    assert witness.requests == [(4, 5), (0, 5)]


async def test_a_new_key_shows_at_the_restart_and_waits_for_the_witness(
    server, witness, start_server, key_file, clock, caplog
):
    await start_game(server)
    await until_cosigned(server)
    witness.trusted = server.site.signer.verifier
    async with server.site.pool.acquire() as connection:
        await rotate(connection, key_file)
    await server.stop()
    clock.advance(60)
    server = await start_server(witnesses=(witness.at,))
    await until_state(server, size=3, trouble="unknown_log")
    witness.trusted = server.site.signer.verifier
    await until_state(server, size=3, at=START, trouble=None)
    first, second = told(caplog)
    assert "does not know this log's present key" in first
    assert "vortejo witness add" in first
    assert second.endswith("is cosigning now.")


async def test_bad_answers_are_named_and_store_nothing(server, witness, clock, caplog):
    def fixed(**answer):
        async def give(request):
            return web.Response(**answer)

        return give

    def cosigning(cosigner, more=""):
        async def give(request):
            text = (await request.text()).split("\n\n")[1] + "\n" + more
            return web.Response(text=cosigner.line(text, clock()))

        return give

    async def endless(request):
        answer = web.StreamResponse()
        await answer.prepare(request)
        while True:
            await answer.write(b"x" * 2**16)

    cases = [
        ("wrong", fixed(text="")),
        ("wrong", fixed(body=b"\xff\x00\x1b[2J\n")),
        ("wrong", endless),
        ("wrong", cosigning(Cosigner.generate("witness.example"))),
        ("wrong", cosigning(witness.cosigner, more="another text\n")),
        ("wrong", fixed(status=307, headers={"Location": "/elsewhere"})),
        ("wrong", fixed(status=422)),
        *(("wrong", fixed(status=409, text=size)) for size in ("", "-1\n", "1\n", f"{2**63}\n", "9" * 5000)),
        ("away", fixed(status=503)),
        ("away", fixed(status=429)),
        ("unknown_log", fixed(status=404)),
    ]
    paths = []

    def answer_with(bad):
        async def give(request):
            paths.append(request.path)
            return await bad(request)

        paths.clear()
        witness.instead = give

    answer_with(fixed(status=503))
    await start_game(server)
    await server.site.follower.settle()
    for trouble, bad in cases:
        answer_with(bad)
        await eventually(lambda: len(paths) > 2)  # A round has two requests at most.
        state = await state_of(server)
        assert (state["trouble"], state["size"], set(paths)) == (trouble, 0, {"/w/add-checkpoint"})
    assert len(told(caplog)) == 3

    async def among_others(request):
        ours = (await witness.honestly(request)).text
        return web.Response(text=f"— witness.example {'A' * 3244}\n{ours}{ours}")

    witness.instead = among_others
    assert await until_cosigned(server) == 3


async def test_a_witness_that_hangs_holds_up_nothing(witness, start_server, clock):
    asked, freed = [], asyncio.Event()

    async def hang(request):
        asked.append(request)
        await freed.wait()
        return await witness.honestly(request)

    witness.instead = hang
    async with small_witness(clock, "other.example") as other:
        one, two = [await start_server(witnesses=(witness.at, other.at)) for _ in range(2)]
        table = await start_game(one)
        await eventually(lambda: asked)
        await table.act(type="pass")
        assert await until_cosigned(two, 1) == 4
        assert len(asked) == 1
        label = f"witness.example+{witness.at.key.id.hex()}"
        assert (await figures(one))[f"witness_lag_appends {label}"] == 4
        freed.set()
        await until_cosigned(one)
        for each in witness, other:  # No server sent from a size that another had moved on.
            olds, news = zip(*each.requests, strict=True)
            assert olds == (0, *news[:-1])


async def test_a_witness_that_is_silent_or_gone_is_away(clock, monkeypatch):
    monkeypatch.setattr(asking, "ANSWER_SECONDS", 0.05)
    async with small_witness(clock) as witness, asking.open_witness(witness.at) as client:
        witness.instead = lambda request: asyncio.Event().wait()
        with pytest.raises(asking.WitnessTrouble, match="no whole answer") as silent:
            await client.latest("log.example")
    async with asking.open_witness(witness.at) as client:
        with pytest.raises(asking.WitnessTrouble) as gone:
            await client.latest("log.example")
    assert silent.value.trouble == gone.value.trouble == "away"


async def test_a_lease_runs_out_and_its_late_holder_changes_nothing(start_server, witness):
    server = await start_server()
    pool = server.site.pool
    number = await kept.enrol(pool, witness.at.key)
    assert await leases.take(pool, number) is None  # The ledger is empty.
    await start_game(server)
    await server.site.follower.settle()
    for step in ("-1 minute", "1 hour"):  # Time passes, or the database's clock steps back.
        late = await leases.take(pool, number)
        assert await leases.take(pool, number) is None
        await pool.execute(f"UPDATE witnesses SET due = due + interval '{step}'")
        lease = await leases.take(pool, number)
        await leases.give_back(pool, lease, None)
        await leases.give_back(pool, late, "away")
        assert (await kept.states(pool, [witness.at]))[0].trouble is None
    assert await kept.known_keys(pool) == [witness.at.key]
    assert await server.get("/ledger/witnesses") == {"witnesses": []}


async def test_pages_may_reach_the_witness(server, witness):
    policy = (await server.send("GET", "/games/k3v9q2m7x1", root="")).headers["Content-Security-Policy"]
    assert f"connect-src 'self' {witness.at.url.removesuffix('/w')};" in policy


async def test_a_stamp_is_checked_against_the_key_that_was_given(start_witness, witness):
    other_site, digest = await start_witness(), "ab" * 32
    async with asking.open_witness(WitnessAt(other_site.key, other_site.prefix)) as client:
        note, at = await client.stamp(digest)
    assert note.startswith(f"vortejo stamp 1\nsha256:{digest}\n\n— ")
    assert other_site.key.cosigned_at(Note.parse(note)) == at == START
    async with asking.open_witness(WitnessAt(witness.at.key, other_site.prefix)) as client:
        with pytest.raises(asking.WitnessTrouble, match="no cosignature by the key"):
            await client.stamp(digest)
