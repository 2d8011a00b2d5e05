"""The witness answers as c2sp.org/tlog-witness says, and stamps as docs/witnesses.md says."""

import asyncio

from service.limits import Rate
from tests.support.outside_log import OutsideLog, base64, submit, time_of

START_SECONDS = 1772359200  # date -u -d 2026-03-01T10:00:00 +%s
TEXT = "text/plain; charset=utf-8"
HASH = base64(bytes(32))
DIGEST = "0123456789abcdef" * 4


def ask(witness, path):
    return witness.send("GET", path, root="/witness")


def stamp(witness, body):
    return witness.send("POST", "/stamp", root="/witness", data=body)


async def test_a_growing_log_is_cosigned_and_monitors_see_the_latest(server, log, clock):
    key = (await ask(server, "/key")).ok()
    assert (await ask(server, log.monitored)).status == 404
    for step, (old, size) in enumerate([(0, 0), (0, 1), (1, 4), (4, 4), (4, 7), (7, 13)]):
        answer = await submit(server, log.request(old, size))
        assert (answer.status, answer.headers["Content-Type"]) == (200, TEXT)
        assert time_of(answer.ok(), log.text(size), key) == START_SECONDS + step
        assert (await ask(server, log.monitored)).ok() == log.signed(log.text(size)) + answer.ok()
        clock.advance(1)
    assert (await ask(server, OutsideLog("other").monitored)).status == 404


async def test_a_wrong_old_size_gets_the_right_one(server, log):
    assert (await submit(server, log.request(3, 5))).body == b"0\n"
    (await submit(server, log.request(0, 12))).ok()
    for old, size in (0, 0), (0, 5), (0, 12), (11, 20), (13, 20):
        answer = await submit(server, log.request(old, size))
        assert (answer.status, answer.body) == (409, b"12\n")
        assert answer.headers["Content-Type"] == "text/x.tlog.size"


async def test_an_empty_tree_has_one_root_and_needs_no_proof(server, log):
    for body in [
        "old 0\n\n" + log.signed(f"{log.origin}\n0\n{HASH}\n"),
        f"old 0\n{HASH}\n\n" + log.signed(log.text(0)),
        f"old 0\n{HASH}\n\n" + log.signed(log.text(3)),
    ]:
        assert (await submit(server, body)).refusal == (422, "inconsistent_checkpoint"), body
    assert (await ask(server, log.monitored)).status == 404


async def test_each_refusal_has_its_status_and_stores_nothing(server, log):
    kept = log.signed(log.text(5)) + (await submit(server, log.request(0, 5))).ok()
    good, impostor, note = log.request(5, 9), OutsideLog(log.origin), log.signed(log.text(9))
    false_line = log.line("another text\n")
    for status, cause, body in [
        (404, "does not know", OutsideLog("example.org/other").request(0, 9)),
        (403, log.key, impostor.request(5, 9)),
        (403, log.key, impostor.request(9, 5)),
        (403, log.key, good.replace(log.line(log.text(9)), false_line)),
        (403, log.key, good + false_line),
        (400, "is above", log.request(5, 4)),
        (400, "is above", log.request(2**64, 9)),
        (422, "does not lead", log.request(5, 9, fork="x")),
        (422, "does not lead", log.request(5, 5, fork="x")),
        (422, "length", f"old 5\n\n{note}"),
        (422, "length", f"old 5\n{HASH}\n\n" + log.signed(log.text(5))),
        (422, "length", "old 5\n" + f"{HASH}\n" * 63 + f"\n{note}"),
        (400, "63", "old 5\n" + f"{HASH}\n" * 64 + f"\n{note}"),
        *(
            (400, "first line", good.replace("old 5", line))
            for line in ["old 05", "old +5", "old  5", "old ５"]
        ),
        *((400, "first line", body) for body in ["", note, "\ufeff" + good, "old " + "9" * 5000]),
        (400, "base64", "old 5\n"),
        (400, "base64", f"old 5\n{note}"),
        (400, "base64", f"old 5\n{base64(bytes(31))}\n\n{note}"),
        (400, "carriage return", good.replace("\n", "\r\n")),
        (400, "newline", good[:-1]),
        (400, "signature", f"old 5\n\n{log.text(9)}"),
        (400, "U+0000", good.replace(log.origin, "\0")),
        (400, "leading zero", "old 5\n\n" + log.signed(f"{log.origin}\n09\n{HASH}\n")),
        (400, "at most 100", good + log.line(log.text(9)) * 100),
        (400, "UTF-8", good.encode("utf-16")),
        (413, "65536", good + "x" * 70_000),
    ]:
        answer = await submit(server, body)
        assert (answer.status, cause in answer.json["detail"]) == (status, True), (body[:300], answer.body)
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert (await ask(server, log.monitored)).ok() == kept
    (await submit(server, good)).ok()


