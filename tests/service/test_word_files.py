"""A word list is compressed once, away from the server's process, and every download reads that file."""

import asyncio
import gzip
import tempfile
from hashlib import sha256

from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from service.rules_and_words import RulesAndWords

HASH = shipped("en-triwordz").hash
PATH = f"/word-lists/{HASH}"


def download(server, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return server.send(
        "GET", PATH, headers=named, auto_decompress=False, skip_auto_headers=["Accept-Encoding"]
    )


async def test_downloads_at_once_and_later_share_one_compressed_file(server, monkeypatch):
    monkeypatch.delattr(WordGraph, "chunks")  # Only in this process, and not in a worker.
    answers = await asyncio.gather(*(download(server, Accept_Encoding="br, gzip") for _ in range(6)))
    [body] = {answer.body for answer in answers}
    assert answers[0].headers["Content-Encoding"] == "gzip"
    assert answers[0].headers["Vary"] == "Accept-Encoding"
    assert sha256(gzip.decompress(body)).hexdigest() == HASH
    assert len(body) < len(gzip.decompress(body)) / 2

    monkeypatch.delattr(server.app[RulesAndWords].files.workers.__class__, "run")
    assert (await download(server, Accept_Encoding="gzip")).body == body
    for refusal in {}, {"Accept_Encoding": "identity"}, {"Accept_Encoding": "gzip;q=0, br"}:
        plain = await download(server, **refusal)
        assert "Content-Encoding" not in plain.headers
        assert int(plain.headers["Content-Length"]) == len(plain.body)
        assert sha256(plain.body).hexdigest() == HASH


async def test_a_client_that_holds_the_list_is_not_sent_it_again(server):
    answer = await download(server, If_None_Match=f'W/"{HASH}"')
    assert (answer.status, answer.body, answer.headers["ETag"]) == (304, b"", f'W/"{HASH}"')
    unknown = await server.send("GET", "/word-lists/none", headers={"If-None-Match": "*"})
    assert unknown.refusal == (404, "not_found")


async def test_a_file_that_cannot_be_written_is_tried_again(server, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert (await download(server)).refusal == (503, "unavailable")
    assert "could not be made into a file" in caplog.text
    (tmp_path / "missing").mkdir()
    assert sha256((await download(server, If_None_Match='"another"')).body).hexdigest() == HASH
    assert not list((tmp_path / "missing").iterdir())
