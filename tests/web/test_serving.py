import json
import os
import re
import struct

import pytest

from service.web.files import read_client


async def fetch(server, path, **headers):
    return await server.send("GET", path, root="", headers=headers)


async def test_each_page_module_is_served_at_its_name_under_a_strict_policy(server):
    for path in ("/", "/games", "/games/k3v9q2m7x1", "/rules/triwordz", "/disputes/k3v9q2m7x1/1"):
        page = await fetch(server, path)
        assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]


async def test_a_page_is_revalidated_and_all_that_it_names_is_cached_for_good(server):
    page = await fetch(server, "/games/k3v9q2m7x1")
    assert page.headers["Cache-Control"] == "private, no-cache"
    assert (await fetch(server, "/games/other", **{"If-None-Match": page.headers["ETag"]})).status == 304
    named = re.findall(r'(?:href|src)="(/assets/[^"]+)"', page.body.decode())
    assert [address.split("/", 3)[3] for address in named] == [
        "icon.svg",
        "styles.css",
        "first.js",
        "head-start.js",
    ]
    for address in named:
        assert "immutable" in (await fetch(server, address)).headers["Cache-Control"]
    assert b"/rest.js" in (await fetch(server, "/rules")).body


@pytest.mark.parametrize(
    ("wishes", "code"), [("eo,en;q=0.5", "eo"), ("pl, eo-XX;q=0.9, en;q=0.8", "eo"), ("de", "en"), ("", "en")]
)
async def test_a_page_names_the_catalogue_that_it_will_need(server, wishes, code):
    page = await fetch(server, "/games/k3v9q2m7x1", **{"Accept-Language": wishes})
    assert page.headers["Link"].startswith(f"</assets/{read_client().version}/languages/{code}.first.json>")


def test_what_a_board_waits_for_fits_a_poor_connection():
    """140 kB take 0.7 s at 1.6 Mbit/s, and the rest of the 1.5 s goes to round trips and drawing."""
    assets = read_client().assets
    for code in read_client().languages:
        needed = ("first.js", "styles.css", f"languages/{code}.first.json")
        assert sum(len(assets[name].gzipped) for name in needed) < 140_000


async def test_a_long_answer_is_compressed_for_whoever_accepts_that(server):
    plain, packed = [
        await fetch(server, "/api/v1/rulesets", **{"Accept-Encoding": way}) for way in ("", "gzip")
    ]
    assert (plain.headers.get("Content-Encoding"), packed.headers["Content-Encoding"]) == (None, "gzip")
    assert packed.body == plain.body
    assert int(packed.headers["Content-Length"]) < len(plain.body) / 3
    assert "Content-Encoding" not in (await fetch(server, "/healthz", **{"Accept-Encoding": "gzip"})).headers


async def test_the_manifest_and_its_icons_keep_their_addresses(server):
    manifest = await fetch(server, "/manifest.webmanifest")
    assert manifest.headers["Content-Type"].startswith("application/manifest+json")
    for icon in json.loads(manifest.body)["icons"]:
        served = await fetch(server, icon["src"])
        assert served.headers["Content-Type"] == "image/png"
        assert "{}x{}".format(*struct.unpack(">II", served.body[16:24])) == icon["sizes"]


async def test_other_addresses_get_a_problem_document(server):
    root = f"/assets/{read_client().version}"
    assets = ("/assets", "/assets/old/main.js", f"{root}/none.js", f"{root}/files.py", f"{root}/..%2Fsite.py")
    for path in ("/api", "/api/v1/none", "/none", "/witness/none", *assets):
        assert (await fetch(server, path)).refusal == (404, "not_found"), path
    assert (await server.send("POST", "/none")).refusal == (404, "not_found")
    assert (await fetch(server, "/api/v1/none", Accept="text/html")).refusal == (404, "not_found")
    lost = await fetch(server, "/none", Accept="text/html")
    assert (lost.status, lost.headers["Content-Type"]) == (404, "text/html; charset=utf-8")


def test_a_new_page_and_an_edit_are_noticed(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "index.html").write_text("<!-- links -->")
    (tmp_path / "loader.js").write_text("")
    (tmp_path / "main.js").write_text("1;")
    first = read_client(tmp_path)
    (tmp_path / "pages" / "inbox.js").write_text("2;")
    second = read_client(tmp_path)
    (tmp_path / "main.js").write_text("3;")
    os.utime(tmp_path / "main.js", (1, 1))
    assert (list(first.pages), list(second.pages)) == ([], ["inbox"])
    assert len({first.version, second.version, read_client(tmp_path).version}) == 3