async def test_other_signatures_are_ignored_and_extension_lines_are_cosigned(server, log):
    text = log.text(3) + "an extension, ĉi tie\n"
    post_quantum = f"— witness.example/w1 {base64(bytes(4 + 8 + 2420))}\n"
    lines = OutsideLog(log.origin).line(text) + post_quantum * 15 + log.line(text)
    line = (await submit(server, f"old 0\n\n{text}\n{lines}")).ok()
    assert time_of(line, text, (await ask(server, "/key")).ok()) == START_SECONDS
    assert (await ask(server, log.monitored)).ok() == log.signed(text) + line


async def test_the_largest_size_is_kept_exactly(server, log):
    (await submit(server, "old 0\n\n" + log.signed(f"{log.origin}\n{2**64 - 1}\n{HASH}\n"))).ok()
    assert (await submit(server, log.request(0, 1))).body == b"18446744073709551615\n"


async def test_of_rival_requests_to_two_servers_one_is_cosigned(server, start_server, log):
    servers, old = [server, await start_server()], 0
    assert len({key.ok() for key in await asyncio.gather(*(ask(each, "/key") for each in servers * 4))}) == 1
    for _ in range(4):
        sizes = range(old + 8, old, -1)
        answers = await asyncio.gather(*(submit(servers[size % 2], log.request(old, size)) for size in sizes))
        [old] = [size for size, answer in zip(sizes, answers, strict=True) if answer.status == 200]
        assert {(each.status, each.body) for each in answers if each.status != 200} == {(409, b"%d\n" % old)}
        assert (await ask(server, log.monitored)).ok().startswith(log.text(old))


async def test_a_stamp_is_a_cosigned_note_of_two_lines(server, log):
    answer = await stamp(server, DIGEST)
    text, line = answer.ok().split("\n\n")
    assert (text, answer.headers["Content-Type"]) == (f"vortejo stamp 1\nsha256:{DIGEST}", TEXT)
    assert time_of(line, text + "\n", (await ask(server, "/key")).ok()) == START_SECONDS
    for body in ["", DIGEST[1:], DIGEST + "0", DIGEST + "\n", DIGEST.upper(), f'"{DIGEST}"', log.text(3)]:
        assert (await stamp(server, body)).refusal == (400, "bad_digest"), body


async def test_a_server_that_witnesses_nothing_gives_no_stamps_and_any_page_can_read_that(server):
    answer = await stamp(server, DIGEST)
    assert (*answer.refusal, answer.headers["Access-Control-Allow-Origin"]) == (404, "no_stamps", "*")
    for path in "/stamp", "/add-checkpoint":
        asked = await server.send("OPTIONS", path, root="/witness")
        assert (asked.status, asked.headers["Access-Control-Allow-Origin"]) == (204, "*")
        assert "POST" in asked.headers["Access-Control-Allow-Methods"]


async def test_subtrees_are_not_signed(server):
    assert (await server.send("POST", "/sign-subtree", root="/witness")).status == 404


async def test_a_flood_of_stamps_is_refused_and_leaves_cosigning_alone(server, log):
    # As 600 stamps do, but the allowance takes an hour to come back, and not a tenth of a second.
    server.site.limits.spend(Rate("stamps", 1, 3600), "127.0.0.1")
    answer = await stamp(server, DIGEST)
    assert (*answer.refusal, answer.headers["Access-Control-Allow-Origin"]) == (429, "too_fast", "*")
    (await submit(server, log.request(0, 1))).ok()


async def test_a_second_site_witnesses_a_real_ledger(start_witness, start_server):
    witness, server = await start_witness(), await start_server()
    checkpoint = await server.get("/ledger/checkpoint")
    line = (await submit(witness, f"old 0\n\n{checkpoint}")).ok()
    assert time_of(line, checkpoint.partition("\n\n")[0] + "\n", witness.key) == START_SECONDS
