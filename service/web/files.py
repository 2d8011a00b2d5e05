"""Reads the client's files, and makes from them all that is served: scripts, styles and documents."""

import gzip
import hashlib
import html
import json
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec import Struct

from service.web.linking import FIRST, REST, Modules

FOLDER = Path(__file__).parent
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".json": "application/json",
    ".map": "application/json",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".html": "text/html",
    ".webmanifest": "application/manifest+json",
}
MAIN = "main.js"
STYLES = "styles.css"
OFFLINE = "offline.html"
OTHER_PHRASES = "core/other-phrases.js"
EMBED = "embed"  # the one page that other sites may frame
GAME = "pages/games.js"
SOONEST = (MAIN, GAME, "pages/home.js")  # Most visits begin here, and need only the first script.


class File(Struct, frozen=True, dict=True):
    media_type: str
    body: bytes
    tag: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    @property
    def charset(self) -> str | None:
        return None if self.media_type == "image/png" else "utf-8"


class Client(Struct, frozen=True):
    version: str  # Assets' addresses hold it, so they can be cached for good and two releases never mix.
    assets: Mapping[str, File]
    pages: Mapping[str, File]  # by the name of their module in pages/
    installed: Mapping[str, File]  # The manifest and icons, whose addresses outlast a release.
    worker: File
    languages: tuple[str, ...]


def read_client(folder: Path = FOLDER) -> Client:
    """The files are read again only if one has changed, so an edit shows at the next reload."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix in MEDIA_TYPES)
    return _read(folder, tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=1)
def _read(folder: Path, stamps: tuple[tuple[Path, int], ...]) -> Client:
    read = {path.relative_to(folder).as_posix(): path.read_bytes() for path, _ in stamps}
    installed = {name: read[name] for name in read if name.startswith(("icons/", "manifest."))}
    texts = {name: _text(body) for name, body in read.items() if name not in installed}
    worker = [texts.pop(name) for name in list(texts) if name.startswith("worker/")]
    catalogues = {Path(name).stem: json.loads(texts[name]) for name in texts if name.startswith("languages/")}

    modules = Modules({name: text for name, text in texts.items() if name.endswith(".js")})
    first = modules.needed_by([*SOONEST, OTHER_PHRASES])
    for name, script in modules.link(first, OTHER_PHRASES).items():
        texts[name], texts[f"{name}.map"] = script.code, script.source_map
    texts[STYLES] = "".join(text for name, text in texts.items() if name.endswith(".css"))
    phrases = _divided(catalogues, texts[FIRST])
    texts |= phrases
    version = _digest(json.dumps([texts, worker]).encode())
    root = f"/assets/{version}"

    names = {code: catalogue["language"]["name"] for code, catalogue in catalogues.items()}
    template = texts.pop("index.html").replace("/assets", root)
    template = template.replace("{languages}", html.escape(json.dumps(names)))

    def document(start: str, module: str) -> str:
        rest = "" if module in first else f'<link rel="modulepreload" href="{root}/{REST}">'
        early = f'<script type="module" src="{root}/head-start.js" async></script>' if module == GAME else ""
        return template.replace("{start}", start).replace("<!-- links -->", rest + early)

    pages = {Path(name).stem: document(MAIN, name) for name in texts if name.startswith("pages/")}
    if "embed/main.js" in texts:
        pages[EMBED] = re.sub('<link rel="manifest".*\n', "", document("embed/main.js", "embed/main.js"))
    texts[OFFLINE] = document("offline/main.js", "offline/main.js")
    kept = [OFFLINE, FIRST, REST, STYLES, "icon.svg", *phrases]
    release = {"root": root, "offline": OFFLINE, "files": kept}
    return Client(
        version,
        assets={name: _file(Path(name).suffix, text.encode()) for name, text in texts.items()},
        pages={name: page_file(text) for name, text in pages.items()},
        installed={name: _file(Path(name).suffix, body) for name, body in installed.items()},
        worker=_file(".js", "\n".join([f"const RELEASE = {json.dumps(release)};", *worker]).encode()),
        languages=tuple(catalogues),
    )


def _divided(catalogues: Mapping[str, Mapping[str, object]], first_script: str) -> dict[str, str]:
    """Each catalogue as two files: the sections that the first script uses, and the rest."""
    early = {"language", *re.findall(r'phrases\("([^"]+)"\)', first_script)}
    return {
        f"languages/{code}.{part}.json": json.dumps(
            {name: section for name, section in catalogue.items() if (name in early) == (part == "first")},
            ensure_ascii=False,
        )
        for code, catalogue in catalogues.items()
        for part in ("first", "rest")
    }


def page_file(document: str) -> File:
    return _file(".html", document.encode())


def _text(body: bytes) -> str:
    """An editor on Windows may have added a byte-order mark and carriage returns."""
    return re.sub("\r\n?", "\n", body.decode("utf-8-sig"))


def _file(suffix: str, body: bytes) -> File:
    return File(MEDIA_TYPES[suffix], body, _digest(body))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
