"""Joins the client's modules into two scripts, since each request costs a browser a round trip.

Each module becomes a function that `loader.js` runs when it is first imported, and keeps its lines, so a
source map leads back to it. This reads modules as Biome lays them out, and is no parser: a test has
TypeScript confirm that it changes nothing else.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from msgspec import Struct

LOADER = "loader.js"
FIRST = "first.js"
REST = "rest.js"

_COMMENT = re.compile(r"/\*\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)
_INDENT = re.compile(r"^ +", re.MULTILINE)
_IMPORT = re.compile(
    r"^(?:(?P<verb>import|export) (?:\{(?P<names>[^}]*)\}|\* as (?P<whole>\w+)) from|import)"
    r' "(?P<path>\.[^"]+)";',
    re.MULTILINE,
)
_EXPORT = re.compile(
    r"^export (?:(?P<kind>const|let|class|(?:async )?function\*?)"
    r" (?:(?P<name>[\w$]+)|\{(?P<unpacked>[^}]*)\})|\{(?P<listed>[^}]*)\};)",
    re.MULTILINE,
)
_LEFT_OVER = re.compile(r"^(?:import|export) .*", re.MULTILINE)


class Unlinkable(ValueError):
    pass


class Script(Struct, frozen=True):
    code: str
    source_map: str


class Modules:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._loader = sources[LOADER]
        self._sources = {name: _COMMENT.sub(_line_ends, sources[name]) for name in sources if name != LOADER}
        self._imports = {
            name: [_resolved(name, found["path"]) for found in _IMPORT.finditer(source)]
            for name, source in self._sources.items()
        }
        self._variables: dict[str, str] = {}  # Each exported `let`, and the module that sets it.
        for name, source in self._sources.items():
            if missing := set(self._imports[name]) - self._sources.keys():
                raise Unlinkable(f"{name} imports {min(missing)}, which does not exist")
            for variable in (found["name"] for found in _EXPORT.finditer(source) if found["kind"] == "let"):
                if (other := self._variables.setdefault(variable, name)) != name:
                    raise Unlinkable(f"{other} and {name} both export a variable named {variable}")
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
        opening = _COMMENT.sub("", self._loader) + "".join(f"export let {name};\n" for name in early)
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
        exported: list[str] = []

        def importing(found: re.Match[str]) -> str:
            origin = _resolved(module, found["path"])
            names = [name for name in _listed(found["names"]) if self._variables.get(name) != origin]
            if any(self._variables.get(name.partition(" as ")[0]) == origin for name in names):
                raise Unlinkable(f"{module} renames a variable of {origin}")
            if found["verb"] == "export":
                exported.extend(name.rpartition(" as ")[2] for name in names)
            taken = found["whole"] or "{" + ",".join(names).replace(" as ", ":") + "}"
            return f'const {taken}=await $load("{origin}");{_line_ends(found)}'

        def exporting(found: re.Match[str]) -> str:
            if found["kind"] == "let":
                exported.append(f"get {found['name']}(){{return {found['name']}}}")
                return found["name"]
            unpacked = (name.partition(" = ")[0] for name in _listed(found["unpacked"]))
            exported.extend([*_listed(found["name"]), *unpacked, *_listed(found["listed"])])
            return found[0].removeprefix("export ") if found["kind"] else _line_ends(found)

        body = _EXPORT.sub(exporting, _IMPORT.sub(importing, self._sources[module]))
        if left := _LEFT_OVER.search(body):
            raise Unlinkable(f"{module} has a form that cannot be joined: {left[0]}")
        body = body.replace("import.meta.url", f'new URL("{module}",import.meta.url).href')
        body = re.sub(r"\bimport\(", f'$import("{module}",', _INDENT.sub("", body))
        return f'$define("{module}",async()=>{{{body};return{{{",".join(exported)}}}}});\n'


def _resolved(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


def _listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
