"""Reads the client's files, and makes for each page the document that loads it."""

import gzip
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

FOLDER = Path(__file__).parent
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".json": "application/json",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}

_IMPORT = re.compile(rb'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


class File(Struct, frozen=True):
    media_type: str
    body: bytes
    gzipped: bytes
    tag: str


class Client(Struct, frozen=True):
    version: str  # Assets' addresses hold it, so they can be cached for good and two releases never mix.
    assets: Mapping[str, File]
    pages: Mapping[str, File]  # by the name of their module in pages/


def read_client(folder: Path = FOLDER) -> Client:
    """The files are read again only if one has changed, so an edit shows at the next reload."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix in MEDIA_TYPES)
    return _read(folder, tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=1)
def _read(folder: Path, stamps: tuple[tuple[Path, int], ...]) -> Client:
    assets = {
        path.relative_to(folder).as_posix(): _file(path.suffix, path.read_bytes()) for path, _ in stamps
    }
    template = assets.pop("index.html").body.decode().replace("{languages}", _languages(assets))
    version = _digest("".join(name + file.tag for name, file in assets.items()).encode())
    pages = {
        Path(name).stem: _page(template, f"/assets/{version}", assets, name)
        for name in assets
        if name.startswith("pages/")
    }
    return Client(version, assets, pages)


def _languages(assets: Mapping[str, File]) -> str:
    """Each language's name by its code, so that a page can offer them all and load only one."""
    names = {
        Path(name).stem: json.loads(file.body)["language"]["name"]
        for name, file in assets.items()
        if name.startswith("languages/")
    }
    return html.escape(json.dumps(names))


def _page(template: str, root: str, assets: Mapping[str, File], module: str) -> File:
    """Naming every module at once saves the browser a round trip for each level of imports."""
    links = [
        *(f'<link rel="stylesheet" href="{root}/{name}">' for name in assets if name.endswith(".css")),
        *(f'<link rel="modulepreload" href="{root}/{name}">' for name in _needed(assets, "main.js", module)),
    ]
    return _file(
        ".html", template.replace("/assets", root).replace("<!-- links -->", "\n".join(links)).encode()
    )


def _needed(assets: Mapping[str, File], *modules: str) -> list[str]:
    found = list(modules)
    for module in found:
        for relative in _IMPORT.findall(assets[module].body):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative.decode()))
            if name in assets and name not in found:
                found.append(name)
    return found


def _file(suffix: str, body: bytes) -> File:
    return File(MEDIA_TYPES[suffix], body, gzip.compress(body, mtime=0), _digest(body))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
