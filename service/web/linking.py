"""Joins the client's modules into two scripts, since each request costs a browser a round trip.

Each module becomes a function that `loader.js` runs when it is first imported, and keeps its lines, so a
source map leads back to it. This reads imports and exports as Biome lays them out, and refuses any other
form. It is no parser: a test has TypeScript confirm that it changes nothing else.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from msgspec import Struct

from service.web.scanning import guarded, line_ends, unguarded

LOADER = "loader.js"
FIRST = "first.js"
REST = "rest.js"

_INDENT = re.compile(r"^ +", re.MULTILINE)
_IMPORT = re.compile(
    r"^(?:(?P<verb>import|export) (?:\{(?P<names>[^}]*)\}|\* as (?P<whole>\w+)) from|import)"
    r' "(?P<path>\.[^"]+)";',
    re.MULTILINE,
)
_EXPORT = re.compile(
    r"^export (?:(?P<kind>const|let|class|(?:async )?function\*?)"
    r" (?:(?P<name>[\w$]+)|(?<=const )\{(?P<unpacked>[^{}[(]*)\})|\{(?P<listed>[^}]*)\};)",
    re.MULTILINE,
)
_LEFT_OVER = re.compile(r"^ *(?:import|export)[ {*].*|\bimport\.meta\b(?!\.url\b).*", re.MULTILINE)


class Unlinkable(ValueError):
    pass


class Script(Struct, frozen=True):
    code: str
    source_map: str


class Modules:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._loader = sources[LOADER]
        self._sources = {name: guarded(sources[name]) for name in sources if name != LOADER}
        self._imports = {
            name: [_resolved(name, found["path"]) for found in _IMPORT.finditer(source)]
            for name, source in self._sources.items()
        }
        self._exports = {name: _exports_of(name, source) for name, source in self._sources.items()}
        self._variables: dict[str, str] = {}  # Each exported `let`, and the module that sets it.
        for name, source in self._sources.items():
            for variable in (found["name"] for found in _EXPORT.finditer(source) if found["kind"] == "let"):
                if (other := self._variables.setdefault(variable, name)) != name:
                    raise Unlinkable(f"{other} and {name} both export a variable named {variable}")
        for name in self._sources:
            self._check_imports(name)
        TopologicalSorter(self._imports).prepare()  # Modules in a circle would wait for each other for ever.

    def needed_by(self, entries: Iterable[str]) -> set[str]:
        found = [name for name in entries if name in self._sources]
        for name in found:
            found += set(self._imports[name]).difference(found)
        return set(found)

    def link(self, first: set[str], before_rest: str) -> dict[str, Script]:
        """The loader with these modules, and the rest, which it fetches when one of them is wanted.

        The rest waits for `before_rest`, which is one of the first.
        An exported `let` is declared outside all modules, so that those who import it see it change.
        """
        early = [name for name, owner in self._variables.items() if owner in first]
        late = [name for name in self._variables if name not in early]
        opening = unguarded(guarded(self._loader)) + "".join(f"export let {name};\n" for name in early)
        resuming = f'import {{ {", ".join(["$define", "$import", "$load", *early])} }} from "./{FIRST}";\n'
        resuming += "".join(f"let {name};\n" for name in late) + f'await $load("{before_rest}");\n'
        return {
            FIRST: self._joined(FIRST, opening, first),
            REST: self._joined(REST, resuming, self._sources.keys() - first),
        }

    def _joined(self, script: str, code: str, names: set[str]) -> Script:
        sections, line = [], code.count("\n")
        for name in sorted(names):
            defined = self._defined(name)
            lines = defined.count("\n")
            mapped = {
                "version": 3,
                "sources": [name],
                "names": [],
                "mappings": "AAAA" + ";AACA" * (lines - 1),
            }
            sections.append({"offset": {"line": line, "column": 0}, "map": mapped})
            code, line = code + defined, line + lines
        code += f"//# sourceMappingURL={script}.map\n"
        return Script(code, json.dumps({"version": 3, "sections": sections}))

    def _defined(self, module: str) -> str:
        def importing(found: re.Match[str]) -> str:
            origin = _resolved(module, found["path"])
            names = [pair for pair in _renamed(found["names"]) if self._variables.get(pair[0]) != origin]
            taken = found["whole"] or "{" + ",".join(_property(*pair) for pair in names) + "}"
            return f'const {taken}=await $load("{origin}");{line_ends(found)}'

        def exporting(found: re.Match[str]) -> str:
            if found["kind"] == "let":
                return found["name"]
            return found[0].removeprefix("export ") if found["kind"] else line_ends(found)

        body = _EXPORT.sub(exporting, _IMPORT.sub(importing, self._sources[module]))
        body = body.replace("import.meta.url", f'new URL("{module}",import.meta.url).href')
        body = re.sub(r"(?<![\w$.])import\(", f'$import("{module}",', _INDENT.sub("", body))
        exported = ",".join(
            f"get {name}(){{return {name}}}" if self._variables.get(name) == module else _property(name, own)
            for name, own in self._exports[module].items()
        )
        return f'$define("{module}",async()=>{{{unguarded(body)};return{{{exported}}}}});\n'

    def _check_imports(self, module: str) -> None:
        for found in _IMPORT.finditer(self._sources[module]):
            origin = _resolved(module, found["path"])
            if origin not in self._sources:
                raise Unlinkable(f"{module} imports {origin}, which does not exist")
            for name, own in _renamed(found["names"]):
                if name not in self._exports[origin]:
                    raise Unlinkable(f"{module} imports {name}, which {origin} is not seen to export")
                if self._variables.get(name) == origin and (own != name or own in self._exports[module]):
                    raise Unlinkable(f"{module} renames or passes on a variable of {origin}")


def _exports_of(module: str, source: str) -> dict[str, str]:
    """Each name that the module exports, and its own name for that."""
    body = _IMPORT.sub("", source)
    if left := _LEFT_OVER.search(_EXPORT.sub("", body)):
        raise Unlinkable(f"{module} has a form that cannot be joined: {unguarded(left[0])}")
    exports: dict[str, str] = {}
    for found in _IMPORT.finditer(source):
        if found["verb"] == "export":
            exports |= {name: name for _, name in _renamed(found["names"] or found["whole"])}
    for found in _EXPORT.finditer(body):
        unpacked = (
            re.split(r": |\.\.\.", part.partition(" = ")[0])[-1] for part in _listed(found["unpacked"])
        )
        exports |= {name: name for name in (*_listed(found["name"]), *unpacked)}
        for own, name in _renamed(found["listed"]):
            if re.search(rf"^(?:export )?let {re.escape(own)}\b", source, re.MULTILINE):
                raise Unlinkable(f"{module} lists the variable {own}, whose changes only `export let` shows")
            exports[name] = own
    return exports


def _resolved(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), unguarded(path)))


def _listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def _renamed(names: str | None) -> list[tuple[str, str]]:
    """What stands before and after each `as`. A name with none stands for both."""
    return [(name.partition(" as ")[0], name.rpartition(" as ")[2]) for name in _listed(names)]


def _property(key: str, value: str) -> str:
    return key if key == value else f"{key}:{value}"
