import os
import re

from service.web.files import FOLDER, read_client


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
    assert page.headers["Cache-Control"] == "no-cache"
    assert (await fetch(server, "/games/other", **{"If-None-Match": page.headers["ETag"]})).status == 304
    named = re.findall(r'(?:href|src)="([^"]+)"', page.body.decode())
    assert any(address.endswith("/proof/bytes.js") for address in named)  # three imports deep
    assert not any(address.endswith("/pages/rules.js") for address in named)
    for address in named:
        asset = await fetch(server, address)
        assert asset.body == (FOLDER / address.split("/", 3)[3]).read_bytes()
        assert "immutable" in asset.headers["Cache-Control"]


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
    (tmp_path / "main.js").write_text("1;")
    first = read_client(tmp_path)
    (tmp_path / "pages" / "inbox.js").write_text("2;")
    second = read_client(tmp_path)
    (tmp_path / "main.js").write_text("3;")
    os.utime(tmp_path / "main.js", (1, 1))
    assert (list(first.pages), list(second.pages)) == ([], ["inbox"])
    assert len({first.version, second.version, read_client(tmp_path).version}) == 3
