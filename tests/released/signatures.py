"""Lists the public functions and classes of the stable packages, with their parameters, one to a line.

Run it as a file, with a release's checkout as the working folder, to add that release to `signatures.txt`.
"""

import importlib
import inspect
import pkgutil
import sys
from enum import EnumType
from pathlib import Path

SNAPSHOT = Path(__file__).with_name("signatures.txt")
PACKAGES = ("games", "events", "projections", "dictionaries")


def offered(root):
    for package in PACKAGES:
        for found in pkgutil.walk_packages([str(root / package)], f"{package}."):
            if not found.name.endswith("__main__"):
                yield from _defined_in(importlib.import_module(found.name), found.name, f"{found.name}:")


def _defined_in(holder, module, prefix):
    for name in vars(holder):
        value = getattr(holder, name)
        if name.startswith("_") or not callable(value) or getattr(value, "__module__", None) != module:
            continue
        try:
            parameters = inspect.signature(value).parameters.values()
        except ValueError:  # It has the constructor of a built-in type.
            parameters = ()
        yield " ".join([prefix + name, *(_spelled(it) for it in parameters if not _is_variadic(it))])
        if inspect.isclass(value) and holder.__name__ == module:
            yield from _defined_in(value, module, f"{prefix}{name}.")


def _is_variadic(parameter):
    return parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)


def _spelled(parameter):
    """`*name` is given only by keyword, `/name` only by position, and `name=` is optional."""
    mark = {parameter.KEYWORD_ONLY: "*", parameter.POSITIONAL_ONLY: "/"}.get(parameter.kind, "")
    return mark + parameter.name + ("" if parameter.default is parameter.empty else "=")


def require_callable_as(line):
    """Raises unless every call that the line allows still gives each argument to the same parameter."""
    where, *parameters = line.split()
    value = pkgutil.resolve_name(where)
    if not parameters or isinstance(value, EnumType):  # An enum's parameters differ between Pythons.
        assert callable(value)
        return
    for given in parameters, [it for it in parameters if not it.endswith("=")]:
        for by_position in True, False:
            placed = [it.strip("/=") for it in given if it[0] == "/" or (by_position and it[0] != "*")]
            named = {name: name for it in given if (name := it.strip("/*=")) not in placed}
            bound = inspect.signature(value).bind(*placed, **named).arguments
            assert all(bound.get(name) == name for name in (*placed, *named))


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    before = SNAPSHOT.read_text().splitlines() if SNAPSHOT.exists() else []
    SNAPSHOT.write_text("\n".join(sorted({*before, *offered(Path.cwd())})) + "\n")
